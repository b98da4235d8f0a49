// Which ops can become part of a kernel.

#ifndef RIDGE_LIB_PLANNING_KERNELS_LEGALITY_H
#define RIDGE_LIB_PLANNING_KERNELS_LEGALITY_H

#include "Analysis/Effects.h"

#include "ridge/Planning/Kernels/Kernel.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge::tiling {

/// How much a kind of kernel can do.
enum class Reach {
  /// Elementwise arithmetic on real numbers, at linear subscripts.
  Plain,
  /// The same, where operands may be sparse.
  Sparse,
  /// Lookups, any map, assertions, scans and complex numbers too.
  Full
};

/// Why no kernel of that `reach` can do the work of `op`; null if one can.
const char *findObstacle(mlir::linalg::LinalgOp op, Reach reach = Reach::Plain);

/// Whether `output` has an element for each step of `op`'s reduction.
bool isScanned(mlir::linalg::LinalgOp op, mlir::OpOperand &output);

/// Whether a kernel can copy the elements of `slice`.
bool hasKnownPlace(mlir::tensor::ExtractSliceOp slice);

/// Whether a kernel can read `concat`'s result from its pieces.
bool hasKnownPieces(mlir::tensor::ConcatOp concat);

/// Why one iteration of `op` may see what another wrote to a memref, so that
/// they must keep their order; null if none can.
const char *findOverlap(mlir::linalg::LinalgOp op, Aliases &aliases);

/// The value of the border, if a kernel can write `pad`'s result; else null.
mlir::TypedAttr getBorder(mlir::tensor::PadOp pad);

/// Whether the axes that `pad` extends are static, as a guard needs them.
bool padsStaticAxes(mlir::tensor::PadOp pad);

/// Whether `operand`'s elements and the iterations of `op`'s parallel loops
/// correspond one to one.
bool isOneToOne(mlir::linalg::LinalgOp op, mlir::OpOperand &operand);

/// The elementwise ops that finish a result before it is stored.
struct Epilogue {
  /// In program order. Only `result` is used outside them.
  llvm::SmallVector<mlir::Operation *> ops;
  mlir::Value result;
  /// The element of `result` that an iteration of the loops gives.
  Subscript subscript;
};

/// The longest epilogue of `start`, whose elements are produced at `subscript`.
/// It has only ops that `isAvailable`, and may have none.
Epilogue findEpilogue(mlir::Value start, const Subscript &subscript,
                      llvm::ArrayRef<Loop> loops,
                      llvm::function_ref<bool(mlir::Operation *)> isAvailable);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_LEGALITY_H
