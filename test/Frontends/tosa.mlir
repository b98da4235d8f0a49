// TOSA ops become kernels, also in stock mlir-opt, and give what upstream's
// whole-function passes give, which is what ridge-run compares with.
// RUN: ridge-opt %s --ridge-optimize -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=tosa. --implicit-check-not=linalg. < %t.mlir
// RUN: mlir-opt --load-pass-plugin=%plugin %s --pass-pipeline='builtin.module(ridge-optimize)' | cmp - %t.mlir
// RUN: ridge-run %s --fill-elided --time=false --dynamic-size=5

// CHECK-LABEL: func.func @product
// CHECK: call @ridge_batch_matmul
// CHECK-NEXT: return
func.func @product(%a: tensor<?x9x20xf32>, %b: tensor<?x20x17xf32>) -> tensor<?x9x17xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<?x9x20xf32>, tensor<?x20x17xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x9x17xf32>
  return %0 : tensor<?x9x17xf32>
}

// The clamp is the convolution's epilogue.
// CHECK-LABEL: func.func @layer
// CHECK: call @ridge_pad
// CHECK: call @ridge_conv_2d
// CHECK-NOT: call
// CHECK: call @ridge_pooling
func.func @layer(%x: tensor<1x8x8x3xf32>) -> tensor<1x128xf32> {
  %w = "tosa.const"() {values = dense_resource<__elided__> : tensor<8x3x3x3xf32>} : () -> tensor<8x3x3x3xf32>
  %bias = "tosa.const"() {values = dense<0.25> : tensor<8xf32>} : () -> tensor<8xf32>
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
    : (tensor<1x8x8x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x8xf32>
  %1 = tosa.clamp %0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x8x8x8xf32>) -> tensor<1x8x8x8xf32>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x8x8x8xf32>) -> tensor<1x4x4x8xf32>
  %shape = tosa.const_shape {values = dense<[1, 128]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.reshape %2, %shape : (tensor<1x4x4x8xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
  return %3 : tensor<1x128xf32>
}

// CHECK-LABEL: func.func @integers
// CHECK: call @ridge_quantized_batch_matmul
// CHECK-NEXT: return
func.func @integers(%a: tensor<1x5x12xi8>, %b: tensor<1x12x9xi8>) -> tensor<1x5x9xi8> {
  %three = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %none = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %factor = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<33> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %three, %three : (tensor<1x5x12xi8>, tensor<1x12x9xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x9xi32>
  %1 = tosa.rescale %0, %factor, %shift, %none, %three {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
    : (tensor<1x5x9xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x5x9xi8>
  return %1 : tensor<1x5x9xi8>
}

// CHECK-LABEL: func.func @branch
// CHECK: scf.if
func.func @branch(%flag: tensor<i1>, %x: tensor<20xf32>) -> tensor<20xf32> {
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<20xf32> {
    %1 = tosa.abs %x : (tensor<20xf32>) -> tensor<20xf32>
    tosa.yield %1 : tensor<20xf32>
  } else {
    %one = "tosa.const"() {values = dense<1.0> : tensor<20xf32>} : () -> tensor<20xf32>
    tosa.yield %one : tensor<20xf32>
  }
  return %0 : tensor<20xf32>
}

// CHECK-LABEL: func.func @upsample
// CHECK: call @ridge_conv_2d
func.func @upsample(%x: tensor<1x4x4x2xf32>, %w: tensor<3x2x2x2xf32>, %bias: tensor<3xf32>) -> tensor<1x8x8x3xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<1x4x4x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x3xf32>
  return %0 : tensor<1x8x8x3xf32>
}
