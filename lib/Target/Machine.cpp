// Derives the instruction table of a machine from its target's figures.

#include "ridge/Target/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace ridge;

// A load port is at least this wide, or as wide as a narrower vector.
static constexpr double kLoadPortBytes = 32;

static unsigned getBits(ElementKind kind) {
  static constexpr unsigned bits[kNumElementKinds] = {64, 32, 16, 16,
                                                      64, 32, 16, 8};
  return bits[static_cast<unsigned>(kind)];
}

Machine::Machine(const Target &target)
    : cores(target.cores), vectorBits(target.vectorBits),
      vectorRegisters(target.vectorRegisters),
      fmasInFlight(target.fmasInFlight),
      peakOpsPerSecond(target.peakOpsPerSecond),
      divisionCost(target.divisionCost),
      transcendentalCost(target.transcendentalCost),
      additionLatency(target.additionLatency),
      caches(target.caches.begin(), target.caches.end()), memory(target.memory),
      forkJoinSeconds(target.forkJoinSeconds), freshMemory(target.freshMemory) {
  // Clearing a huge page writes it and takes a fault, on top of a stream's
  // time.
  if (!freshMemory.oneCoreBytesPerSecond)
    freshMemory = {memory.oneCoreBytesPerSecond / kWriteTraffic,
                   memory.allCoresBytesPerSecond / kWriteTraffic};
  double vectorBytes = (vectorBits ? vectorBits : kUsualVectorBits) / 8.0;
  slotSeconds = 2 * (vectorBytes / sizeof(float)) / peak(ElementKind::F32);
  moveSlots =
      std::clamp(peak(ElementKind::F32) / peak(ElementKind::I32) / 2, 0.5, 1.0);
  if (!caches.empty()) {
    vectorLoadSlots = vectorBytes /
                      caches.front().bandwidth.oneCoreBytesPerSecond /
                      slotSeconds;
    scalarLoadSlots =
        vectorLoadSlots * std::min(1.0, kLoadPortBytes / vectorBytes);
    // Cores have half as many store ports as load ports.
    vectorStoreSlots = 2 * vectorLoadSlots;
    scalarStoreSlots = 2 * scalarLoadSlots;
  }
  gatherLaneSlots = llvm::StringRef(target.cpu).starts_with("znver")
                        ? kMicrocodedGatherSlots
                        : kGatherLoads * scalarLoadSlots;

  llvm::SmallVector<llvm::StringRef, 0> features(
      llvm::split(target.features, ','));
  auto has = [&](llvm::StringRef feature) {
    return llvm::is_contained(features, feature);
  };
  if (vectorBits == 128 && has("+dotprod"))
    byteDotUnit = DotUnit::Sdot;
  else if ((vectorBits == 512 && has("+avx512vnni")) ||
           (vectorBits == 256 &&
            (has("+avxvnni") || (has("+avx512vnni") && has("+avx512vl")))))
    byteDotUnit = DotUnit::Vnni;
  hasBFloatDot = vectorBits == 512 && has("+avx512bf16");
  // Two products of 8-bit codes would saturate the 16-bit sums of pairs.
  bool addsPairs = (vectorBits == 512 && has("+avx512bw")) ||
                   (vectorBits == 256 && has("+avx2"));
  narrowDotUnit = byteDotUnit == DotUnit::None && addsPairs
                      ? DotUnit::MultiplyAddPairs
                      : byteDotUnit;
}

int64_t Machine::countSets(int64_t strideBytes) const {
  const Cache &first = caches.front();
  int64_t wayBytes = std::max<int64_t>(1, first.capacityBytes / first.ways);
  return wayBytes / std::gcd(wayBytes, strideBytes);
}

double Machine::getConflictSlots(double rowsPerSet, bool isStore) const {
  const Cache &first = caches.front();
  double missRate = std::clamp(
      (rowsPerSet / first.ways - kFreeWayShare) / kFreeWayShare, 0.0, 1.0);
  return missRate * (isStore ? kConflictStoreLines : kConflictMissLines) *
         first.lineBytes / levelBandwidth(1).oneCoreBytesPerSecond /
         slotSeconds;
}

