// Finds out what other options would gain, by planning again with them.

#ifndef RIDGE_LIB_TRANSFORMS_DIAGNOSIS_WHATIFS_H
#define RIDGE_LIB_TRANSFORMS_DIAGNOSIS_WHATIFS_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

namespace ridge {

/// What ridge-optimize was asked for, and so is no advice.
struct UsedOptions {
  /// From the text of a pipeline of registered passes, however it spells them.
  static UsedOptions read(llvm::StringRef pipeline);

  bool quantize = false, narrowCompute = false;
};

/// Gives each function of `diagnosis`, which is of `module` at `sizes`, its
/// advice. If ridge-optimize has made its choices in the module,
/// `optimizedWith` has its options. Otherwise the schedules are the
/// user's, and stay.
void addAdvice(Diagnosis &diagnosis, mlir::ModuleOp module,
               const DynamicSizes &sizes,
               std::optional<UsedOptions> optimizedWith = std::nullopt);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_DIAGNOSIS_WHATIFS_H
