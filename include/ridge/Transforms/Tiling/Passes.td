// Ridge's tiling passes.

include "ridge/Transforms/PassBase.td"

def PlannedSizeOption : ListOption<"dynamicSize", "dynamic-size", "std::string",
    "Sizes to plan for: SIZE for all, or NAME=SIZE (default: 512)">;

def BackEndOption : Option<"backEnd", "back-end", "std::string", [{"kernels"}],
    "The code to plan for: kernels, or the loops of ridge-tile-loops">;

def SelectTiles : Pass<"ridge-select-tiles"> {
  let summary = "Choose a schedule for each kernel and record it";
  let description = [{
    Groups linalg ops into fused kernels, finds the schedule with the least
    predicted time for each, and records it on the kernel's main op. A schedule
    that is already there is checked and kept.

    ```mlir
    linalg.matmul {ridge.schedule = {order = [0, 1, 2], pack = [1],
        registers = [6, 16, 1], tiles = [[0, 256, 256]], vector = 1}} ...
    ```

    Also nests under a function.
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption,
    SearchOption, PlannedSizeOption, BackEndOption
  ];
}

def ApplyTiles : RidgePass<"ridge-apply-tiles"> {
  let summary = "Tile, fuse, pack, vectorize and parallelize as recorded";
  let description = [{
    Replaces each op that has a `ridge.schedule`, with the ops that fuse into
    it, by a call of a private function of `scf` and `vector` ops. Equal kernels
    share one function. Other ops stay as they are.

    ```mlir
    %0 = call @ridge_matmul(%a, %packed) : (...) -> tensor<128x768xf32>
    ```
  }];
  let options = [TargetOption, StrictFpOption];
  let dependentDialects = KernelDialects.all;
}

def TileLoops : RidgePass<"ridge-tile-loops"> {
  let summary = "Tile, fuse and pack as plain linalg, for another back end";
  let description = [{
    Replaces each group of fused ops by `scf` loops around small linalg ops of
    static shape, with no vector ops and no calls. The tiles are planned for a
    vectorizer such as upstream's, not for Ridge's kernels. Remainders are
    peeled, also where sizes are dynamic. A `ridge.schedule` is obeyed.

    ```mlir
    %sums = scf.for %k = %c0 to %c256 step %c1 iter_args(%sum = %zeros) ... {
      %next = linalg.generic ins(%a, %b : tensor<6x1xf32>, tensor<1x16xf32>)
                             outs(%sum : tensor<6x16xf32>) ...
    ```
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption, SearchOption, PlannedSizeOption
  ];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect"
  ];
}

def ExportTiles : RidgePass<"ridge-export-tiles"> {
  let summary = "Write the chosen tiling as a script of upstream transform ops";
  let description = [{
    Stock `mlir-opt` can run the script on the same module without Ridge. It
    has the threads, cache tiles, register tiles and loop orders, but not the
    fusion, packing and vector code that make them fast. Leaves the IR as it is.
    With `back-end=loops`, the tiles are those of `ridge-tile-loops`.
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption, SearchOption, PlannedSizeOption,
    Option<"output", "output", "std::string", [{"-"}],
           "File to write, or - for standard output">,
    BackEndOption
  ];
}
