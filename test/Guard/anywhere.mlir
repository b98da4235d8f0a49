// Wherever the guard stands, true expectations pass and false ones fail, with the same words.
// RUN: sed 's/"compute"/"memory"/; s/expect_fused}/expect_fused = false}/; s/5.0e-1/1.0e-5/' %s > %t.false

// DEFINE: %{expect} = --ridge-expect="target=avx2-server strict=true" -o /dev/null
// DEFINE: %{optimize} = --ridge-optimize=target=avx2-server
// DEFINE: %{bufferize} = --one-shot-bufferize=bufferize-function-boundaries
// DEFINE: %{passes} =
// DEFINE: %{check} = ridge-opt %s %{passes} %{expect} && \
// DEFINE:   not ridge-opt %t.false %{passes} %{expect} 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %{check}
// REDEFINE: %{passes} = --ridge-select-tiles=target=avx2-server --ridge-apply-tiles=target=avx2-server
// RUN: %{check}
// REDEFINE: %{passes} = %{optimize}
// RUN: %{check}
// REDEFINE: %{passes} = %{optimize} %{bufferize} --canonicalize --cse
// RUN: %{check}
// REDEFINE: %{passes} = %{optimize} %{bufferize} --convert-linalg-to-loops --expand-strided-metadata --lower-affine
// RUN: %{check}
// REDEFINE: %{passes} = %{optimize} %{bufferize} --buffer-deallocation-pipeline --canonicalize
// RUN: %{check}

// The same with Ridge's tiles and another back end. In between, no bound can be told.
// REDEFINE: %{passes} = --ridge-tile-loops=target=avx2-server \
// REDEFINE:   --transform-preload-library=transform-library-paths=%root/examples/loops/back-end.mlir --transform-interpreter
// RUN: %{check}
// RUN: not ridge-opt %s --ridge-tile-loops=target=avx2-server %{expect} 2>&1 | FileCheck %s --check-prefix=TILES --implicit-check-not=error:
// TILES: error: ridge.expect_bound of linalg.matmul is not checked: it has become tiles

// Expectations survive being printed without locations.
// RUN: ridge-opt %t.false %{optimize} | not ridge-opt %{expect} 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK:     error: @layer is predicted to take {{.*}}s, over its budget of 10.0 us
// CHECK:     note: {{linalg.matmul, with 2 fused into it,|func.call @ridge_matmul|scf.for}} takes {{.*}}s and is compute-bound
// CHECK:     .false:[[#@LINE+19]]:8: error: linalg.matmul should be memory-bound, but is compute-bound
// CHECK:     .false:[[#@LINE+19]]:8: error: linalg.tanh should not be fused, but shares its loops with other ops

// Past the last point at which code can be priced, nothing passes.
// RUN: not ridge-opt %s %{optimize} --ridge-lower-to-llvm %{expect} 2>&1 | FileCheck %s --check-prefix=LLVM
// LLVM: error: code in the LLVM dialect cannot be priced
// RUN: not ridge-opt %s %{optimize} %{bufferize} --convert-scf-to-cf %{expect} 2>&1 | FileCheck %s --check-prefix=BLOCKS
// BLOCKS: error: @layer has a budget, but {{[0-9]+}} of its ops cannot be priced
// BLOCKS: note: func.call cannot be priced

// What is kept for the guard is no obstacle to running the code.
// RUN: ridge-run %s --check

!m = tensor<128x128xf32>
func.func @layer(%a: !m, %b: !m) -> !m attributes {ridge.max_seconds = 5.0e-1} {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !m
  %z = linalg.fill ins(%zero : f32) outs(%e : !m) -> !m

  %h = linalg.matmul {ridge.expect_bound = "compute"} ins(%a, %b : !m, !m) outs(%z : !m) -> !m
  %y = linalg.tanh {ridge.expect_fused} ins(%h : !m) outs(%e : !m) -> !m
  return %y : !m
}
