// Every fact about the hardware that Ridge decides by.
//
// A Target is what a target file says. A Machine adds what follows from that:
// the instructions that the core has and how long they take, and the rules of
// thumb that no file states. The model, the code generator and the lowering all
// read them here, and keep no hardware constant of their own.
//
// Time in the core is counted in issue slots. One slot is the time that the
// core takes for one f32 FMA on full vectors when all of its FMA pipes are
// busy: half a cycle on a core with two pipes.

#ifndef RIDGE_TARGET_MACHINE_H
#define RIDGE_TARGET_MACHINE_H

#include "ridge/Target/Target.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace ridge {

/// One number for each level of a target, innermost first.
using PerLevel = std::array<double, kMaxCaches + 1>;

/// The instruction that multiplies four bytes by four bytes in each lane.
enum class DotUnit { None, Vnni, MultiplyAddPairs, Sdot };

/// The rows of the instruction table: operations that take equally long.
enum class Instruction {
  /// Changes no bits, as a bitcast.
  Free,
  /// A cast, a comparison or a select.
  Move,
  /// An addition, or anything as simple.
  Add,
  /// A multiplication, or an FMA.
  Multiply,
  /// IEEE minimum or maximum, with its fix-up for NaN and signed zero.
  ExactMaximum,
  /// A floating-point division or square root.
  Divide,
  /// An integer division, which has no vector form.
  IntegerDivide,
  /// exp, tanh or erf as a vector polynomial.
  Polynomial,
  /// A call of libm for each lane.
  LibraryCall
};

/// Holds no reference to its target, and is cheap to copy.
struct Machine {
  /// Implicit, so that a target can be passed wherever a machine is needed.
  Machine(const Target &target);

  //===--------------------------------------------------------------------===//
  // The target's figures; Target describes each.
  //===--------------------------------------------------------------------===//

  unsigned cores, vectorBits, vectorRegisters, fmasInFlight;
  std::array<double, kNumElementKinds> peakOpsPerSecond;
  double divisionCost, transcendentalCost, additionLatency;
  llvm::SmallVector<Cache, kMaxCaches> caches;
  Bandwidth memory;
  double forkJoinSeconds;
  Bandwidth freshMemory;

  double peak(ElementKind kind) const {
    return peakOpsPerSecond[static_cast<unsigned>(kind)];
  }
  bool hasOnlyRates() const { return caches.empty(); }
  /// Whether enough is known to plan kernels, and to price code as it runs.
  bool describesCore() const { return !caches.empty() && vectorBits; }
  /// Turns a `threads` option, where 0 means all cores, into a count of at most
  /// one thread for each core.
  unsigned limitThreads(unsigned threads) const {
    return threads && threads < cores ? threads : cores;
  }

  //===--------------------------------------------------------------------===//
  // The memory hierarchy
  //===--------------------------------------------------------------------===//

  /// Levels number the caches from the innermost; the last level is memory.
  unsigned numLevels() const { return caches.size() + 1; }
  const Bandwidth &levelBandwidth(unsigned level) const {
    return level < caches.size() ? caches[level].bandwidth : memory;
  }
  /// The bytes that `level` could read in the time of writing one through the
  /// caches.
  double getWriteCost(unsigned level) const {
    return level < caches.size() ? caches[level].writeCost : kWriteTraffic;
  }
  /// The L2 cache, or the only one. There must be caches.
  const Cache &secondCache() const { return caches[caches.size() > 1]; }
  int64_t getLineBytes() const { return caches.front().lineBytes; }
  /// The working set of one of `threads` threads at which half of its reuse in
  /// the cache `level` is lost.
  double getUsableBytes(unsigned level, int64_t threads) const;
  /// The same for a tile, which shares the cache with what is prefetched for
  /// the next one.
  double getUsableTileBytes(unsigned level, int64_t threads) const;
  /// The share of a stall for `level` that shows, if `share` of one for memory
  /// does. A cache that is well ahead of memory leaves the square of that.
  double getExposedShare(unsigned level, double share) const;
  /// The share of some data that each level sends, if `threads` threads have
  /// together touched so many distinct bytes since it was last used.
  PerLevel getSources(double reuseDistanceBytes, int64_t threads) const;

  // The constants of this section were fitted to the dense benchmarks on Zen 3
  // and Zen 4, unless they say otherwise.

