// Fails if the matmul turns memory-bound, or if the function passes its budget.
// Nothing is timed, so the verdict is the same on every machine.
//
// RUN: mlir-opt --load-pass-plugin=%ridge %s -o /dev/null \
// RUN:   --pass-pipeline='builtin.module(ridge-expect{target=avx2-server})'

!x = tensor<128x768xf32>
!w = tensor<768x768xf32>

func.func @projection(%x: !x, %w: !w, %bias: !x) -> !x attributes {ridge.max_seconds = 5.0e-3} {
  %0 = linalg.matmul {ridge.expect_bound = "compute"} ins(%x, %w : !x, !w) outs(%bias : !x) -> !x
  return %0 : !x
}
