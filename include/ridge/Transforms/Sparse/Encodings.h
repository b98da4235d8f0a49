// Applies and explains a plan of sparse encodings.

#ifndef RIDGE_TRANSFORMS_SPARSE_ENCODINGS_H
#define RIDGE_TRANSFORMS_SPARSE_ENCODINGS_H

#include "ridge/Planning/Encodings/EncodingPlan.h"

namespace ridge {

/// Replaces each arith.constant that has an encoding, which upstream cannot
/// lower: by assembled arrays if it is only read, or else by a conversion.
void lowerEncodedConstants(mlir::ModuleOp module);

/// Assembles, at compile time, the constants that the user converts to an
/// encoding and then only reads.
void assembleConvertedConstants(mlir::ModuleOp module);

/// Emits a remark for each decision of `plan`. If it has been applied, that
/// must have been by the overload below that keeps it valid.
void explainEncodings(const EncodingPlan &plan, const SparseMachine &machine);

/// Changes nothing if it fails, which it does if a constant cannot be stored in
/// its format.
mlir::LogicalResult applyEncodings(const EncodingPlan &plan);
/// The same, but `plan` goes on to name the ops that replace its own, and the
/// fresh `analysis` is told the entries of the constants that were assembled.
mlir::LogicalResult applyEncodings(EncodingPlan &plan,
                                   SparsityAnalysis &analysis);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_SPARSE_ENCODINGS_H
