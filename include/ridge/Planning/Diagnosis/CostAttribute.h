// The `ridge.cost` attribute.

#ifndef RIDGE_PLANNING_DIAGNOSIS_COSTATTRIBUTE_H
#define RIDGE_PLANNING_DIAGNOSIS_COSTATTRIBUTE_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

#include "mlir/IR/BuiltinAttributes.h"

namespace ridge {

constexpr llvm::StringLiteral kCostAttrName = "ridge.cost";

/// The counts of one execution of `row`'s op. Each is an integer, a formula as
/// a string, or absent; `unknown` then says why.
mlir::DictionaryAttr buildCostAttribute(const OpDiagnosis &row);

} // namespace ridge

#endif // RIDGE_PLANNING_DIAGNOSIS_COSTATTRIBUTE_H
