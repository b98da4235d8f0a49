// The names of all of Ridge's attributes, so that a misspelt one is noticed.

#ifndef RIDGE_LIB_ANALYSIS_ATTRIBUTENAMES_H
#define RIDGE_LIB_ANALYSIS_ATTRIBUTENAMES_H

#include "llvm/ADT/StringRef.h"

namespace ridge {

// What ridge-expect checks on a function.
constexpr llvm::StringLiteral kMaxSecondsAttrName = "ridge.max_seconds",
                              kMaxBytesAttrName = "ridge.max_bytes",
                              kMaxAllocationsAttrName = "ridge.max_allocations",
                              kMaxCopiesAttrName = "ridge.max_copies";
// What it checks on an op.
constexpr llvm::StringLiteral kExpectBoundAttrName = "ridge.expect_bound",
                              kExpectFusedAttrName = "ridge.expect_fused",
                              kExpectVectorizedAttrName =
                                  "ridge.expect_vectorized",
                              kExpectFormatAttrName = "ridge.expect_format";

/// One of the first group above, and one of the second.
bool isBudget(llvm::StringRef name);
bool isOpExpectation(llvm::StringRef name);

/// True for a name that Ridge does not know, though it starts with `ridge.` or
/// is only a slip away from one that does.
bool isMisspelt(llvm::StringRef name);
/// The known name that is nearest to `name`; empty if none is near.
llvm::StringRef suggestName(llvm::StringRef name);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_ATTRIBUTENAMES_H
