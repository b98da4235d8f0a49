// RUN: rm -rf %t && split-file %s %t
// DEFINE: %{script} =
// DEFINE: %{passes} = transform-preload-library{transform-library-paths=%{script}},transform-interpreter
// DEFINE: %{stock} = mlir-opt --load-dialect-plugin=%plugin %t/model.mlir --pass-pipeline='builtin.module(%{passes})'
// DEFINE: %{run} = ridge-run %t/model.mlir --time=false --pipeline='%{passes}'

// REDEFINE: %{script} = %t/match.mlir
// RUN: %{stock} -o /dev/null 2>&1 | FileCheck %s --check-prefix=MATCH
// MATCH: model.mlir:[[#]]:8: remark: compute
// MATCH-NEXT: linalg.matmul
// MATCH: remark: memory
// MATCH-NEXT: linalg.matvec

// REDEFINE: %{script} = %t/sizes.mlir
// RUN: %{stock} | FileCheck %s --check-prefix=SIZES
// RUN: %{run}
// SIZES-COUNT-3: scf.for
// SIZES: linalg.matmul

// Only the op of the handle is tiled, and the older handle is left empty.
// REDEFINE: %{script} = %t/tile.mlir
// RUN: %{stock} 2>&1 | FileCheck %s --check-prefix=TILE
// RUN: %{run}
// TILE: remark: 0
// TILE: call @ridge_matmul
// TILE-NEXT: linalg.matvec

// REDEFINE: %{script} = %t/encode.mlir
// RUN: %{stock} | FileCheck %s --check-prefix=ENCODE
// RUN: %{run}
// ENCODE: linalg.matmul ins
// ENCODE-NEXT: ridge.sparse

// REDEFINE: %{script} = %root/examples/transform/schedule.mlir
// RUN: ridge-run %root/examples/models/feed_forward_1.mlir --fill-elided --pipeline='%{passes}' \
// RUN:   --time=false --tolerance=0.02 --explain 2>&1 | FileCheck %s --check-prefix=QUANTIZE
// QUANTIZE-COUNT-2: [Passed] {{.*}}ridge-quant
// QUANTIZE: check passed

// REDEFINE: %{script} = %t/wrong.mlir
// RUN: not %{stock} 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: needs 3 results, one for each loop

// The exported script needs no Ridge.
// REDEFINE: %{script} = %t/exported.mlir
// RUN: ridge-opt %root/test/Pipelines/Inputs/mobilenet_v2.mlir -o /dev/null \
// RUN:   --ridge-export-tiles="target=%root/test/Transforms/Tiling/Inputs/tiny-caches.json threads=2 output=%{script}"
// RUN: mlir-opt %root/test/Pipelines/Inputs/mobilenet_v2.mlir --pass-pipeline='builtin.module(%{passes})' | FileCheck %s --check-prefix=EXPORT
// RUN: ridge-run %root/test/Pipelines/Inputs/mobilenet_v2.mlir --fill-elided --time=false --pipeline='%{passes}'
// EXPORT: scf.forall
// EXPORT: scf.for
// EXPORT: linalg.conv_2d_nchw_fchw

//--- model.mlir
!m = tensor<301x301xf32>
!v = tensor<301xf32>
func.func @f(%a: !m, %x: !v) -> (!m, !v) {
  %w = arith.constant sparse<[[0, 7], [150, 2], [300, 300]], [1.0, 2.0, 3.0]> : !m
  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m
  %1 = linalg.matvec ins(%w, %x : !m, !v) outs(%x : !v) -> !v
  return %0, %1 : !m, !v
}

//--- match.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %0 = transform.ridge.match_bound "compute" in %root {target = "onnx"} : (!op) -> !op
    transform.debug.emit_remark_at %0, "compute" : !op
    %1 = transform.ridge.match_bound "memory" in %root {target = "onnx"} : (!op) -> !op
    transform.debug.emit_remark_at %1, "memory" : !op
    transform.yield
  }
}

//--- sizes.mlir
!op = !transform.any_op
!size = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %m, %n, %k = transform.ridge.tile_sizes %0 {level = 9 : i32, target = "avx2-server"} : (!op) -> (!size, !size, !size)
    %1:4 = transform.structured.tile_using_for %0 tile_sizes [%m, %n, %k] : (!op, !size, !size, !size) -> (!op, !op, !op, !op)
    transform.yield
  }
}

//--- tile.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %older = transform.structured.match ops{["arith.constant"]} in %root : (!op) -> !op
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.ridge.tile %0 : !op
    %count = transform.num_associations %older : (!op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}

//--- encode.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    transform.ridge.encode %0 : !op
    transform.yield
  }
}

//--- wrong.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %m = transform.ridge.tile_sizes %0 : (!op) -> !transform.param<i64>
    transform.yield
  }
}
