#map = affine_map<(d0, d1) -> (d1)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<1x768xf32>) -> tensor<1x768xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 5.000000e-01 : f32
    %cst_2 = arith.constant dense_resource<torch_tensor_768_torch.float32> : tensor<768xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_768_3072_torch.float32> : tensor<768x3072xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_3072_torch.float32> : tensor<3072xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_3072_768_torch.float32> : tensor<3072x768xf32>
    %cst_6 = arith.constant 1.41421354 : f32
    %0 = tensor.empty() : tensor<768x3072xf32>
    %transposed = linalg.transpose ins(%cst_5 : tensor<3072x768xf32>) outs(%0 : tensor<768x3072xf32>) permutation = [1, 0] 
    %1 = tensor.empty() : tensor<1x3072xf32>
    %2 = linalg.fill ins(%cst : f32) outs(%1 : tensor<1x3072xf32>) -> tensor<1x3072xf32>
    %3 = linalg.matmul ins(%arg0, %transposed : tensor<1x768xf32>, tensor<768x3072xf32>) outs(%2 : tensor<1x3072xf32>) -> tensor<1x3072xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_4 : tensor<3072xf32>) outs(%1 : tensor<1x3072xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x3072xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%3, %4 : tensor<1x3072xf32>, tensor<1x3072xf32>) outs(%1 : tensor<1x3072xf32>) {
    ^bb0(%in: f32, %in_8: f32, %out: f32):
      %13 = arith.addf %in, %in_8 : f32
      linalg.yield %13 : f32
    } -> tensor<1x3072xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%5 : tensor<1x3072xf32>) outs(%1 : tensor<1x3072xf32>) {
    ^bb0(%in: f32, %out: f32):
      %13 = arith.divf %in, %cst_6 : f32
      %14 = math.erf %13 : f32
      %15 = arith.addf %14, %cst_0 : f32
      %16 = arith.mulf %15, %cst_1 : f32
      %17 = arith.mulf %in, %16 : f32
      linalg.yield %17 : f32
    } -> tensor<1x3072xf32>
    %7 = tensor.empty() : tensor<3072x768xf32>
    %transposed_7 = linalg.transpose ins(%cst_3 : tensor<768x3072xf32>) outs(%7 : tensor<3072x768xf32>) permutation = [1, 0] 
    %8 = tensor.empty() : tensor<1x768xf32>
    %9 = linalg.fill ins(%cst : f32) outs(%8 : tensor<1x768xf32>) -> tensor<1x768xf32>
    %10 = linalg.matmul ins(%6, %transposed_7 : tensor<1x3072xf32>, tensor<3072x768xf32>) outs(%9 : tensor<1x768xf32>) -> tensor<1x768xf32>
    %11 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%cst_2 : tensor<768xf32>) outs(%8 : tensor<1x768xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x768xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map1, #map1], iterator_types = ["parallel", "parallel"]} ins(%10, %11 : tensor<1x768xf32>, tensor<1x768xf32>) outs(%8 : tensor<1x768xf32>) {
    ^bb0(%in: f32, %in_8: f32, %out: f32):
      %13 = arith.addf %in, %in_8 : f32
      linalg.yield %13 : f32
    } -> tensor<1x768xf32>
    return %12 : tensor<1x768xf32>
  }
}
