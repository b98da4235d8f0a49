// What the JIT, the writer of object files and programs share.

#ifndef RIDGE_LIB_EXECUTION_CODEGENERATOR_H
#define RIDGE_LIB_EXECUTION_CODEGENERATOR_H

#include "ridge/Execution/LoweredModule.h"
#include "ridge/Target/Target.h"

#include "mlir/IR/AsmState.h"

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

/// Turns the constants that are resources into declarations, and returns their
/// data by name. LLVM would copy it four times on the way to an executable.
llvm::StringMap<mlir::AsmResourceBlob> takeWeights(LoweredModule &lowered);

/// LLVM's code generator for the triple and CPU of `target`.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(const Target &target);

/// Optimizes `lowered` and writes it as an object file, which exports what
/// starts with `_mlir_ciface_`. `adjust` sees the LLVM IR first.
llvm::Error
writeObject(LoweredModule &lowered, const Target &target,
            llvm::raw_pwrite_stream &os,
            llvm::function_ref<void(llvm::Module &)> adjust = nullptr);

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_CODEGENERATOR_H
