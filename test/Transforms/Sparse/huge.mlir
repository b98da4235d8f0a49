// As a dense tensor, this constant would take four terabytes.

// RUN: ridge-run %s --pipeline=ridge-select-encodings,ridge-optimize \
// RUN:   --check=false --time=false --print | FileCheck %s
// CHECK: result [14]

!A = tensor<1000000x1000000xf32>
!x = tensor<1000000xf32>

func.func @main() -> tensor<1xf32> {
  %a = arith.constant sparse<[[0, 1], [999999, 3], [999999, 999999]], [1.0, 2.0, 3.0]> : !A
  %empty = tensor.empty() : !A
  %squares = linalg.mul ins(%a, %a : !A, !A) outs(%empty : !A) -> !A
  %one = arith.constant 1.0 : f32
  %vector = tensor.empty() : !x
  %ones = linalg.fill ins(%one : f32) outs(%vector : !x) -> !x
  %y = linalg.matvec ins(%squares, %ones : !A, !x) outs(%ones : !x) -> !x
  %last = tensor.extract_slice %y[999999] [1] [1] : !x to tensor<1xf32>
  return %last : tensor<1xf32>
}
