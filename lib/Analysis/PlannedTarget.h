// Remembers on a module which targets its code was planned for.
//
// A pass's `target` option is gone once the pass has run, but the lowering and
// the code generator must know the machine too. So the module lists each target
// that an option named, in the form of a target file:
//
//   module attributes {ridge.planned_for = [{name = "neoverse-n1", ...}]}
//
// The list is started only where the machine matters: the module holds kernels,
// or the target's triple is not the host's. A tool that wants to hear of every
// target starts it itself, empty.

#ifndef RIDGE_LIB_ANALYSIS_PLANNEDTARGET_H
#define RIDGE_LIB_ANALYSIS_PLANNEDTARGET_H

#include "ridge/Target/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

constexpr llvm::StringLiteral kPlannedForAttrName = "ridge.planned_for";

/// Lists `target`, which a pass has just planned for. Does nothing if the
/// pass's `option` is empty, because the module then implies the target.
void recordPlannedTarget(mlir::ModuleOp module, llvm::StringRef option,
                         const Target &target);

/// The listed targets, the latest last. Emits an error if one is malformed.
mlir::FailureOr<std::vector<Target>> readPlannedTargets(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_PLANNEDTARGET_H
