// Walks a matrix that is stored as rows of blocks, inside a kernel.

#ifndef RIDGE_LIB_CODEGEN_SPARSE_BLOCKROWS_H
#define RIDGE_LIB_CODEGEN_SPARSE_BLOCKROWS_H

#include "ProductBuilder.h"

namespace ridge {

class BlockRows {
public:
  /// Emits, at `b`, the arrays that the kernel takes. A constant is cut into
  /// the kernel's panels.
  BlockRows(mlir::OpBuilder &b, const SparseProduct &product);

  mlir::ValueRange getArrays() const { return arrays; }
  const RowLayout layout;

  /// Runs `body` on each thread, with its range of stored rows of blocks.
  void forEachThread(ProductBuilder &k,
                     llvm::function_ref<void(Index, Index, Index)> body) const;
  /// The first row of the matrix in the stored row of blocks `stored`.
  Index firstRow(ProductBuilder &k, Index stored) const;
  /// Where the blocks of `stored` start, within `panel`.
  Index firstBlock(ProductBuilder &k, Index panel, Index stored) const;
  /// The first column of `block`, counted from the start of its panel.
  Index firstColumn(ProductBuilder &k, Index block) const;
  mlir::Value values(ProductBuilder &k) const;

private:
  /// Positions and coordinates of each compressed level, then the values.
  llvm::SmallVector<mlir::Value> arrays;
  /// Known only for a constant.
  std::vector<uint32_t> threadStarts;
};

} // namespace ridge

#endif // RIDGE_LIB_CODEGEN_SPARSE_BLOCKROWS_H
