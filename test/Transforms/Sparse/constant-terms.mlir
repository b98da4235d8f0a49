// Upstream's sparsifier crashes on a constant that is added to a product, so
// Ridge leaves these operands dense. With x = 1, the sums are 5 + 512^2 / 2 and
// 8 - 512^2 / 2.

// RUN: ridge-opt %s --ridge-select-encodings | FileCheck %s --check-prefix=DENSE --implicit-check-not=sparse_tensor
// RUN: ridge-run %s --time=false --print | FileCheck %s
// DENSE: linalg.generic
// CHECK: result {{\[?}}-131077
// CHECK: result {{\[?}}131064

!m = tensor<512x512xf32>
#id = affine_map<(i, j) -> (i, j)>
func.func @product_plus_constant() -> tensor<f32> {
  %x = arith.constant dense<1.0> : !m
  %init = arith.constant dense<0.0> : tensor<f32>
  %a = arith.constant sparse<[[3, 5], [70, 9]], [2.0, 3.0]> : !m
  %half = arith.constant 0.5 : f32
  %r = linalg.generic {indexing_maps = [#id, #id, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a, %x : !m, !m) outs(%init : tensor<f32>) {
  ^bb0(%p: f32, %q: f32, %acc: f32):
    %product = arith.mulf %p, %q : f32
    %term = arith.addf %product, %half : f32
    %rest = arith.subf %acc, %term : f32
    linalg.yield %rest : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @two_constants() -> tensor<f32> {
  %x = arith.constant dense<1.0> : !m
  %init = arith.constant dense<0.0> : tensor<f32>
  %a = arith.constant sparse<[[3, 5], [70, 9]], [2.0, 3.0]> : !m
  %b = arith.constant sparse<[[3, 5], [1, 9]], [4.0, 5.0]> : !m
  %half = arith.constant 0.5 : f32
  %r = linalg.generic {indexing_maps = [#id, #id, #id, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a, %b, %x : !m, !m, !m) outs(%init : tensor<f32>) {
  ^bb0(%p: f32, %q: f32, %s: f32, %acc: f32):
    %pq = arith.mulf %p, %q : f32
    %pqs = arith.mulf %pq, %s : f32
    %term = arith.subf %pqs, %half : f32
    %rest = arith.subf %acc, %term : f32
    linalg.yield %rest : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
