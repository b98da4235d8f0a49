// Reduced from random programs whose valid code crashed LLVM's x86 back end.
// RUN: ridge-opt %s --ridge-optimize=target=avx512-server --ridge-lower-to-llvm \
// RUN:   | mlir-translate --mlir-to-llvmir \
// RUN:   | llc -O0 -mtriple=x86_64-linux-gnu -mcpu=sapphirerapids -o /dev/null
// RUN: ridge-run %s --guard --time=false | FileCheck %s

// CHECK-LABEL: @transposed_splats
// CHECK-NEXT: check passed
func.func @transposed_splats(%x: tensor<17xf32>) -> tensor<17x17xf32> {
  %empty = tensor.empty() : tensor<17x17xf32>
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<17xf32>) outs(%empty : tensor<17x17xf32>)
      attrs = {ridge.schedule = {order = [1, 0], registers = [16, 16], vector = 1}} {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<17x17xf32>
  return %0 : tensor<17x17xf32>
}

// CHECK-LABEL: @one_bf16_past_a_register
// CHECK-NEXT: check passed
func.func @one_bf16_past_a_register() -> tensor<17x17xbf16> {
  %one = arith.constant 1.0 : bf16
  %empty = tensor.empty() : tensor<17x17xbf16>
  %0 = linalg.fill
      {ridge.schedule = {collapse = [0], order = [0, 1], registers = [1, 128], vector = 1}}
      ins(%one : bf16) outs(%empty : tensor<17x17xbf16>) -> tensor<17x17xbf16>
  return %0 : tensor<17x17xbf16>
}
