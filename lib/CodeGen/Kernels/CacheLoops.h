// Emits a kernel's threads and its loops over cache tiles.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_CACHELOOPS_H
#define RIDGE_LIB_CODEGEN_KERNELS_CACHELOOPS_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// Emits the whole nest over `extents`. The operands that the schedule packs,
/// and whose views are not packed yet, are packed as it runs.
void emitCacheLoops(KernelContext &context, llvm::ArrayRef<Index> extents);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_CACHELOOPS_H
