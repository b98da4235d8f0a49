// exp, tanh and erf call no library, and keep the accuracy that the docs state.
// RUN: ridge-opt %s --ridge-optimize | FileCheck %s --implicit-check-not=math.exp --implicit-check-not=math.tanh --implicit-check-not=math.erf
// RUN: %python %S/Inputs/math_accuracy.py %s %t
// RUN: ridge-run %s --strict-fp --time=false --dynamic-size=1001

// CHECK: arith.divf {{.*}} : vector<
func.func @f(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %0 = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %1 = linalg.tanh ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %2 = linalg.erf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}
