// A schedule as the `ridge.schedule` attribute, a dictionary of builtin ones.

#ifndef RIDGE_ANALYSIS_TILING_SCHEDULEATTR_H
#define RIDGE_ANALYSIS_TILING_SCHEDULEATTR_H

#include "ridge/Model/Tiling/Schedule.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace ridge::tiling {

constexpr llvm::StringLiteral kScheduleAttrName = "ridge.schedule";

/// Leaves out the keys that have their default.
mlir::DictionaryAttr toAttribute(const Schedule &schedule,
                                 mlir::MLIRContext *context);

/// Checks the keys and their types; `verify` checks the rest. Absent keys are
/// as in Schedule::getTrivial.
llvm::Expected<Schedule> parseSchedule(mlir::Attribute attribute,
                                       unsigned numLoops);

} // namespace ridge::tiling

#endif // RIDGE_ANALYSIS_TILING_SCHEDULEATTR_H
