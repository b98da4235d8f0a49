// Constructors and registration of Ridge's tiling passes.

#ifndef RIDGE_TRANSFORMS_TILING_PASSES_H
#define RIDGE_TRANSFORMS_TILING_PASSES_H

#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ridge {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Transforms/Tiling/Passes.h.inc"

/// The pass, with a callback that can veto or override each of its choices.
std::unique_ptr<mlir::Pass> createSelectTiles(SelectTilesOptions options,
                                              tiling::TileReview review);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_TILING_PASSES_H
