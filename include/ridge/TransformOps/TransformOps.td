// Ridge's ops in the transform dialect.

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class RidgeOp<string name, dag extra> : Op<Transform_Dialect, "ridge." # name,
    [DeclareOpInterfaceMethods<TransformOpInterface>,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = !con((ins TransformHandleTypeInterface:$ops,
                            DefaultValuedOptionalAttr<StrAttr, [{""}]>:$target,
                            DefaultValuedOptionalAttr<I32Attr, "1">:$threads), extra);
}

class RidgeRewriteOp<string name, dag extra = (ins)> : RidgeOp<name, extra> {
  let assemblyFormat = "$ops attr-dict `:` type($ops)";
}

def RidgeMatchBoundOp : RidgeOp<"match_bound", (ins StrAttr:$bound)> {
  let summary = "Find the ops that are compute-bound, memory-bound or unknown";
  let description = [{
    Gives the ops with that `bound`, among those of the handle and those nested
    in them. An op that would be fused into another is left out.
  }];
  let results = (outs TransformHandleTypeInterface:$matched);
  let assemblyFormat = "$bound `in` $ops attr-dict `:` functional-type($ops, results)";
  let hasVerifier = 1;
}

def RidgeTileSizesOp : RidgeOp<"tile_sizes",
    (ins DefaultValuedOptionalAttr<I32Attr, "0">:$level,
         DefaultValuedOptionalAttr<StrAttr, [{"kernels"}]>:$back_end)> {
  let summary = "Get the chosen tile sizes as parameters";
  let description = [{
    Gives one result for each loop, with an entry for each op of the handle.
    Level 0 is the outermost cache tile, and any level past the last is the
    register tile. A loop that is left whole gives its extent, or 0 if that is
    dynamic. Fails silenceably on an op that is not the main op of a kernel.
    With `back_end = "loops"`, the tiles are those of `ridge-tile-loops`.
  }];
  let results = (outs Variadic<TransformParamTypeInterface>:$sizes);
  let assemblyFormat = "$ops attr-dict `:` functional-type($ops, results)";
}

def RidgeTileOp : RidgeRewriteOp<"tile", (ins UnitAttr:$strict_fp)> {
  let summary = "Select and apply tiles";
  let description = [{
    Generates the kernels whose main ops are in the handle, or nested in its
    ops, and those that already have a `ridge.schedule`. Like the two ops that
    follow, it consumes the handle, and empties all handles to ops inside the
    module's functions, since fusion may remove any of them.
  }];
}

def RidgeEncodeOp : RidgeRewriteOp<"encode"> {
  let summary = "Select and apply sparse encodings for the ops' operands";
}

def RidgeQuantizeOp : RidgeRewriteOp<"quantize",
    (ins OptionalAttr<F64Attr>:$max_error, OptionalAttr<F64Attr>:$quality_weight)> {
  let summary = "Select the precision of the ops' weights, and generate kernels";
}