DotUnit Machine::findDotUnit(int codeBits) const {
  if (codeBits == 16)
    return narrowDotUnit == DotUnit::Sdot ? DotUnit::None : narrowDotUnit;
  assert(codeBits <= 8 && "the other units multiply bytes");
  return codeBits < 8 ? narrowDotUnit : byteDotUnit;
}

double Machine::getDotSlots(DotUnit unit, int64_t steps) const {
  if (unit != DotUnit::MultiplyAddPairs)
    return 1;
  // Bytes take two multiplications, in the pipes of the FMAs. The addition
  // after them partly goes to other pipes, but no core has those for 512 bits.
  // Zen 3 takes 1.27 and 2.05.
  double multiplications = double(steps) / 2;
  if (vectorBits == 512)
    return multiplications + 1;
  // A core with one pipe for products of integers, such as Zen 2, shows it by
  // a peak for i32 that is a quarter of f32's. Its additions go to the others.
  if (peak(ElementKind::F32) > 3.5 * peak(ElementKind::I32))
    return 2 * multiplications;
  return multiplications + std::max(0.0, moveSlots - multiplications / 4);
}

double Machine::getUsableBytes(unsigned level, int64_t threads) const {
  const Cache &cache = caches[level];
  return (cache.usableBytes ? cache.usableBytes
                            : kUsableCacheShare * cache.capacityBytes) /
         std::min(threads, cache.sharedByCores);
}

double Machine::getUsableTileBytes(unsigned level, int64_t threads) const {
  const Cache &cache = caches[level];
  return std::min(getUsableBytes(level, threads),
                  kUsableCacheShare * cache.capacityBytes /
                      std::min(threads, cache.sharedByCores));
}

double Machine::getExposedShare(unsigned level, double share) const {
  // A level that is at most twice as fast as memory answers no sooner.
  double lateness = 2 * memory.oneCoreBytesPerSecond /
                    levelBandwidth(level).oneCoreBytesPerSecond;
  return share * std::clamp(lateness, share, 1.0);
}

PerLevel Machine::getSources(double reuseDistanceBytes, int64_t threads) const {
  PerLevel shares = {};
  double missed = 1;
  for (unsigned level = 0; level < caches.size(); ++level) {
    double load = reuseDistanceBytes / threads / getUsableBytes(level, threads);
    shares[level] = missed * getHitRate(load, getOverflowSharpness(level));
    missed -= shares[level];
  }
  shares[caches.size()] = missed;
  return shares;
}

double Machine::getSlots(Instruction instruction, ElementKind kind,
                         double lanes) const {
  assert(vectorBits && "only a described core has an instruction table");
  double vectors = std::max(1.0, lanes * getBits(kind) / vectorBits);
  // The peak counts a multiply-add as two operations.
  double multiplyAdd = 2 * lanes / peak(kind) / slotSeconds;
  // A float addition takes the pipe of a whole FMA. Integers multiply and add
  // in two instructions, and have up to twice as many pipes for the second.
  bool isFloat = kind < ElementKind::I64;
  double add = isFloat ? std::max(vectors, multiplyAdd)
                       : std::clamp(multiplyAdd / 2, vectors / 2, vectors);
  switch (instruction) {
  case Instruction::Free:
    return 0;
  case Instruction::Move:
    return vectors * moveSlots;
  case Instruction::Add:
    return add;
  case Instruction::Multiply:
    return isFloat ? add : std::max(vectors / 2, multiplyAdd - add);
  case Instruction::ExactMaximum:
    return add * (1 + (kExactMaximumSlots - 1) * moveSlots);
  case Instruction::Divide:
    return add * divisionCost / 2;
  case Instruction::IntegerDivide:
    return lanes * kIntegerDivideSlots;
  case Instruction::Polynomial:
    return add * transcendentalCost / 2;
  case Instruction::LibraryCall:
    return lanes * kLibraryCallSlots;
  }
  llvm_unreachable("every instruction has a row");
}

double Machine::getScalarSlots(Instruction instruction,
                               ElementKind kind) const {
  if (instruction == Instruction::Polynomial)
    return kExponentialCallSlots;
  if (kind >= ElementKind::I64 && instruction < Instruction::IntegerDivide)
    return instruction == Instruction::Free ? 0 : kDecodeSlots;
  return getSlots(instruction, kind, /*lanes=*/1);
}
