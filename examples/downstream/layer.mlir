// A linear layer with a ReLU. On ones, each output is 256 * 0.25 - 4 = 60.
func.func @main(%x: tensor<1x100x256xf32>) -> tensor<1x100x512xf32> {
  %weights = "tosa.const"() <{values = dense<0.25> : tensor<1x256x512xf32>}> : () -> tensor<1x256x512xf32>
  %bias = "tosa.const"() <{values = dense<-4.0> : tensor<1x1x512xf32>}> : () -> tensor<1x1x512xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %x, %weights, %zero, %zero
    : (tensor<1x100x256xf32>, tensor<1x256x512xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x100x512xf32>
  %1 = tosa.add %0, %bias : (tensor<1x100x512xf32>, tensor<1x1x512xf32>) -> tensor<1x100x512xf32>
  %2 = tosa.clamp %1 {min_val = 0.0 : f32, max_val = 1000.0 : f32} : (tensor<1x100x512xf32>) -> tensor<1x100x512xf32>
  return %2 : tensor<1x100x512xf32>
}
