// Values that the obvious formulas lose.
// RUN: ridge-run %s --print --time=false | FileCheck %s
// RUN: ridge-run %s --print --time=false --strict-fp | FileCheck %s
// RUN: ridge-run %s --print --time=false --pipeline=cse --check=false | FileCheck %s

#each = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
!t = tensor<3xf32>

// CHECK-LABEL: @tiny
// CHECK-NEXT: result [1e-10, -1e-08, 1e-06]
// CHECK-NEXT: result [1e-10, -1e-08, 9.999995e-07]
func.func @tiny() -> (!t, !t) {
  %x = arith.constant dense<[1.0e-10, -1.0e-8, 1.0e-6]> : !t
  %0 = linalg.map { math.expm1 } ins(%x : !t) outs(%x : !t)
  %1 = linalg.map { math.log1p } ins(%x : !t) outs(%x : !t)
  return %0, %1 : !t, !t
}

// CHECK-LABEL: @tiny_complex
// CHECK-NEXT: result [1e-10, -1e-08, 1e-06]
// CHECK-NEXT: result [1e-10, -1e-08, 9.999995e-07]
func.func @tiny_complex() -> (!t, !t) {
  %x = arith.constant dense<[1.0e-10, -1.0e-8, 1.0e-6]> : !t
  %im = arith.constant 1.0e-15 : f32
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} outs(%x, %x : !t, !t) {
  ^bb0(%re: f32, %same: f32):
    %z = complex.create %re, %im : complex<f32>
    %0 = complex.expm1 %z : complex<f32>
    %1 = complex.log1p %z : complex<f32>
    %2 = complex.re %0 : complex<f32>
    %3 = complex.re %1 : complex<f32>
    linalg.yield %2, %3 : f32, f32
  } -> (!t, !t)
  return %r#0, %r#1 : !t, !t
}

// CHECK-LABEL: @complex_sines
// CHECK-NEXT: result [0.841471]
// CHECK-NEXT: result [5.403023e-11]
// CHECK-NEXT: result [0.5403023]
// CHECK-NEXT: result [-8.41471e-11]
func.func @complex_sines() -> (f64, f64, f64, f64) {
  %z = complex.constant [1.0, 1.0e-10] : complex<f64>
  %sin = complex.sin %z : complex<f64>
  %cos = complex.cos %z : complex<f64>
  %0 = complex.re %sin : complex<f64>
  %1 = complex.im %sin : complex<f64>
  %2 = complex.re %cos : complex<f64>
  %3 = complex.im %cos : complex<f64>
  return %0, %1, %2, %3 : f64, f64, f64, f64
}

// CHECK-LABEL: @power_by_index
// CHECK-NEXT: result [1, 2, 4, 8, 16, 32, 64, 128]
func.func @power_by_index() -> tensor<8xf32> {
  %x = arith.constant dense<2.0> : tensor<8xf32>
  %r = linalg.generic #each outs(%x : tensor<8xf32>) {
  ^bb0(%base: f32):
    %i = linalg.index 0 : index
    %p = math.fpowi %base, %i : f32, index
    linalg.yield %p : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// A denormal that a loop carries.
// CHECK-LABEL: @least_bf16
// CHECK-NEXT: result [9.18355e-41]
func.func @least_bf16() -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 133 : index
  %one = arith.constant 1.0 : bf16
  %half = arith.constant 0.5 : bf16
  %r = scf.for %i = %c0 to %steps step %c1 iter_args(%x = %one) -> bf16 {
    %next = arith.mulf %x, %half : bf16
    scf.yield %next : bf16
  }
  %wide = arith.extf %r : bf16 to f32
  return %wide : f32
}
