// Finds the ops that share a decision, and what each counts for in it.

#ifndef RIDGE_LIB_PLANNING_PRECISION_SHARING_H
#define RIDGE_LIB_PLANNING_PRECISION_SHARING_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// The decisions for `sites`, with no candidates yet, in lists that each have
/// one budget: those of a function, and of all that share weights with it. The
/// products of a decision come before its lookups.
std::vector<std::vector<Decision>> groupSites(llvm::ArrayRef<Site> sites,
                                              const PrecisionOptions &options);

/// What narrowing has to attack: memory, if that bounds any product that
/// counts.
Bound getBound(const Decision &decision);

} // namespace ridge::quantization

#endif // RIDGE_LIB_PLANNING_PRECISION_SHARING_H
