func.func @halves(%x: tensor<6xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

!m = tensor<2x2xcomplex<f64>>
func.func @complex(%a: !m) -> !m {
  %w = arith.constant dense<[[(1.0, 2.0), (3.0, 4.0)], [(5.0, 6.0), (7.0, 8.0)]]> : !m
  %0 = linalg.matmul ins(%a, %w : !m, !m) outs(%a : !m) -> !m
  return %0 : !m
}
