// What one scalar or vector op asks of a core, and where it loads or stores.

#ifndef RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDOPS_H
#define RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDOPS_H

#include "ridge/Model/Cost/OpCounts.h"
#include "ridge/Target/Machine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace ridge::cost {

/// A load or store, of any dialect.
struct MemoryOp {
  /// Nothing for another kind of op.
  static std::optional<MemoryOp> get(mlir::Operation *op);

  mlir::Value base, data;
  bool isWrite;
  /// The subscripts are `indices`, or the results of `map` on them.
  mlir::ValueRange indices;
  mlir::AffineMap map;
};

bool hasVectors(mlir::Operation *op);

/// Whether `op` is an intrinsic of LLVM, which kernels write as a call.
bool isIntrinsic(mlir::Operation *op);

/// True for a function that Ridge has generated.
inline bool isKernel(mlir::Operation *op) {
  return op->hasAttr("ridge.kernel");
}

/// Adds the arithmetic of `op`, which touches no memory, to `mix`. Returns
/// false if there is no model for it.
bool addLoweredOp(mlir::Operation *op, ScalarMix &mix);

/// True for an op that runs in the divider, beside all other arithmetic.
bool usesDivider(mlir::Operation *op);

/// The slots of the arithmetic units that such an op takes. A scalar op may be
/// repeated in so many `lanes`.
double getArithmeticSlots(mlir::Operation *op, int64_t lanes,
                          const Machine &machine);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDOPS_H
