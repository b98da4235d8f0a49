// A rectangular loop nest, as much of it as the tile model needs.

#ifndef RIDGE_MODEL_TILING_LOOPNEST_H
#define RIDGE_MODEL_TILING_LOOPNEST_H

#include "ridge/Model/Storage.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <optional>
#include <string>

namespace ridge::tiling {

/// A set of loops; bit `d` stands for loop `d`.
using LoopMask = uint32_t;
/// A grouped 3-D convolution has 10 loops.
constexpr unsigned kMaxLoops = 16;

constexpr LoopMask bit(unsigned loop) { return LoopMask(1) << loop; }
constexpr bool has(LoopMask mask, int loop) {
  return loop >= 0 && (mask & bit(loop));
}

struct Loop {
  /// For a dynamic loop, the size to plan for.
  int64_t extent = 1;
  bool isReduction = false;
  bool isDynamic = false;

  bool isUnit() const { return extent == 1 && !isDynamic; }
};

enum class Algorithm;

/// How a schedule lays a constant out in panels.
struct Packing {
  Algorithm algorithm;
  int64_t width;
  /// The extent and the stride of each loop of the layout, outermost first. The
  /// stride of the one that runs across a panel is negated.
  llvm::SmallVector<std::pair<int64_t, int64_t>, 0> axes;
};

/// An array that the nest touches, at an address linear in the loops.
struct Access {
  enum class Role {
    /// Read in every step of the reduction.
    Stream,
    /// Read once for each output element, before or after the reduction.
    Edge,
    Output
  };

  Role role = Role::Edge;
  /// Elements from one iteration of each loop to the next.
  llvm::SmallVector<int64_t> strides;
  /// The loops whose stride is only assumed.
  LoopMask dynamicStrides = 0;
  int64_t elementBytes = 4;
  /// Packing at run time also widens elements that are only ever used widened.
  int64_t widenedBytes = 4;
  /// Can be packed at compile time, at no cost when the code runs.
  bool isConstant = false;
  /// False for elements whose vectors are laid out differently from memory.
  bool isVectorizable = true;
  /// Whether the first element is known to start a cache line.
  bool isAligned = false;
  /// Bytes that the rest of the function touches between two uses of the array.
  double reuseDistanceBytes = 0;
  /// Dense or coded; packing is the schedule's choice. The strides of a coded
  /// access count weights, channel after channel.
  Storage storage;
  /// If an algorithm always converts the array into panels, and does not just
  /// copy it: the issue slots for each element. Outside the reduction, it is
  /// the work on the array for each sum, once a cache tile of sums is complete.
  double packSlots = 0;
  /// Whether overlapping windows share their elements in those panels too.
  bool keepsWindows = false;
  /// Below 1 if an algorithm skips some steps of the reduction.
  double readsPerStep = 1;
  /// If it is read only where guards hold: the share of each loop in which they
  /// do. Otherwise empty.
  llvm::SmallVector<double, 0> shares;
  /// For weights that another function has packed already. A schedule that can
  /// read them so is preferred to any other, so that they are stored once.
  std::optional<Packing> sharedPacking;
  /// For weights that are not packed yet, and that another kernel multiplies by
  /// too few rows to fill a vector. That one can only use panels whose vectors
  /// are of the weights, so such a schedule is preferred here.
  bool isSharedWithFewRows = false;

  /// Whether the strides alone say what each iteration touches.
  bool isRegular() const {
    return storage.kind != Storage::Gathered && shares.empty();
  }
  double getShare(unsigned loop) const {
    return shares.empty() ? 1 : shares[loop];
  }
  LoopMask getLoops() const;
  /// From the first byte that `loops` touch to the last.
  double getSpanBytes(llvm::ArrayRef<Loop> loops) const;
  bool hasUnitStride(unsigned loop) const {
    return strides[loop] == 1 && !has(dynamicStrides, loop);
  }
};

/// One operation of the body.
struct Work {
  /// The loops that it varies with.
  LoopMask loops = 0;
  /// Its time on one full vector, in vector FMAs.
  double slots = 1;
  bool isInReduction = false;
  /// The access whose packing at run time makes it needless, or -1.
  int widensAccess = -1;
  /// Whether it is shuffles and conversions, which need no pipe of the FMAs.
  bool onlyMoves = false;
};

/// The two accesses of a reduction that only sums their products, as a matmul
/// or a convolution does. The algorithms for products start from this.
struct Factors {
  /// A subscript `stride * o + dilation * k` of the activations, where the loop
  /// o runs along the output and k along the taps of the weights.
  struct Window {
    int outputLoop, tapLoop;
    int64_t stride, dilation;

