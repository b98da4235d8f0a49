// Puts the temporaries of a block in one allocation.

#ifndef RIDGE_LIB_LOWERING_ARENA_H
#define RIDGE_LIB_LOWERING_ARENA_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace ridge {

/// The bytes that `alloc` takes in an arena. Nothing if its size is dynamic, or
/// its layout, alignment or memory space keeps it out.
std::optional<int64_t> getArenaBytes(mlir::memref::AllocOp alloc);

/// An aligned allocation of `bytes`.
mlir::memref::AllocOp allocateBytes(mlir::OpBuilder &b, mlir::Location loc,
                                    int64_t bytes);

/// What to do with a buffer that may be in use after the last op that names it.
enum class Escaping { StaysOut, LivesToTheEnd };

/// Replaces the allocs of `block` by views of one, which it returns, at the
/// start of the block. Null if there were none to replace.
mlir::memref::AllocOp shareArena(mlir::Block &block, Escaping escaping);

/// Gives the temporaries in each sequential loop of `block` one allocation,
/// which stands before that loop.
void hoistLoopArenas(mlir::Block &block);

/// As shareArena, for the allocs of dynamic size that can be known in advance.
mlir::memref::AllocOp shareDynamicArena(mlir::Block &block);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_ARENA_H
