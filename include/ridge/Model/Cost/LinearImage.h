// Counts the distinct values of an integer linear map over a box.

#ifndef RIDGE_MODEL_COST_LINEARIMAGE_H
#define RIDGE_MODEL_COST_LINEARIMAGE_H

#include "ridge/Model/Cost/Count.h"

#include "llvm/ADT/SmallVector.h"

namespace ridge {

/// A variable that runs from 0 to `extent` - 1, and its coefficient in each
/// subscript.
struct LinearVariable {
  llvm::SmallVector<int64_t, 6> coefficients;
  Count extent;
};

/// The number of distinct subscript tuples, in closed form; nothing if the
/// variables overlap in a way that has none. Extents are positive. A symbolic
/// extent is taken to be at least as large as the coefficients.
std::optional<Count>
countLinearImage(llvm::SmallVector<LinearVariable> variables);

} // namespace ridge

#endif // RIDGE_MODEL_COST_LINEARIMAGE_H
