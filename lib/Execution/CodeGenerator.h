// What the JIT and the writer of object files share.

#ifndef RIDGE_LIB_EXECUTION_CODEGENERATOR_H
#define RIDGE_LIB_EXECUTION_CODEGENERATOR_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace ridge {

/// Makes the kernels of a lowered module use the features of `machine`,
/// whatever they were planned for. Fails if the module names an instruction
/// that `machine` lacks, and calls it `machineName` in the message.
llvm::Error fitToMachine(mlir::ModuleOp module,
                         const llvm::TargetMachine &machine,
                         const llvm::Twine &machineName);

/// Defines the conversions of 16-bit floats that LLVM may call on x86-64, and
/// that many systems' runtimes lack. Run it after LLVM's optimizer, which would
/// drop them as unused.
void defineFloatConversions(llvm::Module &module);

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_CODEGENERATOR_H
