// Schedules and bands as attributes, which are dictionaries of builtin ones.

#ifndef RIDGE_PLANNING_KERNELS_SCHEDULEATTR_H
#define RIDGE_PLANNING_KERNELS_SCHEDULEATTR_H

#include "ridge/Planning/Kernels/KernelPlan.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace ridge::tiling {

constexpr llvm::StringLiteral kScheduleAttrName = "ridge.schedule";
/// On the root of a band's last kernel.
constexpr llvm::StringLiteral kBandAttrName = "ridge.band";

/// On a module whose schedules were recorded for strict-fp, so that they are
/// priced as the code that they are for.
constexpr llvm::StringLiteral kStrictFpAttrName = "ridge.strict_fp";

/// Leaves out the keys that have their default.
mlir::DictionaryAttr toAttribute(const Schedule &schedule,
                                 mlir::MLIRContext *context);

/// Checks the keys and their types; `verify` checks the rest. Absent keys are
/// as in Schedule::getTrivial.
llvm::Expected<Schedule> parseSchedule(mlir::Attribute attribute,
                                       unsigned numLoops);

mlir::DictionaryAttr toAttribute(const Band &band, mlir::MLIRContext *context);

/// The band that ends with kernel `last`.
llvm::Expected<Band> parseBand(mlir::Attribute attribute, size_t last);

} // namespace ridge::tiling

#endif // RIDGE_PLANNING_KERNELS_SCHEDULEATTR_H
