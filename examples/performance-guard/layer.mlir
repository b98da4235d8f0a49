// A layer whose ReLU must stay fused into its matmul, whatever the pipeline does first.
//
// RUN: mlir-opt --load-pass-plugin=%ridge %s -o /dev/null \
// RUN:   --pass-pipeline='builtin.module(canonicalize,ridge-optimize{target=avx2-server},%guard)'

!x = tensor<512x64xf32>
!w = tensor<64x2048xf32>
!y = tensor<512x2048xf32>

func.func @layer(%x: !x, %w: !w) -> !y
    attributes {ridge.max_seconds = 2.2e-3, ridge.max_bytes = 5400000, ridge.max_copies = 0} {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !y
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !y) -> !y
  %h = linalg.matmul {ridge.expect_bound = "compute", ridge.expect_vectorized}
      ins(%x, %w : !x, !w) outs(%zeros : !y) -> !y
  %y = linalg.max {ridge.expect_fused} ins(%h, %zeros : !y, !y) outs(%empty : !y) -> !y
  return %y : !y
}
