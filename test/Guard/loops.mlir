// A tracked expectation follows its op into loops that Ridge had no part in.
// DEFINE: %{expect} = --ridge-expect=target=avx2-server -o /dev/null
// RUN: not ridge-opt %s --ridge-track-expectations --convert-linalg-to-affine-loops %{expect} 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=APART,SCALAR --implicit-check-not=error:
// RUN: not ridge-opt %s --ridge-track-expectations --convert-linalg-to-affine-loops --affine-loop-fusion %{expect} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SCALAR --implicit-check-not=error:
// RUN: ridge-opt %s --ridge-track-expectations --convert-linalg-to-affine-loops --affine-loop-fusion \
// RUN:   --affine-scalrep --affine-super-vectorize=virtual-vector-size=8 %{expect} 2>&1 | count 0
// APART:  loops.mlir:[[#@LINE+14]]:3: error: linalg.negf should be fused, but runs on its own
// SCALAR: loops.mlir:[[#@LINE+13]]:3: error: linalg.negf should be vectorized, but runs as scalar code

// An op that cannot be followed is not taken to have passed.
// RUN: ridge-opt %s --ridge-track-expectations --convert-linalg-to-loops --strip-debuginfo %{expect} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LOST
// LOST: warning: ridge.expect_bound of linalg.negf is not checked: nothing is left of the op, or a pass has dropped its location
// LOST: warning: ridge-expect checked nothing

!v = memref<40000000xf32>
func.func @f(%x: !v, %y: !v) {
  %t = memref.alloc() : !v
  linalg.abs ins(%x : !v) outs(%t : !v)

  linalg.negf {ridge.expect_bound = "memory", ridge.expect_fused, ridge.expect_vectorized} ins(%t : !v) outs(%y : !v)
  return
}