  /// Half of the reuse is lost when a working set reaches this share of a
  /// cache, since sets fill unevenly.
  static constexpr double kUsableCacheShare = 0.7;
  /// How suddenly hits turn into misses as a working set outgrows a cache: the
  /// power of the load in a sigmoid. With pages placed at random, 8-way sets
  /// overflow about this fast.
  static constexpr unsigned kOverflowSharpness = 6;
  /// A cache that cores share replaces lines adaptively, and keeps a part of a
  /// stream that is twice its size. Found on a Zen 5.
  static constexpr unsigned kSharedOverflowSharpness = 3;
  unsigned getOverflowSharpness(unsigned level) const {
    return caches[level].sharedByCores > 1 && level > 1
               ? kSharedOverflowSharpness
               : kOverflowSharpness;
  }
  /// The share of reuse that a cache serves at a `load`, which is the working
  /// set over the usable bytes. It is a sigmoid of the load's logarithm.
  static double getHitRate(double load, unsigned sharpness) {
    double power = 1;
    for (unsigned i = 0; i < sharpness; ++i)
      power *= load;
    return 1 / (1 + power);
  }
  /// Addresses choose a cache set only within a page; pages land at random.
  static constexpr int64_t kPageBytes = 4096;
  /// Rows that lie a multiple of this apart fall in at most four sets of the
  /// first cache.
  static constexpr int64_t kCrowdingBytes = kPageBytes / 4;
  /// The share of a set's ways that other operands leave to the rows of one.
  static constexpr double kFreeWayShare = 0.75;
  /// A conflict miss is not prefetched, and takes as long as this many lines
  /// that are. Stores wait for theirs one after another.
  static constexpr double kConflictMissLines = 2, kConflictStoreLines = 16;
  /// The sets of the first cache that rows so many bytes apart fall in.
  int64_t countSets(int64_t strideBytes) const;
  /// What conflicts add to each load or store, if so many rows share a set.
  double getConflictSlots(double rowsPerSet, bool isStore) const;
  /// The pages that a second-level TLB holds with room to spare, and a walk of
  /// the page table as so many bytes from memory.
  static constexpr double kTlbPages = 768, kPageWalkBytes = 256;
  /// The same for lookups that do not wait for each other, whose walks overlap.
  /// Found on a Zen 5.
  static constexpr double kOverlappedWalkBytes = 80;
  /// A line that is written is first read, and later written back, partly in
  /// the shadow of other traffic. This is the bytes moved for each one written
  /// to memory; the target says it for each cache.
  static constexpr double kWriteTraffic = 1.5;
  /// The narrowest vector that x86 and Arm can store around the caches.
  static constexpr int64_t kLeastNontemporalBytes = 16;

  /// How many contiguous runs of addresses a hardware prefetcher follows.
  static constexpr double kPrefetcherRuns = 24;
  /// One core draws more from memory with this many streams than with one.
  static constexpr int64_t kMemoryStreams = 4;
  /// A hardware prefetcher needs a few misses before it follows a new run, so
  /// each run starts with a stall. It lasts as long as this many bytes take to
  /// come from the second cache, and from further out.
  static constexpr double kNearRestartBytes = 48, kFarRestartBytes = 512;
  /// The share of that stall which other work does not hide, for rows that the
  /// kernel prefetches itself and for stores. For plain loads it is all.
  static constexpr double kPrefetchedStallShare = 0.5, kStoreStallShare = 0.25;
  /// Of the time that rows which a busy core reads in place take to come from
  /// beyond the second cache, this share shows. Found with large matmuls on
  /// Zen 3.
  static constexpr double kExposedRowShare = 0.15;
  /// The same for several long rows from memory. A busy core keeps the
  /// prefetcher ahead of one such row, but not of more.
  static constexpr double kExposedLongRowShare = 0.5;
  /// Rows evict each other's prefetched lines once they overfill their sets of
  /// the first cache by this factor.
  static constexpr double kPrefetchCrowding = 1.5;
  /// How far ahead a kernel prefetches. In a single stream: enough to cover the
  /// latency of memory at its bandwidth. In a short row: as far as the next few
  /// tiles read. In one of several streams: just over the end of a page, where
  /// hardware stops.
  static constexpr int64_t kStreamAheadBytes = 4096, kRowAheadBytes = 256,
                           kPanelAheadBytes = 512;
  /// From this many rows on, the FMAs for one block of coded weights fill the
  /// core's window, so that it cannot ask for the next block meanwhile.
  static constexpr size_t kSlowStreamRows = 6;
  /// Spread over this many passes, the prefetch of the next block of weights
  /// takes a small share of the bandwidth.
  static constexpr int64_t kMaxPrefetchPasses = 16;
  /// A load from memory at an address that data decides stalls for as long as
  /// this many bytes take to stream, with `kMissesInFlight` such loads under
  /// way. A core looks ahead as far as so many elements of a scalar loop for
  /// each.
  static constexpr double kRandomAccessBytes = 48, kMissesInFlight = 10;
  /// Plain loops run far ahead of a miss, and hide all but this share of the
  /// stall at the start of a run.
  static constexpr double kPlainStallShare = 0.25;

