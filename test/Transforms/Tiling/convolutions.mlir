// Convolutions and pooling: each becomes a vector kernel with the right result.
// RUN: ridge-opt %s --ridge-optimize | FileCheck %s --implicit-check-not=linalg.
// RUN: ridge-run %s --fill-elided --time=false --dynamic-size=29
// RUN: ridge-run %s --fill-elided --time=false --dynamic-size=1 --threads=2 --target=%S/Inputs/tiny-caches.json

// CHECK: vector.fma

func.func @nchw(%a: tensor<1x5x11x11xf32>, %c: tensor<1x20x9x9xf32>) -> tensor<1x20x9x9xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<20x5x3x3xf32>
  %0 = linalg.conv_2d_nchw_fchw {strides = dense<1> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x5x11x11xf32>, tensor<20x5x3x3xf32>) outs(%c : tensor<1x20x9x9xf32>) -> tensor<1x20x9x9xf32>
  return %0 : tensor<1x20x9x9xf32>
}

func.func @nchw_strided(%a: tensor<2x3x15x15xf32>, %b: tensor<17x3x3x3xf32>, %c: tensor<2x17x7x7xf32>) -> tensor<2x17x7x7xf32> {
  %0 = linalg.conv_2d_nchw_fchw {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<2x3x15x15xf32>, tensor<17x3x3x3xf32>) outs(%c : tensor<2x17x7x7xf32>) -> tensor<2x17x7x7xf32>
  return %0 : tensor<2x17x7x7xf32>
}

func.func @nchw_1x1(%a: tensor<1x12x7x7xf32>, %c: tensor<1x10x7x7xf32>) -> tensor<1x10x7x7xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<10x12x1x1xf32>
  %0 = linalg.conv_2d_nchw_fchw {strides = dense<1> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x12x7x7xf32>, tensor<10x12x1x1xf32>) outs(%c : tensor<1x10x7x7xf32>) -> tensor<1x10x7x7xf32>
  return %0 : tensor<1x10x7x7xf32>
}

func.func @nhwc_dilated(%a: tensor<?x11x11x5xf32>, %c: tensor<?x7x7x20xf32>) -> tensor<?x7x7x20xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<3x3x5x20xf32>
  %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<1> : vector<2xi64>, dilations = dense<2> : vector<2xi64>}
    ins(%a, %b : tensor<?x11x11x5xf32>, tensor<3x3x5x20xf32>) outs(%c : tensor<?x7x7x20xf32>) -> tensor<?x7x7x20xf32>
  return %0 : tensor<?x7x7x20xf32>
}

func.func @grouped(%a: tensor<1x2x3x8x8xf32>, %c: tensor<1x2x9x6x6xf32>) -> tensor<1x2x9x6x6xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<2x9x3x3x3xf32>
  %0 = linalg.conv_2d_ngchw_gfchw {strides = dense<1> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x2x3x8x8xf32>, tensor<2x9x3x3x3xf32>) outs(%c : tensor<1x2x9x6x6xf32>) -> tensor<1x2x9x6x6xf32>
  return %0 : tensor<1x2x9x6x6xf32>
}

func.func @depthwise_nhwc(%a: tensor<1x9x9x21xf32>, %c: tensor<1x7x7x21xf32>) -> tensor<1x7x7x21xf32> {
  %b = arith.constant dense_resource<__elided__> : tensor<3x3x21xf32>
  %0 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<1> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x9x9x21xf32>, tensor<3x3x21xf32>) outs(%c : tensor<1x7x7x21xf32>) -> tensor<1x7x7x21xf32>
  return %0 : tensor<1x7x7x21xf32>
}

func.func @depthwise_nchw(%a: tensor<1x3x39x39xf32>, %b: tensor<3x3x3xf32>, %c: tensor<1x3x19x19xf32>) -> tensor<1x3x19x19xf32> {
  %0 = linalg.depthwise_conv_2d_nchw_chw {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x3x39x39xf32>, tensor<3x3x3xf32>) outs(%c : tensor<1x3x19x19xf32>) -> tensor<1x3x19x19xf32>
  return %0 : tensor<1x3x19x19xf32>
}

func.func @max_pool(%a: tensor<1x3x23x23xf32>, %b: tensor<3x3xf32>, %c: tensor<1x3x11x11xf32>) -> tensor<1x3x11x11xf32> {
  %0 = linalg.pooling_nchw_max {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x3x23x23xf32>, tensor<3x3xf32>) outs(%c : tensor<1x3x11x11xf32>) -> tensor<1x3x11x11xf32>
  return %0 : tensor<1x3x11x11xf32>
}

func.func @sum_pool(%a: tensor<1x8x8x19xf32>, %b: tensor<2x2xf32>, %c: tensor<1x4x4x19xf32>) -> tensor<1x4x4x19xf32> {
  %0 = linalg.pooling_nhwc_sum {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
    ins(%a, %b : tensor<1x8x8x19xf32>, tensor<2x2xf32>) outs(%c : tensor<1x4x4x19xf32>) -> tensor<1x4x4x19xf32>
  return %0 : tensor<1x4x4x19xf32>
}
