// Finds where the tensors of a module are nonzero.

#ifndef RIDGE_ANALYSIS_SPARSE_SPARSITYANALYSIS_H
#define RIDGE_ANALYSIS_SPARSE_SPARSITYANALYSIS_H

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Data/ExactSparsity.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// On a function argument: `{density = 0.01}` or `{file = "A.mtx"}`.
constexpr llvm::StringLiteral kSparsityAttrName = "ridge.sparsity";

/// Dynamic dimensions are planned for at this size: past the first caches, as
/// the tensors are that are worth an encoding.
constexpr int64_t kAssumedSparseSize = 1024;

/// A tensor as one repeated value, and the places that hold another.
struct TensorPattern {
  /// Null if nothing is known.
  SparsityRef others;
  /// The repeated value; null for zero.
  mlir::Attribute fill;
  /// The same as `others`, if the tensor is a constant.
  std::shared_ptr<const ExactSparsity> constant;
};

/// Exact for constants, declared for arguments, and estimated for what linalg
/// ops compute from them. Works on demand, and is valid until the IR changes.
class SparsityAnalysis {
public:
  explicit SparsityAnalysis(mlir::ModuleOp module) : module(module) {}

  /// Reads every `ridge.sparsity`, and emits an error for each bad one. Without
  /// this, a bad one counts as none.
  mlir::LogicalResult verifyHints();

  TensorPattern getPattern(mlir::Value value);
  /// The nonzeros of `value`; null if it has no known zeros.
  SparsityRef getSparsity(mlir::Value value);
  /// The nonzeros of a constant; null if it has no data or few zeros.
  std::shared_ptr<const ExactSparsity> getSparsity(const ConstantView &view);

  /// Spares it reading the entries of a `value` that was just made of them.
  void setConstant(mlir::Value value,
                   const std::shared_ptr<const ExactSparsity> &entries) {
    patterns[value] = {entries, {}, entries};
  }

  /// The calls of `function`; none if it is also used in another way.
  std::optional<llvm::SmallVector<mlir::CallOpInterface>>
  getCalls(mlir::FunctionOpInterface function);
  /// The function that `op` calls, if it is a call and that has a body.
  mlir::FunctionOpInterface getCallee(mlir::Operation *op);

private:
  /// The values whose patterns that of `value` follows from.
  llvm::SmallVector<mlir::Value> listSources(mlir::Value value);
  TensorPattern compute(mlir::Value value, llvm::ArrayRef<mlir::Value> sources);
  TensorPattern computeConstant(const ConstantView &view);
  llvm::Expected<SparsityRef> getHint(mlir::BlockArgument argument);

  mlir::ModuleOp module;
  mlir::SymbolTableCollection symbols;
  std::optional<mlir::SymbolUserMap> symbolUsers;
  llvm::DenseMap<mlir::Value, TensorPattern> patterns;
  llvm::DenseMap<mlir::Value, SparsityRef> hints;
  llvm::DenseMap<mlir::Attribute, std::shared_ptr<const ExactSparsity>>
      storages;
};

/// The function that `value` is an argument of, or null.
mlir::FunctionOpInterface getFunctionOfArgument(mlir::Value value);

/// The operands by which `function` returns its result number `result`.
llvm::SmallVector<mlir::OpOperand *>
getReturnOperands(mlir::FunctionOpInterface function, unsigned result);

} // namespace ridge

#endif // RIDGE_ANALYSIS_SPARSE_SPARSITYANALYSIS_H
