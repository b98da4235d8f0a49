// Works out the sizes and loop bounds of one function as counts.

#ifndef RIDGE_LIB_ANALYSIS_COST_SIZEEVALUATOR_H
#define RIDGE_LIB_ANALYSIS_COST_SIZEEVALUATOR_H

#include "ridge/Analysis/Cost/DynamicSizes.h"
#include "ridge/Model/Cost/Count.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"

namespace ridge::cost {

/// Stands for a dimension where the value of an integer is meant.
constexpr int64_t kScalar = -1;

/// What a caller knows of an argument: (argument, dimension) to size.
using ArgumentSizes = std::map<std::pair<unsigned, int64_t>, Count>;

using Shape = llvm::SmallVector<Count, 4>;

/// One induction variable of a loop.
struct LoopAxis {
  mlir::Value variable;
  Count first, step, trips;
};

/// Sizes that the IR leaves open become named symbols, unless the option gives
/// them a value. An induction variable is a symbol that ranges over some of
/// its loop's iterations, which decides the `min` of a remainder tile.
class SizeEvaluator {
public:
  /// `arguments` is null unless the function is evaluated for one call.
  SizeEvaluator(mlir::FunctionOpInterface function, const DynamicSizes &option,
                const ArgumentSizes *arguments);

  /// A dimension of a ranked value, or with `kScalar` the value of an integer.
  Count size(mlir::Value value, int64_t dim);
  Count integer(mlir::OpFoldResult value);
  /// The least or greatest result of `map`.
  Count extremum(mlir::AffineMap map, mlir::ValueRange operands, bool least);
  Count extremum(const Count &a, const Count &b, bool least) const;
  /// An unranked value has one unknown dimension.
  Shape shape(mlir::Value value);
  Count elements(mlir::Value value) { return Count::product(shape(value)); }

  llvm::SmallVector<LoopAxis> getAxes(mlir::Operation *loop);
  /// Until `leaveLoop`, `variable` is `first` + `step` * i, for i in
  /// `iterations` if that is known. Counts that vary with i then have bit
  /// `loopDepth() - 1` in their `loops()`.
  void enterLoop(mlir::Value variable, const Count &first, const Count &step,
                 std::optional<Count::Interval> iterations);
  void leaveLoop() { scopes.pop_back(); }
  unsigned loopDepth() const { return scopes.size() - 1; }

  /// Adds the integers that `count` mentions to `namedSizes`. Others, such as
  /// offsets, are not worth listing.
  void noteFormula(const Count &count);
  /// The open sizes that were needed so far.
  const std::vector<NamedSize> &namedSizes() const { return named; }
  /// The names that the option may use for this function.
  const llvm::StringSet<> &validNames() const { return valid; }
  /// Says how the option contradicts the IR; otherwise empty.
  llvm::StringRef conflict() const { return conflictMessage; }
  const DynamicSizes &getOption() const { return option; }

  /// If set, it is asked for the integers that no rule here covers.
  using Rule = std::function<std::optional<Count>(mlir::OpResult)>;
  Rule furtherRule;

private:
  using Key = std::pair<mlir::Value, int64_t>;
  struct Scope {
    llvm::DenseMap<Key, Count> sizes;
    std::optional<Count::Interval> iterations;
  };

  // The rules for each op, in SizeRules.cpp.
  std::optional<Count> deriveDimension(mlir::Value value, int64_t dim);
  std::optional<Count> deriveInteger(mlir::Value value);
  std::optional<Count> deriveFromValueBounds(mlir::Value value, int64_t dim);
  std::optional<Count> deriveFromBranches(mlir::Value value, int64_t dim);
  std::optional<Count::Interval> interval(const Count &count) const;
  Count evaluate(mlir::AffineExpr expr, unsigned numDims,
                 llvm::function_ref<Count(unsigned)> operand);
  Count applyOp(mlir::AffineExprKind kind, const Count &a,
                const Count &b) const;

  std::string nameOf(mlir::Value value, int64_t dim);
  Count openSize(mlir::Value value, int64_t dim);
  Count resolve(Count count) const;
  void equate(const Count &a, const Count &b);
  void learnEqualities();
  void applyOption(llvm::StringRef name);
  void list(llvm::StringRef name, std::optional<int64_t> value);

  mlir::FunctionOpInterface function;
  const DynamicSizes &option;
  const ArgumentSizes *arguments;
  llvm::SmallVector<Scope, 1> scopes;
  unsigned recursionDepth = 0;
  bool learning = false;

  llvm::DenseMap<Key, unsigned> computedSizes;
  llvm::StringMap<std::string> meanings;
  /// Symbols that the IR proves equal to a number or to an earlier symbol.
  llvm::StringMap<Count> equalities;
  llvm::StringMap<int64_t> supplied;
  llvm::StringSet<> valid, listed, openIntegers;
  std::vector<NamedSize> named;
  std::string conflictMessage;
};

/// The dimensions of `value` that are open: its dynamic ones, or `kScalar` for
/// an integer.
llvm::SmallVector<int64_t> openDimensions(mlir::Value value);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_SIZEEVALUATOR_H
