// Where the nonzeros of a tensor are: declared, or estimated through ops.

#ifndef RIDGE_MODEL_SPARSE_SPARSITY_H
#define RIDGE_MODEL_SPARSE_SPARSITY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <memory>
#include <optional>

namespace ridge {

/// A block size for each dimension. The size of a whole dimension projects that
/// dimension away, so the nonzeros under any prefix of levels, in any order,
/// are the nonzero blocks of some grain.
using Grain = llvm::SmallVector<int64_t, 4>;

/// The numbers of nonzeros in the slices along one dimension.
struct RowLengths {
  double longest = 0;
  /// The share of nonempty rows that differ in length from the one before.
  double irregularity = 1;
};

/// Answers are cached, so one object must not be shared between threads.
class Sparsity {
public:
  explicit Sparsity(llvm::ArrayRef<int64_t> shape) : shape(shape) {}
  virtual ~Sparsity();

  llvm::ArrayRef<int64_t> getShape() const { return shape; }
  /// How many blocks of `grain` hold a nonzero.
  double nonzeroBlocks(const Grain &grain) const;
  /// The same, as a share of all blocks.
  double blockDensity(const Grain &grain) const;
  /// The share of the elements of the nonzero blocks that are nonzero.
  double blockFill(const Grain &grain) const;
  double nonzeros() const { return nonzeroBlocks(Grain(shape.size(), 1)); }
  double density() const { return blockDensity(Grain(shape.size(), 1)); }
  /// How many slices along `dim` hold a nonzero.
  double nonemptyRows(unsigned dim) const;

  virtual RowLengths rowLengths(unsigned dim) const;
  /// Whether each aligned group of four along `dim` is known to hold at most
  /// two nonzeros.
  virtual bool fitsTwoOfFour(unsigned dim) const { return false; }
  /// The steps that the window kernel takes over a matrix whose rows run along
  /// `dim`, if they are known and few enough to be of use.
  virtual std::optional<double> windowSteps(unsigned dim,
                                            unsigned lanes) const {
    return std::nullopt;
  }
  /// The length of the chain of estimates that this one rests on.
  virtual unsigned depth() const { return 0; }

protected:
  /// No size in `grain` is above its dimension's.
  virtual double countBlocks(const Grain &grain) const = 0;
  double allBlocks(const Grain &grain) const;
  /// The nonzero blocks if each element is nonzero with chance `density`.
  double scatteredBlocks(const Grain &grain, double density) const;

private:
  llvm::SmallVector<int64_t, 4> shape;
  mutable std::map<Grain, double> counts;
};

/// Null stands for a tensor with no known zeros.
using SparsityRef = std::shared_ptr<const Sparsity>;

/// Nonzeros that are scattered evenly.
SparsityRef uniformSparsity(llvm::ArrayRef<int64_t> shape, double density);

/// Where an expression is nonzero, as a truth table over which of its operands
/// are. Products intersect, with `&`, and sums unite, with `|`.
class Support {
public:
  static constexpr unsigned kMaxOperands = 6;

  static Support nowhere() { return Support(0); }
  static Support everywhere() { return Support(~uint64_t{0}); }
  static Support ofOperand(unsigned operand);

  Support operator&(Support other) const { return Support(rows & other.rows); }
  Support operator|(Support other) const { return Support(rows | other.rows); }
  bool operator==(Support other) const { return rows == other.rows; }

  /// The chance of a nonzero, given that of each independent operand.
  double chance(llvm::ArrayRef<double> operandChances) const;

private:
  explicit Support(uint64_t rows) : rows(rows) {}
  uint64_t rows;
};

/// Stands for the loop of a dimension that no single loop indexes.
constexpr int kNoLoop = -1;

/// A tensor, and the loop that indexes each of its dimensions.
struct IndexedSparsity {
  SparsityRef sparsity;
  llvm::SmallVector<int, 4> loops;
};

/// The sparsity of an op's result. Loops that are not in `resultLoops` are
/// reductions, and are projected away. Null if the result has few zeros.
SparsityRef estimateSparsity(llvm::ArrayRef<int64_t> loopSizes,
                             llvm::ArrayRef<IndexedSparsity> operands,
                             Support support, llvm::ArrayRef<int> resultLoops);

/// The share of the points of a loop nest that lie in `support`.
double supportedShare(llvm::ArrayRef<int64_t> loopSizes,
                      llvm::ArrayRef<IndexedSparsity> operands,
                      Support support);

/// With more nonzeros than this share, even full blocks save too little to pay
/// for their coordinates, and a tensor is not analysed further.
constexpr double kMaxSparseDensity = 0.75;

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_SPARSITY_H
