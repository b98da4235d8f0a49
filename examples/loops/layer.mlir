// A linear layer with a bias and a ReLU, at sizes that no tile divides.
!x = tensor<100x300xf32>
!w = tensor<300x250xf32>
!y = tensor<100x250xf32>
#each = affine_map<(m, n) -> (m, n)>
func.func @layer(%x: !x, %w: !w, %bias: tensor<250xf32>) -> !y {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !y
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !y) -> !y
  %h = linalg.matmul ins(%x, %w : !x, !w) outs(%zeros : !y) -> !y
  %y = linalg.generic {indexing_maps = [#each, affine_map<(m, n) -> (n)>, #each],
                       iterator_types = ["parallel", "parallel"]}
      ins(%h, %bias : !y, tensor<250xf32>) outs(%empty : !y) {
  ^body(%sum: f32, %b: f32, %unused: f32):
    %shifted = arith.addf %sum, %b : f32
    %positive = arith.maximumf %shifted, %zero : f32
    linalg.yield %positive : f32
  } -> !y
  return %y : !y
}
