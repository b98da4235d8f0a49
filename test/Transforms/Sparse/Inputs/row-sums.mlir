func.func @row_sums(%y: tensor<512xf32>) -> tensor<512xf32> {
  %a = arith.constant sparse<[[3, 5], [70, 9]], [2.0, 3.0]> : tensor<512x512xf32>
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<512x512xf32>) outs(%y : tensor<512xf32>) dimensions = [1]
  return %sums : tensor<512xf32>
}
