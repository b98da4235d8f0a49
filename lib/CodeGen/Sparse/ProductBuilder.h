// What the direct kernels for sparse matrix products share.

#ifndef RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H
#define RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H

#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"

namespace ridge {

/// A sparse matrix product, with the kernel that it records.
struct SparseProduct {
  const SparseOp &described;
  MatrixProduct roles;
  SparseKernel kernel;

  const SparseOp::Operand &matrix() const {
    return described.operands[roles.sparseOperand];
  }
  const NestOperand &nestMatrix() const {
    return described.nest.operands[roles.sparseOperand];
  }
  int64_t rows() const { return nestMatrix().shape[roles.rowDim]; }
  int64_t depth() const { return nestMatrix().shape[1 - roles.rowDim]; }
};

/// Builds a kernel whose arguments are the arrays of the matrix, the dense
/// operand and, unless it is zero, the initial output.
class ProductBuilder : public KernelBuilder {
public:
  using Values = llvm::SmallVector<mlir::Value>;

  ProductBuilder(const SparseProduct &product, mlir::ValueRange arrays);

  /// Ends the kernel, and calls it at the insertion point of `caller`.
  mlir::Value call(mlir::OpBuilder &caller, KernelLibrary &library);

  mlir::Value array(unsigned position) const { return arrays[position]; }
  /// Loads an unsigned position or coordinate.
  Index loadIndex(mlir::Value memref, Index at);
  mlir::Value loadScalar(mlir::Value memref, Index at);
  mlir::Value loadVector(mlir::Value memref, Index at, int64_t lanes);
  void storeScalar(mlir::Value scalar, mlir::Value memref, Index at);
  void storeVector(mlir::Value vector, mlir::Value memref, Index at);
  /// Sets `count` elements of `memref` to those of `source`, or else to zero.
  void initialize(mlir::Value memref, Index count, mlir::Value source);

  /// Arithmetic in the output's type, on vectors or scalars.
  mlir::Value zeros(int64_t lanes);
  mlir::Value sum(mlir::Value first, mlir::Value second);
  mlir::Value multiplyAdd(mlir::Value first, mlir::Value second,
                          mlir::Value addend);
  /// Converts elements of the matrix or of the dense operand as the op does.
  mlir::Value widenMatrix(mlir::Value elements);
  mlir::Value widenDense(mlir::Value elements);
  mlir::Value broadcast(mlir::Value scalar, int64_t lanes);
  /// The vector whose lane `l` is lane `pick(l)` of `first` followed by
  /// `second`.
  mlir::Value shuffle(mlir::Value first, mlir::Value second, int64_t lanes,
                      llvm::function_ref<int64_t(int64_t)> pick);

  /// Runs `step` from `begin` to `end`, on `chains` independent sets of sums,
  /// of which the first starts as `initial`. Returns their totals.
  Values accumulate(Index begin, Index end, int64_t chains,
                    mlir::ValueRange initial, LoopBody step);

  /// Runs `body` on each thread, for the items that `starts` gives it.
  void forEachThread(
      llvm::ArrayRef<uint32_t> starts,
      llvm::function_ref<void(Index thread, Index begin, Index end)> body);

  const SparseProduct &product;
  mlir::Type outputType;
  /// Flat memrefs. `init` is null if the output starts from zero.
  mlir::Value dense, init, output;
  Index columns;

private:
  mlir::Value widen(mlir::Value elements, unsigned operand);

  Values operands, arrays;
};

/// Each of these emits the kernel of its name and a call of it, at `b`.
mlir::Value emitBlocks(mlir::OpBuilder &b, const SparseProduct &product,
                       KernelLibrary &library);
mlir::Value emitTiles(mlir::OpBuilder &b, const SparseProduct &product,
                      KernelLibrary &library);
mlir::Value emitSlices(mlir::OpBuilder &b, const SparseProduct &product,
                       KernelLibrary &library);
mlir::Value emitWindows(mlir::OpBuilder &b, const SparseProduct &product,
                        KernelLibrary &library);

} // namespace ridge

#endif // RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H
