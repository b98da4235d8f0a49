// An op as the sparse model sees it, and the kernels that can run it.

#ifndef RIDGE_MODEL_SPARSE_SPARSENEST_H
#define RIDGE_MODEL_SPARSE_SPARSENEST_H

#include "ridge/Model/Sparse/Format.h"
#include "ridge/Model/Sparse/Sparsity.h"

#include "llvm/ADT/StringRef.h"

namespace ridge {

/// Ops with more loops, or sparse tensors of a higher rank, are declined.
constexpr unsigned kMaxSparseLoops = 12;
constexpr unsigned kMaxSparseRank = 8;

struct NestOperand : IndexedSparsity {
  llvm::SmallVector<int64_t, 4> shape;
  unsigned elementBytes = 4;
  Format format;
  /// Whether a kernel may repack the entries at compile time.
  bool isConstant = false;
  /// The distinct bytes touched since it was last used; 0 if that is not known.
  double reuseDistanceBytes = 0;

  double elements() const;
};

/// `out[row, column] += sparse[row, k] * dense[k, column]`, where the column
/// stands for any number of loops.
struct MatrixProduct {
  unsigned sparseOperand = 0;
  unsigned denseOperand = 1;
  /// The sparse operand's dimension that is not reduced.
  unsigned rowDim = 0;
  /// Whether the columns are outermost in memory.
  bool denseIsTransposed = false;
  bool outputIsTransposed = false;
};

struct SparseNest {
  llvm::SmallVector<int64_t> loopSizes;
  /// The inputs, then the output.
  llvm::SmallVector<NestOperand, 3> operands;
  /// The points that must be visited, over the inputs.
  Support support = Support::everywhere();
  /// Whether the output starts as zeros, so that it need not be read.
  bool startsFromZero = true;
  bool hasDynamicSizes = false;
  /// Whether the body can run on vectors, which reorders its sums.
  bool canVectorize = true;
  /// One for each input that can be the sparse side of a matrix product.
  llvm::SmallVector<MatrixProduct, 1> products;
  /// Further bytes that pass through the caches between two runs. Ridge sets
  /// the reuse distances of the operands instead.
  double otherBytes = 0;
  /// The issue slots of the arithmetic at one point, were it done on full
  /// vectors. No kernel takes less.
  double pointSlots = 0;
  /// Of the elementwise ops that finish the output: all their issue slots, and
  /// the bytes that they read beside it.
  double epilogueSlots = 0, epilogueBytes = 0;

  const NestOperand &output() const { return operands.back(); }
  llvm::ArrayRef<NestOperand> inputs() const {
    return llvm::ArrayRef(operands).drop_back();
  }
  bool isReduction(int loop) const;
  unsigned countEncoded() const;
};

enum class KernelKind {
  /// Upstream's sparsifier, without and with its vectorizer.
  Scalar,
  Vector,
  /// Matrix times vector, one block of a row at a time.
  Blocks,
  /// Matrix times vector, with rows of like length in the lanes of a vector.
  Slices,
  /// Matrix times vector, with neighbouring rows in the lanes, picking their
  /// operands from a window of the vector that sits in a register.
  Windows,
  /// Matrix times matrix, with a tile of the output in registers.
  Tiles
};
constexpr unsigned kNumKernelKinds = 6;

llvm::StringRef kernelName(KernelKind kind);
std::optional<KernelKind> parseKernelName(llvm::StringRef name);

struct SparseKernel {
  KernelKind kind = KernelKind::Scalar;
  unsigned threads = 1;
  /// Elements in one vector.
  unsigned lanes = 1;
  /// Tiles: columns of the output that are held in registers.
  int64_t columns = 0;
  /// Tiles and slices: rows of the dense operand that are used up before the
  /// next ones are read, or 0 for all. Needs a constant sparse operand.
  int64_t panel = 0;
  /// Tiles: whether the dense operand is copied to aligned, contiguous rows.
  bool pack = false;
  /// Tiles: whether rows of the dense operand are requested ahead of their use.
  bool prefetch = false;
  /// Tiles: whether threads share the columns of the output, and not its rows.
  bool byColumns = false;

  /// Whether Ridge generates it, and not upstream's sparsifier.
  bool isDirect() const { return kind > KernelKind::Vector; }
  /// "sparse tiles of 64 columns, 8 lanes, packed, 2 threads".
  std::string describe() const;
};

/// The product that the direct kernel `kind` would run `nest` as, if it can.
std::optional<MatrixProduct> matchDirectKernel(const SparseNest &nest,
                                               KernelKind kind);

/// The number of columns of `product`.
int64_t countColumns(const SparseNest &nest, const MatrixProduct &product);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_SPARSENEST_H
