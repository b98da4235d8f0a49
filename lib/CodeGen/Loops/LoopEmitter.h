// Replaces the ops of planned kernels by small linalg ops in scf loops.

#ifndef RIDGE_LIB_CODEGEN_LOOPS_LOOPEMITTER_H
#define RIDGE_LIB_CODEGEN_LOOPS_LOOPEMITTER_H

#include "CodeGen/Kernels/Packing.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// `plan` is for BackEnd::Loops. The replaced ops are left in place, and only
/// their sizes are still used.
void emitLoops(const KernelPlan &plan, const Machine &machine,
               ConstantPacker &packer);

/// Turns the tensor.insert_slice ops of static shape in `root` into loops too.
void tileInsertions(mlir::Operation *root, const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_LOOPS_LOOPEMITTER_H