  //===--------------------------------------------------------------------===//
  // The allocator and the operating system
  //===--------------------------------------------------------------------===//

  /// glibc maps every block of this size afresh, so each call faults it in.
  static constexpr int64_t kFreshAllocationBytes = 32 << 20;
  /// A multiple of the base page size of every system.
  static constexpr int64_t kLargestPageBytes = 64 << 10;
  /// glibc keeps this much freed memory mapped in any case: M_TRIM_THRESHOLD.
  static constexpr int64_t kKeptHeapBytes = 128 << 10;
  /// A transparent huge page of Linux, on x86-64 and on Arm with 4 kB pages.
  static constexpr int64_t kHugePageBytes = 2 << 20;
  /// A `malloc` and its `free`, measured with glibc.
  static constexpr double kAllocationSlots = 150;

  //===--------------------------------------------------------------------===//
  // The instruction table
  //===--------------------------------------------------------------------===//

  double slotSeconds;
  /// Of the load and store ports, for a full vector and for one element.
  double vectorLoadSlots = 1, scalarLoadSlots = 1;
  double vectorStoreSlots = 2, scalarStoreSlots = 2;

  /// A shuffle, a conversion or integer logic on one vector. Some cores have
  /// pipes for these beside those for FMAs, which their integer peak shows.
  double moveSlots;

  /// Of `moves` slots, those that show beside so many of `multiplyAdds`. The
  /// pipes that only move are free meanwhile, as far as a scheduler fills them.
  double getExposedMoveSlots(double moves, double multiplyAdds) const {
    return moves ? moves * moves / (moves + multiplyAdds * (1 - moveSlots)) : 0;
  }

  /// Elements of so many bits in one vector; at least 1.
  int64_t getLanes(unsigned elementBits) const {
    return std::max(1U, vectorBits / elementBits);
  }
  /// The slots of `instruction` on `lanes` elements of `kind`, at the peak of
  /// that kind.
  double getSlots(Instruction instruction, ElementKind kind,
                  double lanes) const;
  /// The same on one element. A float takes a vector's place in the pipes, and
  /// integers have pipes of their own. A polynomial is a call of `exp`.
  double getScalarSlots(Instruction instruction, ElementKind kind) const;
  /// How long an operation waits for the FMA that makes its input. Entering and
  /// leaving a loop takes about as long, since the pipeline has to fill.
  double getLatencySlots() const { return fmasInFlight; }
  /// The unit that multiplies unsigned codes of so many bits by signed bytes,
  /// or signed codes of 16 bits by as many.
  DotUnit findDotUnit(int codeBits) const;
  /// The unit for bytes whose weights are known, so that sums of pairs can be
  /// kept from saturating.
  DotUnit findByteUnit() const { return narrowDotUnit; }
  /// Of the instructions with which `unit` adds two or four products to each
  /// lane of a vector.
  double getDotSlots(DotUnit unit, int64_t steps) const;
  /// Of the instruction that adds two products of bf16 to each lane of a vector
  /// of f32. 0 if there is none.
  double getBFloatDotSlots() const {
    return hasBFloatDot ? 2 * peak(ElementKind::F32) / peak(ElementKind::BF16)
                        : 0;
  }
  /// Whether one instruction picks each of `lanes` 32-bit lanes from a vector.
  bool canPermute(int64_t lanes) const { return lanes >= kLeastPermuteLanes; }
  /// Without mask registers, a masked store is slower than a few narrow ones.
  bool hasMaskRegisters() const { return vectorBits >= 512; }
  /// Whether vectors of i64 convert to and from floats. AVX2 takes each lane
  /// out and puts it back, in so many slots.
  bool convertsWideIntegers() const { return vectorBits != 256; }
  static constexpr double kLaneConversionSlots = 3;

