// Finds the values that must take an encoding together.

#ifndef RIDGE_LIB_PLANNING_ENCODINGS_TENSORGROUPS_H
#define RIDGE_LIB_PLANNING_ENCODINGS_TENSORGROUPS_H

#include "ridge/Planning/Encodings/EncodingPlan.h"

namespace ridge {

class GroupFinder {
public:
  /// `ops` are the only ones that can work on newly encoded tensors.
  GroupFinder(llvm::ArrayRef<PlannedOp> ops, SparsityAnalysis &analysis);

  /// Follows `value`, which is no constant, through calls and returns.
  TensorGroup find(mlir::Value value);

private:
  void add(mlir::Value value);
  void addPassed(mlir::OpOperand &operand);
  llvm::SmallVector<mlir::CallOpInterface>
  enterSignature(mlir::FunctionOpInterface function);
  void addResult(mlir::FunctionOpInterface function, unsigned result);
  void followDefinition(mlir::Value value);
  bool isAbsorbed(mlir::OpOperand &use) const;
  void followUse(mlir::OpOperand &use);

  SparsityAnalysis &analysis;
  llvm::DenseSet<mlir::OpOperand *> encodableUses;
  llvm::DenseSet<mlir::Value> encodableResults;

  TensorGroup group;
  llvm::DenseSet<mlir::Value> members;
  llvm::DenseSet<std::pair<mlir::Operation *, unsigned>> results;
};

} // namespace ridge

#endif // RIDGE_LIB_PLANNING_ENCODINGS_TENSORGROUPS_H
