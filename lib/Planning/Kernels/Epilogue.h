// Finds the elementwise ops that can finish a result before it is stored.

#ifndef RIDGE_LIB_PLANNING_KERNELS_EPILOGUE_H
#define RIDGE_LIB_PLANNING_KERNELS_EPILOGUE_H

#include "ridge/Planning/Kernels/LinearIndex.h"

namespace ridge::tiling {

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

#endif // RIDGE_LIB_PLANNING_KERNELS_EPILOGUE_H
