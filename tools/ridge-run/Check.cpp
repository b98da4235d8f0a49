// Compares the results of optimized code with the unoptimized lowering's.

#include "Check.h"

#include "ridge/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace ridge;

/// The error that rounding in another order may cause in a whole model.
static double getRoundingTolerance(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    elementType = complex.getElementType();
  if (elementType.isF64())
    return 1e-10;
  if (elementType.isF16())
    return 1e-2;
  return elementType.isBF16() ? 8e-2 : 1e-4;
}

static double getTolerance(const RunOptions &options, Type elementType) {
  if (options.tolerance.getNumOccurrences())
    return options.tolerance;
  double rounding = getRoundingTolerance(elementType);
  if (!options.quantizes())
    return rounding;
  return rounding + (options.maxError.getNumOccurrences()
                         ? options.maxError.getValue()
                         : OptimizeOptions().maxError.getValue());
}

bool ridge::check(const RunOptions &options, ArrayRef<HostTensor> actual,
                  ArrayRef<HostTensor> reference) {
  bool passed = true, identical = true;
  double worst = 0;
  for (auto [got, want] : llvm::zip_equal(actual, reference)) {
    Difference difference = compare(got, want);
    double tolerance = getTolerance(options, want.getElementType());
    // One wrong element of many would hide in the RMS.
    passed &= difference.relativeRms <= tolerance &&
              difference.relativeMax <= 10 * tolerance;
    identical &= difference.identical;
    worst = std::max(worst, difference.relativeRms);
  }
  if (options.strictFp && !options.quantizes())
    passed = identical;
  llvm::outs() << "  check      " << (passed ? "passed" : "FAILED") << ", ";
  if (identical)
    llvm::outs() << "identical to";
  else
    llvm::outs() << llvm::format("relative error %.1e against", worst);
  llvm::outs() << " the unoptimized lowering\n";
  return passed;
}
