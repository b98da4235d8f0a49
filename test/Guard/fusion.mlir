// An op that another pass has fused, or that Ridge has rebuilt, is still checked.
// DEFINE: %{expect} = --ridge-expect=target=avx2-server -o /dev/null
// RUN: not ridge-opt %s %{expect} 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not ridge-opt %s --ridge-track-expectations --linalg-generalize-named-ops --linalg-fuse-elementwise-ops \
// RUN:   %{expect} 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not ridge-opt %s --ridge-optimize=target=avx2-server %{expect} 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:

!v = tensor<1000xf32>
func.func @elementwise(%x: !v) -> (!v, !v) {
  %e = tensor.empty() : !v
  // CHECK: [[#@LINE+1]]:8: error: linalg.abs should not be fused, but shares its loops with other ops
  %a = linalg.abs {ridge.expect_fused = false} ins(%x : !v) outs(%e : !v) -> !v
  %b = linalg.negf {ridge.expect_fused} ins(%a : !v) outs(%e : !v) -> !v
  // CHECK: [[#@LINE+1]]:8: error: linalg.exp should be fused, but runs on its own
  %c = linalg.exp {ridge.expect_fused} ins(%x : !v) outs(%e : !v) -> !v
  return %b, %c : !v, !v
}

func.func @scattered(%x: tensor<8xf32>, %e: tensor<4xf32>) -> tensor<4xf32> {
  // CHECK: [[#@LINE+2]]:8: error: linalg.generic should be vectorized, but runs as scalar code
  // CHECK: note: no kernel takes it, because
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>],
                       iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%e : tensor<4xf32>) attrs = {ridge.expect_vectorized} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
