// The record of where a public function puts its results. The lowering writes
// and obeys it, and reports price the function accordingly.

#ifndef RIDGE_LIB_ANALYSIS_DESTINATIONS_H
#define RIDGE_LIB_ANALYSIS_DESTINATIONS_H

#include "llvm/ADT/StringRef.h"

namespace ridge {

/// On a function whose signature the options change: for each result that it
/// was written with, the parameter that receives it, or `kReturned`.
constexpr llvm::StringLiteral kDestinationsAttrName = "ridge.destinations";
constexpr int64_t kReturned = -1;

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_DESTINATIONS_H
