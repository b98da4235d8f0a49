// Turns a location into the text that reports show.

#ifndef RIDGE_LIB_ANALYSIS_COST_SOURCELOCATION_H
#define RIDGE_LIB_ANALYSIS_COST_SOURCELOCATION_H

#include "mlir/IR/Location.h"

namespace ridge::cost {

/// "file:line:column", or failing that the location's name, or "unknown".
inline std::string describeLocation(mlir::Location location) {
  auto range = mlir::dyn_cast<mlir::FileLineColRange>(location);
  if (!range)
    range = location->findInstanceOf<mlir::FileLineColRange>();
  if (range)
    return range.getFilename().str() + ':' +
           std::to_string(range.getStartLine()) + ':' +
           std::to_string(range.getStartColumn());
  auto name = location->findInstanceOf<mlir::NameLoc>();
  return name ? name.getName().str() : "unknown";
}

/// The layer that a frontend has named in `location`; empty if it has not.
inline llvm::StringRef getLayerName(mlir::Location location) {
  auto name = location->findInstanceOf<mlir::NameLoc>();
  return name ? name.getName().getValue() : "";
}

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_SOURCELOCATION_H
