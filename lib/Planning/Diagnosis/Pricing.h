// Turns a function's trace into priced rows and totals.

#ifndef RIDGE_LIB_PLANNING_DIAGNOSIS_PRICING_H
#define RIDGE_LIB_PLANNING_DIAGNOSIS_PRICING_H

#include "PlannedTimes.h"

namespace ridge::cost {

FunctionDiagnosis priceFunction(mlir::FunctionOpInterface function, Trace trace,
                                SizeEvaluator &sizes,
                                const RooflineModel &model,
                                PlannedTimes &planned);

} // namespace ridge::cost

#endif // RIDGE_LIB_PLANNING_DIAGNOSIS_PRICING_H
