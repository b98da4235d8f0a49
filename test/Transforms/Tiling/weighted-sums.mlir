// A product with a softmax divides its sums, not its terms, and is right for any length.
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize="target=avx2-server strict-fp=true" | FileCheck %s --check-prefix=STRICT
// RUN: ridge-run %s --time=false --dynamic-size=37 | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %s --time=false --dynamic-size=0 | FileCheck %s --check-prefix=RAN
// RAN: check passed

// CHECK: vector.fma
// CHECK: arith.cmpf oeq
// CHECK: arith.divf
// STRICT-NOT: arith.cmpf oeq
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @attend(%scores: tensor<24x?xf32>, %values: tensor<?x40xf32>, %start: tensor<24x40xf32>) -> tensor<24x40xf32> {
  %powers = linalg.exp ins(%scores : tensor<24x?xf32>) outs(%scores : tensor<24x?xf32>) -> tensor<24x?xf32>
  %zeros = arith.constant dense<0.0> : tensor<24xf32>
  %sums = linalg.reduce {arith.addf} ins(%powers : tensor<24x?xf32>) outs(%zeros : tensor<24xf32>) dimensions = [1]
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
    ins(%powers, %sums : tensor<24x?xf32>, tensor<24xf32>) outs(%scores : tensor<24x?xf32>) {
  ^bb0(%power: f32, %sum: f32, %out: f32):
    %weight = arith.divf %power, %sum : f32
    linalg.yield %weight : f32
  } -> tensor<24x?xf32>
  %mix = linalg.matmul ins(%weights, %values : tensor<24x?xf32>, tensor<?x40xf32>) outs(%start : tensor<24x40xf32>) -> tensor<24x40xf32>
  return %mix : tensor<24x40xf32>
}