    /// The inputs that so many outputs and taps read, from first to last.
    template <typename T>
    T getSpan(T outputs, T taps) const {
      return (outputs - 1) * stride + (taps - 1) * dilation + 1;
    }
  };
  enum Kind {
    Floats,
    /// Integers that fit 16 bits, with sums of 32.
    Words,
    /// The same where both fit 8 bits, and the weights are known.
    Bytes
  };

  /// The weights are a constant, if either is.
  int activations = 0, weights = 1;
  Kind kind = Floats;
  /// Outermost first.
  llvm::SmallVector<Window, 2> windows;
  /// Whether the user allows Winograd's algorithm.
  bool allowsWinograd = true;
  /// For bytes: the share of neighbouring pairs of weights whose two products
  /// may sum to more than 16 bits hold.
  double saturatingShare = 0;
  /// For a convolution with known weights: the share that is not zero.
  double density = 1;

  LoopMask getWindowLoops() const;
};

/// The kind of code that a nest becomes, and so the code that is priced.
enum class BackEnd {
  /// Ridge's own kernels of vector ops.
  Kernels,
  /// Small linalg ops in loops, for someone else's vectorizer. That has no
  /// prefetches, shuffles, vector math or stores around the caches.
  Loops
};

struct LoopNest {
  llvm::SmallVector<Loop> loops;
  llvm::SmallVector<Access, 4> accesses;
  llvm::SmallVector<Work> work;
  /// Width of the widest element that the innermost loop computes with.
  unsigned laneBits = 32;
  /// Values carried through the reduction for each output element.
  unsigned accumulators = 0;
  /// The loops that are contiguous with the next one in every access.
  LoopMask collapsible = 0;
  /// Whether the reduction may run in any order.
  bool canReorder = false;
  /// Whether the output can hold partial results between reduction tiles.
  bool canSplitReduction = false;
  /// Whether one thread must run all of it.
  bool isSerial = false;
  /// Whether the reduction only sums the products of the first two accesses, in
  /// f32 and in any order.
  bool isFloatProduct = false;
  /// Whether both factors of that product are bf16.
  bool isBFloatProduct = false;
  /// How many operations of one step wait for each other to update a sum.
  double chainedOps = 1;
  /// The same for the longest way from a load to a store, with no sum.
  double bodyLatency = 0;
  BackEnd backEnd = BackEnd::Kernels;
  /// Sets of loops that no register tile may span all of, since the back end
  /// could not address its elements.
  llvm::SmallVector<LoopMask, 0> clashes;
  /// Whether inputs may be copied into panels.
  bool canPack = true;
  /// Set for a product that Ridge's own kernels run.
  std::optional<Factors> factors;
  /// The loops that neither tiles nor threads may cut.
  LoopMask wholeLoops = 0;
  /// Vector registers that a step needs beside its operands and its sums.
  int64_t spareRegisters = 0;
  /// The slots that are lost each time a register tile's reduction ends.
  double exitSlots = 0;

  /// Whether a register tile may span `some` loops.
  bool canTile(LoopMask some) const;
  /// Whether threads may share `loop`. The nest is collapsed already.
  bool canShare(unsigned loop) const;
  LoopMask getReductionLoops() const;
  LoopMask getParallelLoops() const {
    return (bit(loops.size()) - 1) & ~getReductionLoops();
  }
  /// The next loop of the same kind with more than one iteration, or -1.
  int getNextLoop(unsigned loop) const;
  /// Folds each loop in `folded` into the next one. Loops keep their numbers:
  /// a folded loop is left with one iteration.
  LoopNest collapse(LoopMask folded) const;
  /// The product of the extents of `some` loops.
  double countIterations(LoopMask some) const;
  /// The bytes that the nest moves if it moves each element once.
  double getCompulsoryBytes() const;
  /// Equal for nests that the model cannot tell apart.
  std::string getKey() const;
};

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_LOOPNEST_H
