// Replaces the ops of a planned kernel, or of a band, by a call of generated
// code.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_KERNELEMITTER_H
#define RIDGE_LIB_CODEGEN_KERNELS_KERNELEMITTER_H

#include "KernelCall.h"

namespace ridge::tiling {

/// The replaced ops are left in place, without uses. Returns the function.
mlir::func::FuncOp emitKernel(const PlannedKernel &planned,
                              const Machine &machine, KernelLibrary &library,
                              ConstantPacker &packer);
mlir::func::FuncOp emitBand(const KernelPlan &plan, const Band &band,
                            const Machine &machine, KernelLibrary &library,
                            ConstantPacker &packer);

/// Emits the whole nest over `extents`. The operands that the schedule packs,
/// and whose views are not packed yet, are packed as it runs.
void emitCacheLoops(KernelContext &context, llvm::ArrayRef<Index> extents);

/// The parts of a kernel's function that bands use too.
class NestEmitter {
public:
  NestEmitter(KernelBuilder &b, const PlannedKernel &planned,
              Arguments arguments, const Machine &machine);

  /// The size of each axis of an output, if the loops have these `extents`.
  llvm::SmallVector<Index> getSizes(const Operand &output,
                                    llvm::ArrayRef<Index> extents) const;
  /// Emits the loops. Those of a stage take one block of `extents`, and
  /// `buffers` start at it. It is at `origins` in the kernel's loops.
  void
  emit(llvm::ArrayRef<FlatBuffer> buffers, llvm::SmallVector<Index> extents,
       llvm::function_ref<decltype(emitCacheLoops)> emitLoops = emitCacheLoops,
       llvm::ArrayRef<Index> origins = {}) const;

  /// The whole kernel's. The buffers that stages pass each other are empty.
  llvm::SmallVector<Index> extents;
  llvm::SmallVector<FlatBuffer, 4> buffers;

private:
  KernelBuilder &b;
  const PlannedKernel &planned;
  Arguments arguments;
  const Machine &machine;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_KERNELEMITTER_H