  /// Schedulers are not perfect. Of the arithmetic units and the memory ports,
  /// this share of the less busy one's time shows.
  static constexpr double kUnhiddenPortShare = 0.08;
  /// Of vectors with no known alignment, about this share is misaligned.
  static constexpr double kMisalignedShare = 0.75;
  /// The counter and the branch of a loop, for each iteration.
  static constexpr double kLoopStepSlots = 0.5;
  /// A loop body of this many slots hides its own overhead.
  static constexpr double kAmortizedBodySlots = 24;
  /// Each sum of a block of quantized weights has a total beside it. With more
  /// than these, the totals are spilled, which shows once there are enough rows
  /// to keep the core busy. Found on a Zen 5.
  static constexpr int64_t kMostBusySums = 14;
  /// A row that is read in place needs an address register, and x86-64 has 16.
  static constexpr int64_t kRowRegisters = 14;
  /// Beyond this stride, loading every element in between and shuffling costs
  /// more than loading lane by lane.
  static constexpr int64_t kMaxShuffledStride = 4;
  /// For each lane of an operation that has no vector instruction.
  static constexpr double kLibraryCallSlots = 38, kIntegerDivideSlots = 6;
  /// The instructions of a signed division or remainder by a constant, and of
  /// the average simple op on complex numbers.
  static constexpr double kConstantDivisionOps = 12, kComplexOps = 3;
  /// The integer operations that round a vector of f32 to bf16.
  static constexpr double kRoundToBFloatOps = 9;
  /// Of a division, and of `exp` as a polynomial, in latencies of an FMA.
  static constexpr double kDivisionLatency = 3, kPolynomialLatency = 12;
  /// A core looks ahead over about one polynomial. It waits for this share of
  /// the rest of a longer chain, and up to so many vectors can wait together.
  static constexpr double kExposedChainShare = 0.1, kOverlappingChains = 4;
  /// Of a dot product of pairs, in latencies of an FMA.
  static constexpr double kPairLatency = 1.5;
  /// To find the least of a vector's indices, and test the others against it.
  static constexpr double kFindWindowOps = 14;
  /// Rows that share the indices of a lookup, enough to hide that work.
  static constexpr int64_t kLookupRows = 8;
  /// An epilogue of more slots than this hides a trip through the stack, and
  /// would be most of the kernel's code if it were unrolled.
  static constexpr double kLongEpilogueSlots = 12;
  /// Beyond unpacking, an exact weight takes a shift, a subtraction and a
  /// product.
  static constexpr double kExactDecodeOps = 3;
  /// For each vector of activations that is prepared for blocks of weights: as
  /// floats, and rounded to bytes. Most go to reductions across the lanes.
  static constexpr double kPrepareBlockOps = 8, kRoundBlockOps = 24;
  /// To stage a vector of integers for a dot product, and one of floats. Those
  /// are read twice, since their largest magnitude sets the scale.
  static constexpr double kNarrowOps = 2, kRoundOps = 6;
  /// To find that magnitude across the lanes, and to divide by it.
  static constexpr double kRowScaleOps = 24;
  /// With more rows, a register tile of quantized blocks is only more code.
  static constexpr int64_t kMaxBlockRows = 8;
  /// Up to this many rows, a product waits for its weights on any machine.
  static constexpr int64_t kMostStreamingRows = 16;
  /// With more rows than this, copying an operand is little beside the product.
  static constexpr int64_t kRowsToRepayCopy = 32;
  /// The multiply-adds that repay looking an element up, twice over.
  static constexpr double kProductsToRepayLookup = 64;
  /// The rows that share one unpacking of a weight, in a typical register tile.
  static constexpr int64_t kRowsPerUnpacking = 8;
  /// libm's `exp` is a table and a short polynomial.
  static constexpr double kExponentialCallSlots = 13;
  /// The instructions that LLVM emits for IEEE minimum or maximum on x86-64.
  static constexpr double kExactMaximumSlots = 6;
  /// Decoding and retiring one instruction, at about four in a cycle. It binds
  /// scalar code, which spreads over more units than vector code does.
  static constexpr double kDecodeSlots = 0.5;
  /// A scalar sum starts while this many steps of the one before still wait.
  static constexpr double kOverlappedSteps = 24;
  /// What a step takes longer if its result goes through memory, in latencies
  /// of an FMA.
  static constexpr double kForwardingLatency = 1.75;

