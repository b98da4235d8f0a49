// Replaces a sparse product, and the ops fused into it, by a call of generated
// code.

#ifndef RIDGE_LIB_CODEGEN_SPARSE_SPARSEEMITTER_H
#define RIDGE_LIB_CODEGEN_SPARSE_SPARSEEMITTER_H

#include "CodeGen/Kernels/KernelEmitter.h"

namespace ridge::tiling {

/// Whether `kernel` has a sparse root, and ops that would run apart if it were
/// not generated now. Any other sparse op is left to the lowering, where the
/// stock sparsifier may take it instead.
bool fusesIntoSparse(const Kernel &kernel);

/// As emitKernel, for a root with a direct sparse kernel.
mlir::func::FuncOp emitSparseKernel(const PlannedKernel &planned,
                                    const Machine &machine,
                                    KernelLibrary &library,
                                    ConstantPacker &packer);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_SPARSE_SPARSEEMITTER_H
