// Emits a kernel's scalar body at the points of a register tile.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_BODYEMITTER_H
#define RIDGE_LIB_CODEGEN_KERNELS_BODYEMITTER_H

#include "TileMemory.h"

#include "Lookups.h"
#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

/// What the parts of the emitter share while they build one kernel.
struct KernelContext {
  KernelBuilder &b;
  const Kernel &kernel;
  /// With its loops collapsed.
  const LoopNest &nest;
  const Schedule &schedule;
  const Machine &machine;
  /// For each operand, and for each captured scalar.
  llvm::SmallVector<View, 4> views;
  llvm::SmallVector<mlir::Value> scalars;
  /// For a stage of a band, where its block starts in each loop. Else empty.
  llvm::SmallVector<Index> origins;
  /// If the activations are rounded to words, the scale of each row of them.
  View rowScales;
};

/// `element`, or a vector of it if `like` is a vector.
mlir::Type shapeLike(mlir::Value like, mlir::Type element);

/// Creates the elementwise op `name`, on scalars or on vectors as `inputs` are.
mlir::Value createElementwise(KernelBuilder &b, mlir::OperationName name,
                              mlir::Type elementType, mlir::ValueRange inputs,
                              mlir::Attribute attributes = {});

/// Emits each value once, however many points share it. Values that do not vary
/// with the vector loop stay scalar. Valid within one block.
class BodyEmitter {
public:
  /// Gives the current value of an accumulator at a point.
  using AccumulatorSource = std::function<mlir::Value(int, const Point &)>;

  BodyEmitter(const KernelContext &context, const Frame &frame,
              AccumulatorSource getAccumulator = nullptr)
      : memory(context.b, frame, context.machine),
        lookups(context.b, frame, memory, context.machine), context(context),
        b(context.b), frame(frame), getAccumulator(std::move(getAccumulator)) {}

  mlir::Value get(int node, const Point &point);
  /// As a vector, if `loops` holds the vector loop.
  mlir::Value getSpread(int node, const Point &point, LoopMask loops);

  /// Emits the kernel's assertions: those in the reduction, or the others.
  void check(const Point &point, bool isInReduction);

  /// The row that the lookup `load` reads at `point`.
  const View &getRow(const Node &load, const Point &point) {
    return lookups.findRow(context.views[load.ref], getInputs(load, point));
  }

  TileMemory memory;

private:
  llvm::SmallVector<mlir::Value> getInputs(const Node &node,
                                           const Point &point);
  mlir::Value emit(const Node &node, const Point &point);
  mlir::Value emitPosition(const LinearIndex &index, const Point &point);
  mlir::Value emitCompute(const Node &node, const Point &point);
  mlir::Value emitHalves(const Node &node, const Point &point);
  mlir::Value emitInside(const Guard &guard, const Point &point);
  mlir::Value emitAssert(const Node &node, const Point &point);
  mlir::Value emitLoad(const Node &node, const Point &point);
  mlir::Value spread(mlir::Value value);

  LookupEmitter lookups;
  const KernelContext &context;
  KernelBuilder &b;
  const Frame &frame;
  AccumulatorSource getAccumulator;
  llvm::DenseMap<std::pair<const Node *, int64_t>, mlir::Value> values;
  llvm::DenseMap<mlir::Value, mlir::Value> broadcasts;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_BODYEMITTER_H
