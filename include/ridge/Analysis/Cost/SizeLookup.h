// The sizes that the `dynamic-size` option implies for a module's values.

#ifndef RIDGE_ANALYSIS_COST_SIZELOOKUP_H
#define RIDGE_ANALYSIS_COST_SIZELOOKUP_H

#include "ridge/Analysis/Cost/DynamicSizes.h"

#include "mlir/IR/Value.h"

namespace ridge {

/// Returns a function that gives the size of a value along an axis, where the
/// IR and `sizes` settle it. It is valid until the IR changes.
std::function<std::optional<int64_t>(mlir::Value, unsigned)>
makeSizeLookup(DynamicSizes sizes);

} // namespace ridge

#endif // RIDGE_ANALYSIS_COST_SIZELOOKUP_H
