// A return that copies has a row, but nothing can be timed after it.
// RUN: ridge-run %s --profile | FileCheck %s
// CHECK: measured
func.func @f() -> tensor<256x1024xf32> {
  %0 = arith.constant dense<0.0> : tensor<256x1024xf32>
  return %0 : tensor<256x1024xf32>
}
