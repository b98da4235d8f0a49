// Parses a module without holding its weights as text and as data at once.

#ifndef RIDGE_EXECUTION_MODULEREADER_H
#define RIDGE_EXECUTION_MODULEREADER_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

namespace ridge {

/// Reads `file`, text or bytecode, into a context that has no resources yet.
/// `sources` gets what diagnostics need. Null, with an error, if it is invalid.
mlir::OwningOpRef<mlir::ModuleOp>
readModule(std::unique_ptr<llvm::MemoryBuffer> file, llvm::SourceMgr &sources,
           mlir::MLIRContext *context);

} // namespace ridge

#endif // RIDGE_EXECUTION_MODULEREADER_H
