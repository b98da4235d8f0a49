// What the kernels for sparse matrix products share: the matrix, the threads,
// and the way from the sums to the output.

#ifndef RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H
#define RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H

#include "CodeGen/Kernels/BodyEmitter.h"
#include "Planning/Kernels/SparseKernels.h"

#include "ridge/Data/RowPacking.h"

namespace ridge::tiling {

/// The arrays that a kernel reads; PackedRows describes those of the matrix. If
/// that is stored as rows of blocks, a group is such a row and a slot a block.
/// Where empty rows are left out, `Rows` lists the others, and `Bases[1]` says
/// how many there are.
enum Array { Starts, Coordinates, MatrixValues, Bases, Rows, DenseOperand };

/// A sparse matrix product, with the kernel that it records.
struct SparseProduct {
  const SparseOp &described;
  MatrixProduct roles;
  SparseKernel kernel;
  /// Empty unless the matrix is a constant.
  PackedRows packed;
  /// Inside the kernel, these are flat memrefs.
  std::array<mlir::Value, DenseOperand + 1> arrays;

  const SparseOp::Operand &matrix() const {
    return described.operands[roles.sparseOperand];
  }
  const NestOperand &nestMatrix() const {
    return described.nest.operands[roles.sparseOperand];
  }
  RowLayout layout() const {
    return nestMatrix().format.asRows().value_or(RowLayout());
  }
  int64_t rows() const { return nestMatrix().shape[roles.rowDim]; }
  int64_t depth() const { return nestMatrix().shape[1 - roles.rowDim]; }
};

class ProductBuilder {
public:
  using Values = llvm::SmallVector<mlir::Value>;
  /// Is given the first of some rows, and their end.
  using RowsBody = llvm::function_ref<void(Index, Index)>;

  ProductBuilder(const SparseProduct &product, KernelContext &context,
                 llvm::ArrayRef<Index> extents);
  ~ProductBuilder();

  //===--------------------------------------------------------------------===//
  // The matrix
  //===--------------------------------------------------------------------===//

  /// Loads an unsigned position or coordinate.
  Index loadIndex(Array array, Index at);
  /// The first row of the matrix in the stored row of blocks `stored`.
  Index getFirstRow(Index stored);
  /// The first column of `block`, counted from the start of its panel.
  Index getFirstColumn(Index block);
  /// The groups of all threads.
  Index countGroups();
  /// Runs `body` on each thread, for its groups from `begin` to `end`. Then
  /// runs `finish`, if that is set, on every row that they stand for.
  void forEachThread(
      llvm::function_ref<void(Index thread, Index begin, Index end)> body,
      RowsBody finish = nullptr);
  /// Runs `body` on each thread, for an equal share of the rows.
  void shareRows(RowsBody body);

  //===--------------------------------------------------------------------===//
  // Arithmetic in the type of the sums, on vectors or scalars
  //===--------------------------------------------------------------------===//

  /// One element if `lanes` is 0, and else a vector.
  mlir::Value load(mlir::Value memref, Index at, int64_t lanes = 0);
  void store(mlir::Value value, mlir::Value memref, Index at);
  mlir::Value zeros(int64_t lanes);
  mlir::Value sum(mlir::Value first, mlir::Value second);
  mlir::Value multiplyAdd(mlir::Value first, mlir::Value second,
                          mlir::Value addend);
  /// Converts elements of an input as the op does.
  mlir::Value widen(mlir::Value elements, unsigned operand);
  /// Loads values of the matrix, and converts them.
  mlir::Value loadValues(Index at, int64_t lanes = 0);
  /// Runs `step` from `begin` to `end`, on `chains` independent sets of sums,
  /// of which the first starts as `initial`. Returns their totals.
  Values accumulate(Index begin, Index end, int64_t chains,
                    mlir::ValueRange initial, KernelBuilder::LoopBody step);

  //===--------------------------------------------------------------------===//
  // From the sums to the output
  //===--------------------------------------------------------------------===//

  /// Whether a vector of neighbouring elements of the output has one place in
  /// every operand of the epilogue.
  bool canFinishInRegisters() const { return columnLoops.size() <= 1; }
  /// Stores the output for a vector of complete sums that starts at `row` and
  /// `column`. If there is a `mask`, it says which lanes exist.
  void finishVector(mlir::Value vector, Index row, Index column,
                    mlir::Value mask = nullptr);

  /// Memory for all the sums, laid out as the output.
  mlir::Value getSums();
  /// Sets `count` elements of `memref` to zero.
  void clear(mlir::Value memref, Index count);
  /// Gives that memory the sums' initial values, for a kernel that adds to it
  /// or skips rows.
  void startSums();
  /// Whether the sums in memory are not the output yet.
  bool needsFinish() const;
  /// Stores the output for the sums in memory of some rows: in one column, or
  /// in all.
  void finishRows(Index first, Index end,
                  std::optional<Index> column = std::nullopt);
  /// forEachThread for a kernel that leaves complete sums in memory.
  void sumAndFinish(llvm::function_ref<void(Index, Index, Index)> body);

  KernelBuilder &b;
  const SparseProduct &product;
  const RowLayout layout;
  const Machine &machine;
  mlir::Type sumType;
  /// Of the output, over all the loops that the matrix does not vary with.
  Index columns = 1;
  /// Whether the sums start from anything but zero.
  bool hasInitialValues;

private:
  using FrameVisitor = llvm::function_ref<void(const Frame &)>;
  void forEachVector(Index first, Index end, std::optional<Index> column,
                     FrameVisitor visit);
  void finishFrame(const Frame &frame, mlir::Value vector);

  KernelContext &context;
  llvm::ArrayRef<Index> extents;
  int rowLoop;
  /// Outermost in the output first. Columns of one iteration are left out.
  llvm::SmallVector<int64_t> parallelLoops, columnLoops;
  /// The output itself, unless the epilogue changes the type.
  View sums;
  bool hasStarted = false;
};

/// Each of these emits the loops of the kernel of its name.
void emitBlocks(ProductBuilder &k);
void emitTiles(ProductBuilder &k);
void emitSlices(ProductBuilder &k);
void emitWindows(ProductBuilder &k);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_SPARSE_PRODUCTBUILDER_H
