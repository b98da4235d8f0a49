// Asks early for the lines that hardware prefetchers would fetch too late.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_PREFETCH_H
#define RIDGE_LIB_CODEGEN_KERNELS_PREFETCH_H

#include "BodyEmitter.h"

namespace ridge::tiling {

/// For one step of the reduction.
void prefetchStreams(const KernelContext &context, const Frame &frame,
                     TileMemory &memory);

/// For a register tile with no reduction, whose arithmetic would otherwise keep
/// the core from running ahead to the next loads.
void prefetchInputs(const KernelContext &context, const Frame &frame);

/// Before the reduction of a register tile, for what its end will touch.
void prefetchEdges(const KernelContext &context, const Frame &frame);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_PREFETCH_H
