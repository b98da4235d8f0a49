// A softmax is split into steps that become kernels, and keeps its results.
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server | FileCheck %s
// RUN: ridge-run %s --dynamic-size=19 --time=false
// RUN: ridge-run %s --dynamic-size=19 --time=false --strict-fp

// CHECK-NOT: linalg.softmax
// CHECK: ridge.kernel
// CHECK-NOT: linalg.softmax
func.func @rows(%x: tensor<37x50xf32>) -> tensor<37x50xf32> {
  %e = tensor.empty() : tensor<37x50xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<37x50xf32>) outs(%e : tensor<37x50xf32>) -> tensor<37x50xf32>
  return %y : tensor<37x50xf32>
}

func.func @dynamic_columns(%x: tensor<?x9x?xf32>) -> tensor<?x9x?xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<?x9x?xf32>) outs(%x : tensor<?x9x?xf32>) -> tensor<?x9x?xf32>
  return %y : tensor<?x9x?xf32>
}
