// Counts the distinct elements that indexing maps touch.

#ifndef RIDGE_ANALYSIS_COST_TOUCHEDELEMENTS_H
#define RIDGE_ANALYSIS_COST_TOUCHEDELEMENTS_H

#include "ridge/Model/Cost/Count.h"

#include "mlir/IR/AffineMap.h"

namespace ridge {

/// The number of distinct results of `map` when loop d runs from 0 to
/// `extents[d]` - 1. The time taken does not grow with the extents. The result
/// is exact, or unknown.
Count countTouchedElements(mlir::AffineMap map, llvm::ArrayRef<Count> extents);

/// The same for the union of several maps into one tensor of `tensorElements`.
Count countTouchedElements(llvm::ArrayRef<mlir::AffineMap> maps,
                           llvm::ArrayRef<Count> extents,
                           const Count &tensorElements);

} // namespace ridge

#endif // RIDGE_ANALYSIS_COST_TOUCHEDELEMENTS_H