  //===--------------------------------------------------------------------===//
  // Sparse code
  //===--------------------------------------------------------------------===//

  // Sparse loops wait for branches and scalar loads, not for vector pipes, so
  // they are counted in cycles. These figures count the instructions of a core
  // that issues two loads in a cycle; ridge-calibrate fits them to the host.

  /// The latency of an FMA, on every core that Ridge knows.
  static constexpr double kFmaCycles = 4;
  double getCycleSlots() const { return fmasInFlight / kFmaCycles; }
  /// A target that describes no vectors is taken for a core with AVX2.
  static constexpr unsigned kUsualVectorBits = 256, kUsualVectorRegisters = 16;
  /// A load with the arithmetic on it, a store, and a multiply-add of indices.
  static constexpr double kLoadCycles = 0.5, kStoreCycles = 1, kIndexCycles = 1;
  /// Loading the two bounds of a loop and entering it; and appending an entry
  /// to an array that checks its capacity.
  static constexpr double kLoopSetupCycles = 4, kAppendCycles = 12;
  /// An addition takes three cycles, one of which hides other work.
  static constexpr double kExposedAddCycles = 2;
  /// The depth of the pipeline that a mispredicted branch drains.
  static constexpr double kMispredictionCycles = 16;
  /// A branch predictor learns about this many loop exits of a repeated call.
  static constexpr double kRememberedExits = 4096;
  /// A gather instruction takes as long as so many loads for each lane.
  static constexpr double kGatherLoads = 2;
  /// On AMD's cores it is microcode, and takes these slots for each lane.
  static constexpr double kMicrocodedGatherSlots = 3;
  double gatherLaneSlots = 0;
  /// With no caches to go by, dense rows come from one that is so many times
  /// slower than the core.
  static constexpr double kUnknownCacheSlowdown = 2;
  /// Independent sums that cover the latency of one, between scattered loads.
  static constexpr int64_t kIndependentSums = 4;

  // These were found with the sparse benchmarks on Zen 4.

  /// Rows that hide the latency of their sums when each lane loads on its own.
  static constexpr unsigned kSliceLanes = 8;
  /// Rows are cut into pieces of this many entries. A piece's write is then
  /// cheap, and a long row pads few others.
  static constexpr unsigned kSlicePieceEntries = 128;
  /// So many pieces sort into long runs of one length, and still write to a
  /// part of the output that stays in the first cache.
  static constexpr unsigned kSortedPieces = 2048;
  /// Narrower vectors have no permute that beats loading each lane, and a
  /// permute takes as long as loading the operands of so many entries.
  static constexpr unsigned kLeastPermuteLanes = 8, kPermuteEntries = 2;
  /// Wider tiles of a sparse product share no more coordinates to speak of, and
  /// shorten the panels. Larger blocks no longer fit the registers.
  static constexpr int64_t kMaxSparseTileBytes = 256, kMaxBlockElements = 256;
  /// The share of a cache for a panel; the rest is for the streams beside it.
  static constexpr double kPanelCacheShare = 0.75;
  /// A copy costs as much as four uses; unaligned rows slow each by a quarter.
  static constexpr double kUsesToRepayPacking = 16;
  /// Enough blocks ahead to cover a miss, few enough to fit the miss queue.
  static constexpr int64_t kPrefetchBlocks = 8;
  /// Squares of this side are transposed in the registers of any vector unit.
  static constexpr unsigned kTransposeSide = 8;

private:
  /// The best unit for codes of 8 bits, and for narrower ones.
  DotUnit byteDotUnit = DotUnit::None, narrowDotUnit = DotUnit::None;
  bool hasBFloatDot = false;
};

} // namespace ridge

#endif // RIDGE_TARGET_MACHINE_H
