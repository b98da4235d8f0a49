// Replaces the ops of a planned kernel by a call of generated code.

#ifndef RIDGE_LIB_TRANSFORMS_TILING_KERNELEMITTER_H
#define RIDGE_LIB_TRANSFORMS_TILING_KERNELEMITTER_H

#include "Packing.h"

#include "ridge/Analysis/Tiling/KernelPlan.h"

namespace ridge::tiling {

/// Generates the kernel, calls it in place of its last op, and moves the uses
/// of its outputs to the call. The old ops stay, unused.
mlir::func::FuncOp emitKernel(const PlannedKernel &planned,
                              const Target &target, KernelLibrary &library,
                              ConstantPacker &packer);

/// The size of `value` along `axis`, found without keeping alive the ops that
/// compute its elements.
mlir::Value getSize(mlir::OpBuilder &b, mlir::Location loc, mlir::Value value,
                    int64_t axis);

} // namespace ridge::tiling

#endif // RIDGE_LIB_TRANSFORMS_TILING_KERNELEMITTER_H
