// Every op of the linalg dialect. A unit test checks that none is missing here.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s
// The counts depend neither on an op's name nor on its operands being tensors.
// RUN: ridge-opt %s --linalg-generalize-named-ops --ridge-roofline="%json" -o /dev/null \
// RUN:   | %rows | FileCheck %s
// RUN: ridge-opt %s --one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops" \
// RUN:   --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s

// CHECK: @abs flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @abs(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.abs ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @add flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @add(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.add ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @batch_matmul flops=420 int=0 trans=0 read=568 written=120 unknown=0
func.func @batch_matmul(%a: tensor<2x3x7xf32>, %b: tensor<2x7x5xf32>, %o: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x7xf32>, tensor<2x7x5xf32>) outs(%o : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK: @batch_matvec flops=84 int=0 trans=0 read=248 written=24 unknown=0
func.func @batch_matvec(%a: tensor<2x3x7xf32>, %b: tensor<2x7xf32>, %o: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.batch_matvec ins(%a, %b : tensor<2x3x7xf32>, tensor<2x7xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK: @batch_mmt4d flops=10080 int=0 trans=0 read=5328 written=960 unknown=0
func.func @batch_mmt4d(%a: tensor<2x3x7x2x3xf32>, %b: tensor<2x5x7x4x3xf32>, %o: tensor<2x3x5x2x4xf32>) -> tensor<2x3x5x2x4xf32> {
  %r = linalg.batch_mmt4d ins(%a, %b : tensor<2x3x7x2x3xf32>, tensor<2x5x7x4x3xf32>) outs(%o : tensor<2x3x5x2x4xf32>) -> tensor<2x3x5x2x4xf32>
  return %r : tensor<2x3x5x2x4xf32>
}

// CHECK: @batch_reduce_matmul flops=420 int=0 trans=0 read=508 written=60 unknown=0
func.func @batch_reduce_matmul(%a: tensor<2x3x7xf32>, %b: tensor<2x7x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<2x3x7xf32>, tensor<2x7x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @batch_vecmat flops=140 int=0 trans=0 read=376 written=40 unknown=0
func.func @batch_vecmat(%a: tensor<2x7xf32>, %b: tensor<2x7x5xf32>, %o: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = linalg.batch_vecmat ins(%a, %b : tensor<2x7xf32>, tensor<2x7x5xf32>) outs(%o : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK: @broadcast flops=0 int=0 trans=0 read=20 written=60 unknown=0
func.func @broadcast(%a: tensor<5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.broadcast ins(%a : tensor<5xf32>) outs(%o : tensor<3x5xf32>) dimensions = [0]
  return %r : tensor<3x5xf32>
}

// CHECK: @ceil flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @ceil(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.ceil ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @contract flops=210 int=0 trans=0 read=284 written=60 unknown=0
func.func @contract(%a: tensor<3x7xf32>, %b: tensor<5x7xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<3x7xf32>, tensor<5x7xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @conv_1d flops=24 int=0 trans=0 read=52 written=16 unknown=0
func.func @conv_1d(%a: tensor<6xf32>, %b: tensor<3xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.conv_1d ins(%a, %b : tensor<6xf32>, tensor<3xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @conv_1d_ncw_fcw flops=720 int=0 trans=0 read=484 written=160 unknown=0
func.func @conv_1d_ncw_fcw(%a: tensor<2x3x6xf32>, %b: tensor<5x3x3xf32>, %o: tensor<2x5x4xf32>) -> tensor<2x5x4xf32> {
  %r = linalg.conv_1d_ncw_fcw ins(%a, %b : tensor<2x3x6xf32>, tensor<5x3x3xf32>) outs(%o : tensor<2x5x4xf32>) -> tensor<2x5x4xf32>
  return %r : tensor<2x5x4xf32>
}

// CHECK: @conv_1d_nwc_wcf flops=720 int=0 trans=0 read=484 written=160 unknown=0
func.func @conv_1d_nwc_wcf(%a: tensor<2x6x3xf32>, %b: tensor<3x3x5xf32>, %o: tensor<2x4x5xf32>) -> tensor<2x4x5xf32> {
  %r = linalg.conv_1d_nwc_wcf ins(%a, %b : tensor<2x6x3xf32>, tensor<3x3x5xf32>) outs(%o : tensor<2x4x5xf32>) -> tensor<2x4x5xf32>
  return %r : tensor<2x4x5xf32>
}

// CHECK: @conv_2d flops=288 int=0 trans=0 read=244 written=64 unknown=0
func.func @conv_2d(%a: tensor<6x6xf32>, %b: tensor<3x3xf32>, %o: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.conv_2d ins(%a, %b : tensor<6x6xf32>, tensor<3x3xf32>) outs(%o : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK: @conv_2d_nchw_fchw flops=8640 int=0 trans=0 read=2044 written=640 unknown=0
func.func @conv_2d_nchw_fchw(%a: tensor<2x3x6x6xf32>, %b: tensor<5x3x3x3xf32>, %o: tensor<2x5x4x4xf32>) -> tensor<2x5x4x4xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%a, %b : tensor<2x3x6x6xf32>, tensor<5x3x3x3xf32>) outs(%o : tensor<2x5x4x4xf32>) -> tensor<2x5x4x4xf32>
  return %r : tensor<2x5x4x4xf32>
}

// CHECK: @conv_2d_nchw_fchw_q flops=0 int=17280 trans=0 read=991 written=640 unknown=0
func.func @conv_2d_nchw_fchw_q(%a: tensor<2x3x6x6xi8>, %b: tensor<5x3x3x3xi8>, %c: i32, %d: i32, %o: tensor<2x5x4x4xi32>) -> tensor<2x5x4x4xi32> {
  %r = linalg.conv_2d_nchw_fchw_q ins(%a, %b, %c, %d : tensor<2x3x6x6xi8>, tensor<5x3x3x3xi8>, i32, i32) outs(%o : tensor<2x5x4x4xi32>) -> tensor<2x5x4x4xi32>
  return %r : tensor<2x5x4x4xi32>
}

// CHECK: @conv_2d_ngchw_fgchw flops=60480 int=0 trans=0 read=14308 written=4480 unknown=0
func.func @conv_2d_ngchw_fgchw(%a: tensor<2x7x3x6x6xf32>, %b: tensor<5x7x3x3x3xf32>, %o: tensor<2x7x5x4x4xf32>) -> tensor<2x7x5x4x4xf32> {
  %r = linalg.conv_2d_ngchw_fgchw ins(%a, %b : tensor<2x7x3x6x6xf32>, tensor<5x7x3x3x3xf32>) outs(%o : tensor<2x7x5x4x4xf32>) -> tensor<2x7x5x4x4xf32>
  return %r : tensor<2x7x5x4x4xf32>
}

// CHECK: @conv_2d_ngchw_gfchw flops=60480 int=0 trans=0 read=14308 written=4480 unknown=0
func.func @conv_2d_ngchw_gfchw(%a: tensor<2x7x3x6x6xf32>, %b: tensor<7x5x3x3x3xf32>, %o: tensor<2x7x5x4x4xf32>) -> tensor<2x7x5x4x4xf32> {
  %r = linalg.conv_2d_ngchw_gfchw ins(%a, %b : tensor<2x7x3x6x6xf32>, tensor<7x5x3x3x3xf32>) outs(%o : tensor<2x7x5x4x4xf32>) -> tensor<2x7x5x4x4xf32>
  return %r : tensor<2x7x5x4x4xf32>
}

// CHECK: @conv_2d_ngchw_gfchw_q flops=0 int=120960 trans=0 read=6937 written=4480 unknown=0
func.func @conv_2d_ngchw_gfchw_q(%a: tensor<2x7x3x6x6xi8>, %b: tensor<7x5x3x3x3xi8>, %c: i32, %d: i32, %o: tensor<2x7x5x4x4xi32>) -> tensor<2x7x5x4x4xi32> {
  %r = linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %c, %d : tensor<2x7x3x6x6xi8>, tensor<7x5x3x3x3xi8>, i32, i32) outs(%o : tensor<2x7x5x4x4xi32>) -> tensor<2x7x5x4x4xi32>
  return %r : tensor<2x7x5x4x4xi32>
}

// CHECK: @conv_2d_nhwc_fhwc flops=8640 int=0 trans=0 read=2044 written=640 unknown=0
func.func @conv_2d_nhwc_fhwc(%a: tensor<2x6x6x3xf32>, %b: tensor<5x3x3x3xf32>, %o: tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%a, %b : tensor<2x6x6x3xf32>, tensor<5x3x3x3xf32>) outs(%o : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return %r : tensor<2x4x4x5xf32>
}

// CHECK: @conv_2d_nhwc_fhwc_q flops=0 int=17280 trans=0 read=991 written=640 unknown=0
func.func @conv_2d_nhwc_fhwc_q(%a: tensor<2x6x6x3xi8>, %b: tensor<5x3x3x3xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x5xi32>) -> tensor<2x4x4x5xi32> {
  %r = linalg.conv_2d_nhwc_fhwc_q ins(%a, %b, %c, %d : tensor<2x6x6x3xi8>, tensor<5x3x3x3xi8>, i32, i32) outs(%o : tensor<2x4x4x5xi32>) -> tensor<2x4x4x5xi32>
  return %r : tensor<2x4x4x5xi32>
}

// CHECK: @conv_2d_nhwc_hwcf flops=8640 int=0 trans=0 read=2044 written=640 unknown=0
func.func @conv_2d_nhwc_hwcf(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3x3x5xf32>, %o: tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3x3x5xf32>) outs(%o : tensor<2x4x4x5xf32>) -> tensor<2x4x4x5xf32>
  return %r : tensor<2x4x4x5xf32>
}

// CHECK: @conv_2d_nhwc_hwcf_q flops=0 int=17280 trans=0 read=991 written=640 unknown=0
func.func @conv_2d_nhwc_hwcf_q(%a: tensor<2x6x6x3xi8>, %b: tensor<3x3x3x5xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x5xi32>) -> tensor<2x4x4x5xi32> {
  %r = linalg.conv_2d_nhwc_hwcf_q ins(%a, %b, %c, %d : tensor<2x6x6x3xi8>, tensor<3x3x3x5xi8>, i32, i32) outs(%o : tensor<2x4x4x5xi32>) -> tensor<2x4x4x5xi32>
  return %r : tensor<2x4x4x5xi32>
}

// CHECK: @conv_2d_nhwgc_gfhwc flops=60480 int=0 trans=0 read=14308 written=4480 unknown=0
func.func @conv_2d_nhwgc_gfhwc(%a: tensor<2x6x6x7x3xf32>, %b: tensor<7x5x3x3x3xf32>, %o: tensor<2x4x4x7x5xf32>) -> tensor<2x4x4x7x5xf32> {
  %r = linalg.conv_2d_nhwgc_gfhwc ins(%a, %b : tensor<2x6x6x7x3xf32>, tensor<7x5x3x3x3xf32>) outs(%o : tensor<2x4x4x7x5xf32>) -> tensor<2x4x4x7x5xf32>
  return %r : tensor<2x4x4x7x5xf32>
}

// CHECK: @conv_2d_nhwgc_gfhwc_q flops=0 int=120960 trans=0 read=6937 written=4480 unknown=0
func.func @conv_2d_nhwgc_gfhwc_q(%a: tensor<2x6x6x7x3xi8>, %b: tensor<7x5x3x3x3xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x7x5xi32>) -> tensor<2x4x4x7x5xi32> {
  %r = linalg.conv_2d_nhwgc_gfhwc_q ins(%a, %b, %c, %d : tensor<2x6x6x7x3xi8>, tensor<7x5x3x3x3xi8>, i32, i32) outs(%o : tensor<2x4x4x7x5xi32>) -> tensor<2x4x4x7x5xi32>
  return %r : tensor<2x4x4x7x5xi32>
}

// CHECK: @conv_3d flops=3456 int=0 trans=0 read=1228 written=256 unknown=0
func.func @conv_3d(%a: tensor<6x6x6xf32>, %b: tensor<3x3x3xf32>, %o: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %r = linalg.conv_3d ins(%a, %b : tensor<6x6x6xf32>, tensor<3x3x3xf32>) outs(%o : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return %r : tensor<4x4x4xf32>
}

// CHECK: @conv_3d_ncdhw_fcdhw flops=103680 int=0 trans=0 read=9364 written=2560 unknown=0
func.func @conv_3d_ncdhw_fcdhw(%a: tensor<2x3x6x6x6xf32>, %b: tensor<5x3x3x3x3xf32>, %o: tensor<2x5x4x4x4xf32>) -> tensor<2x5x4x4x4xf32> {
  %r = linalg.conv_3d_ncdhw_fcdhw ins(%a, %b : tensor<2x3x6x6x6xf32>, tensor<5x3x3x3x3xf32>) outs(%o : tensor<2x5x4x4x4xf32>) -> tensor<2x5x4x4x4xf32>
  return %r : tensor<2x5x4x4x4xf32>
}

// CHECK: @conv_3d_ndhwc_dhwcf flops=103680 int=0 trans=0 read=9364 written=2560 unknown=0
func.func @conv_3d_ndhwc_dhwcf(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3x3x5xf32>, %o: tensor<2x4x4x4x5xf32>) -> tensor<2x4x4x4x5xf32> {
  %r = linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3x3x5xf32>) outs(%o : tensor<2x4x4x4x5xf32>) -> tensor<2x4x4x4x5xf32>
  return %r : tensor<2x4x4x4x5xf32>
}

// CHECK: @conv_3d_ndhwc_dhwcf_q flops=0 int=207360 trans=0 read=4261 written=2560 unknown=0
func.func @conv_3d_ndhwc_dhwcf_q(%a: tensor<2x6x6x6x3xi8>, %b: tensor<3x3x3x3x5xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x4x5xi32>) -> tensor<2x4x4x4x5xi32> {
  %r = linalg.conv_3d_ndhwc_dhwcf_q ins(%a, %b, %c, %d : tensor<2x6x6x6x3xi8>, tensor<3x3x3x3x5xi8>, i32, i32) outs(%o : tensor<2x4x4x4x5xi32>) -> tensor<2x4x4x4x5xi32>
  return %r : tensor<2x4x4x4x5xi32>
}

// CHECK: @copy flops=0 int=0 trans=0 read=60 written=60 unknown=0
func.func @copy(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.copy ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @depthwise_conv_1d_ncw_cw flops=144 int=0 trans=0 read=276 written=96 unknown=0
func.func @depthwise_conv_1d_ncw_cw(%a: tensor<2x3x6xf32>, %b: tensor<3x3xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.depthwise_conv_1d_ncw_cw ins(%a, %b : tensor<2x3x6xf32>, tensor<3x3xf32>) outs(%o : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK: @depthwise_conv_1d_nwc_wc flops=144 int=0 trans=0 read=276 written=96 unknown=0
func.func @depthwise_conv_1d_nwc_wc(%a: tensor<2x6x3xf32>, %b: tensor<3x3xf32>, %o: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wc ins(%a, %b : tensor<2x6x3xf32>, tensor<3x3xf32>) outs(%o : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// CHECK: @depthwise_conv_1d_nwc_wcm flops=288 int=0 trans=0 read=408 written=192 unknown=0
func.func @depthwise_conv_1d_nwc_wcm(%a: tensor<2x6x3xf32>, %b: tensor<3x3x2xf32>, %o: tensor<2x4x3x2xf32>) -> tensor<2x4x3x2xf32> {
  %r = linalg.depthwise_conv_1d_nwc_wcm ins(%a, %b : tensor<2x6x3xf32>, tensor<3x3x2xf32>) outs(%o : tensor<2x4x3x2xf32>) -> tensor<2x4x3x2xf32>
  return %r : tensor<2x4x3x2xf32>
}

// CHECK: @depthwise_conv_2d_nchw_chw flops=1728 int=0 trans=0 read=1356 written=384 unknown=0
func.func @depthwise_conv_2d_nchw_chw(%a: tensor<2x3x6x6xf32>, %b: tensor<3x3x3xf32>, %o: tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32> {
  %r = linalg.depthwise_conv_2d_nchw_chw ins(%a, %b : tensor<2x3x6x6xf32>, tensor<3x3x3xf32>) outs(%o : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK: @depthwise_conv_2d_nhwc_hwc flops=1728 int=0 trans=0 read=1356 written=384 unknown=0
func.func @depthwise_conv_2d_nhwc_hwc(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3x3xf32>, %o: tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3x3xf32>) outs(%o : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
  return %r : tensor<2x4x4x3xf32>
}

// CHECK: @depthwise_conv_2d_nhwc_hwc_q flops=0 int=3456 trans=0 read=627 written=384 unknown=0
func.func @depthwise_conv_2d_nhwc_hwc_q(%a: tensor<2x6x6x3xi8>, %b: tensor<3x3x3xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc_q ins(%a, %b, %c, %d : tensor<2x6x6x3xi8>, tensor<3x3x3xi8>, i32, i32) outs(%o : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
  return %r : tensor<2x4x4x3xi32>
}

// CHECK: @depthwise_conv_2d_nhwc_hwcm flops=3456 int=0 trans=0 read=1848 written=768 unknown=0
func.func @depthwise_conv_2d_nhwc_hwcm(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3x3x2xf32>, %o: tensor<2x4x4x3x2xf32>) -> tensor<2x4x4x3x2xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3x3x2xf32>) outs(%o : tensor<2x4x4x3x2xf32>) -> tensor<2x4x4x3x2xf32>
  return %r : tensor<2x4x4x3x2xf32>
}

// CHECK: @depthwise_conv_2d_nhwc_hwcm_q flops=0 int=6912 trans=0 read=1038 written=768 unknown=0
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: tensor<2x6x6x3xi8>, %b: tensor<3x3x3x2xi8>, %c: i32, %d: i32, %o: tensor<2x4x4x3x2xi32>) -> tensor<2x4x4x3x2xi32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%a, %b, %c, %d : tensor<2x6x6x3xi8>, tensor<3x3x3x2xi8>, i32, i32) outs(%o : tensor<2x4x4x3x2xi32>) -> tensor<2x4x4x3x2xi32>
  return %r : tensor<2x4x4x3x2xi32>
}

// CHECK: @depthwise_conv_3d_ncdhw_cdhw flops=20736 int=0 trans=0 read=7044 written=1536 unknown=0
func.func @depthwise_conv_3d_ncdhw_cdhw(%a: tensor<2x3x6x6x6xf32>, %b: tensor<3x3x3x3xf32>, %o: tensor<2x3x4x4x4xf32>) -> tensor<2x3x4x4x4xf32> {
  %r = linalg.depthwise_conv_3d_ncdhw_cdhw ins(%a, %b : tensor<2x3x6x6x6xf32>, tensor<3x3x3x3xf32>) outs(%o : tensor<2x3x4x4x4xf32>) -> tensor<2x3x4x4x4xf32>
  return %r : tensor<2x3x4x4x4xf32>
}

// CHECK: @depthwise_conv_3d_ndhwc_dhwc flops=20736 int=0 trans=0 read=7044 written=1536 unknown=0
func.func @depthwise_conv_3d_ndhwc_dhwc(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3x3xf32>, %o: tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32> {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwc ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3x3xf32>) outs(%o : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
  return %r : tensor<2x4x4x4x3xf32>
}

// CHECK: @depthwise_conv_3d_ndhwc_dhwcm flops=41472 int=0 trans=0 read=8904 written=3072 unknown=0
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3x3x2xf32>, %o: tensor<2x4x4x4x3x2xf32>) -> tensor<2x4x4x4x3x2xf32> {
  %r = linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3x3x2xf32>) outs(%o : tensor<2x4x4x4x3x2xf32>) -> tensor<2x4x4x4x3x2xf32>
  return %r : tensor<2x4x4x4x3x2xf32>
}

// CHECK: @div flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @div(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.div ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @div_unsigned flops=0 int=15 trans=0 read=120 written=60 unknown=0
func.func @div_unsigned(%a: tensor<3x5xi32>, %b: tensor<3x5xi32>, %o: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.div_unsigned ins(%a, %b : tensor<3x5xi32>, tensor<3x5xi32>) outs(%o : tensor<3x5xi32>) -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}

// CHECK: @dot flops=14 int=0 trans=0 read=60 written=4 unknown=0
func.func @dot(%a: tensor<7xf32>, %b: tensor<7xf32>, %o: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<7xf32>, tensor<7xf32>) outs(%o : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK: @elementwise flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @elementwise(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @erf flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @erf(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.erf ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @exp flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @exp(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.exp ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @fill flops=0 int=0 trans=0 read=0 written=60 unknown=0
func.func @fill(%a: f32, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.fill ins(%a : f32) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @fill_rng_2d flops=45 int=90 trans=0 read=0 written=60 unknown=0
func.func @fill_rng_2d(%a: f64, %b: f64, %c: i32, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @floor flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @floor(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.floor ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @generic flops=0 int=5 trans=0 read=20 written=20 unknown=0
func.func @generic(%a: tensor<5xi32>, %o: tensor<5xi32>) -> tensor<5xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<5xi32>) outs(%o : tensor<5xi32>) {
  ^bb0(%x: i32, %y: i32):
    %i = linalg.index 0 : index
    %c = arith.index_cast %i : index to i32
    %s = arith.addi %x, %c : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// CHECK: @log flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @log(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.log ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @map flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @map(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.map { arith.addf } ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>)
  return %r : tensor<3x5xf32>
}

// CHECK: @matmul flops=210 int=0 trans=0 read=284 written=60 unknown=0
func.func @matmul(%a: tensor<3x7xf32>, %b: tensor<7x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x7xf32>, tensor<7x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @matvec flops=42 int=0 trans=0 read=124 written=12 unknown=0
func.func @matvec(%a: tensor<3x7xf32>, %b: tensor<7xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.matvec ins(%a, %b : tensor<3x7xf32>, tensor<7xf32>) outs(%o : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK: @max flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @max(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.max ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @min flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @min(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.min ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @mmt4d flops=5040 int=0 trans=0 read=2664 written=480 unknown=0
func.func @mmt4d(%a: tensor<3x7x2x3xf32>, %b: tensor<5x7x4x3xf32>, %o: tensor<3x5x2x4xf32>) -> tensor<3x5x2x4xf32> {
  %r = linalg.mmt4d ins(%a, %b : tensor<3x7x2x3xf32>, tensor<5x7x4x3xf32>) outs(%o : tensor<3x5x2x4xf32>) -> tensor<3x5x2x4xf32>
  return %r : tensor<3x5x2x4xf32>
}

// CHECK: @mul flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @mul(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.mul ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @negf flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @negf(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.negf ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @pack flops=0 int=0 trans=0 read=28 written=32 unknown=0
func.func @pack(%a: tensor<7xf32>, %b: f32, %o: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.pack %a padding_value(%b : f32) inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<7xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK: @pooling_nchw_max flops=864 int=0 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nchw_max(%a: tensor<2x3x6x6xf32>, %b: tensor<3x3xf32>, %o: tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32> {
  %r = linalg.pooling_nchw_max ins(%a, %b : tensor<2x3x6x6xf32>, tensor<3x3xf32>) outs(%o : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK: @pooling_nchw_sum flops=864 int=0 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nchw_sum(%a: tensor<2x3x6x6xf32>, %b: tensor<3x3xf32>, %o: tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32> {
  %r = linalg.pooling_nchw_sum ins(%a, %b : tensor<2x3x6x6xf32>, tensor<3x3xf32>) outs(%o : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK: @pooling_ncw_max flops=72 int=0 trans=0 read=240 written=96 unknown=0
func.func @pooling_ncw_max(%a: tensor<2x3x6xf32>, %b: tensor<3xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.pooling_ncw_max ins(%a, %b : tensor<2x3x6xf32>, tensor<3xf32>) outs(%o : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK: @pooling_ncw_sum flops=72 int=0 trans=0 read=240 written=96 unknown=0
func.func @pooling_ncw_sum(%a: tensor<2x3x6xf32>, %b: tensor<3xf32>, %o: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r = linalg.pooling_ncw_sum ins(%a, %b : tensor<2x3x6xf32>, tensor<3xf32>) outs(%o : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK: @pooling_ndhwc_max flops=10368 int=0 trans=0 read=6720 written=1536 unknown=0
func.func @pooling_ndhwc_max(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3xf32>, %o: tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32> {
  %r = linalg.pooling_ndhwc_max ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3xf32>) outs(%o : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
  return %r : tensor<2x4x4x4x3xf32>
}

// CHECK: @pooling_ndhwc_min flops=10368 int=0 trans=0 read=6720 written=1536 unknown=0
func.func @pooling_ndhwc_min(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3xf32>, %o: tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32> {
  %r = linalg.pooling_ndhwc_min ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3xf32>) outs(%o : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
  return %r : tensor<2x4x4x4x3xf32>
}

// CHECK: @pooling_ndhwc_sum flops=10368 int=0 trans=0 read=6720 written=1536 unknown=0
func.func @pooling_ndhwc_sum(%a: tensor<2x6x6x6x3xf32>, %b: tensor<3x3x3xf32>, %o: tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32> {
  %r = linalg.pooling_ndhwc_sum ins(%a, %b : tensor<2x6x6x6x3xf32>, tensor<3x3x3xf32>) outs(%o : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
  return %r : tensor<2x4x4x4x3xf32>
}

// CHECK: @pooling_nhwc_max flops=864 int=0 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nhwc_max(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3xf32>, %o: tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32> {
  %r = linalg.pooling_nhwc_max ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3xf32>) outs(%o : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
  return %r : tensor<2x4x4x3xf32>
}

// CHECK: @pooling_nhwc_max_unsigned flops=0 int=864 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nhwc_max_unsigned(%a: tensor<2x6x6x3xi32>, %b: tensor<3x3xi32>, %o: tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32> {
  %r = linalg.pooling_nhwc_max_unsigned ins(%a, %b : tensor<2x6x6x3xi32>, tensor<3x3xi32>) outs(%o : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
  return %r : tensor<2x4x4x3xi32>
}

// CHECK: @pooling_nhwc_min flops=864 int=0 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nhwc_min(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3xf32>, %o: tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32> {
  %r = linalg.pooling_nhwc_min ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3xf32>) outs(%o : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
  return %r : tensor<2x4x4x3xf32>
}

// CHECK: @pooling_nhwc_min_unsigned flops=0 int=864 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nhwc_min_unsigned(%a: tensor<2x6x6x3xi32>, %b: tensor<3x3xi32>, %o: tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32> {
  %r = linalg.pooling_nhwc_min_unsigned ins(%a, %b : tensor<2x6x6x3xi32>, tensor<3x3xi32>) outs(%o : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
  return %r : tensor<2x4x4x3xi32>
}

// CHECK: @pooling_nhwc_sum flops=864 int=0 trans=0 read=1248 written=384 unknown=0
func.func @pooling_nhwc_sum(%a: tensor<2x6x6x3xf32>, %b: tensor<3x3xf32>, %o: tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32> {
  %r = linalg.pooling_nhwc_sum ins(%a, %b : tensor<2x6x6x3xf32>, tensor<3x3xf32>) outs(%o : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
  return %r : tensor<2x4x4x3xf32>
}

// CHECK: @pooling_nwc_max flops=72 int=0 trans=0 read=240 written=96 unknown=0
func.func @pooling_nwc_max(%a: tensor<2x6x3xf32>, %b: tensor<3xf32>, %o: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %r = linalg.pooling_nwc_max ins(%a, %b : tensor<2x6x3xf32>, tensor<3xf32>) outs(%o : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// CHECK: @pooling_nwc_max_unsigned flops=0 int=72 trans=0 read=240 written=96 unknown=0
func.func @pooling_nwc_max_unsigned(%a: tensor<2x6x3xi32>, %b: tensor<3xi32>, %o: tensor<2x4x3xi32>) -> tensor<2x4x3xi32> {
  %r = linalg.pooling_nwc_max_unsigned ins(%a, %b : tensor<2x6x3xi32>, tensor<3xi32>) outs(%o : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
  return %r : tensor<2x4x3xi32>
}

// CHECK: @pooling_nwc_min flops=72 int=0 trans=0 read=240 written=96 unknown=0
func.func @pooling_nwc_min(%a: tensor<2x6x3xf32>, %b: tensor<3xf32>, %o: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %r = linalg.pooling_nwc_min ins(%a, %b : tensor<2x6x3xf32>, tensor<3xf32>) outs(%o : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// CHECK: @pooling_nwc_min_unsigned flops=0 int=72 trans=0 read=240 written=96 unknown=0
func.func @pooling_nwc_min_unsigned(%a: tensor<2x6x3xi32>, %b: tensor<3xi32>, %o: tensor<2x4x3xi32>) -> tensor<2x4x3xi32> {
  %r = linalg.pooling_nwc_min_unsigned ins(%a, %b : tensor<2x6x3xi32>, tensor<3xi32>) outs(%o : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
  return %r : tensor<2x4x3xi32>
}

// CHECK: @pooling_nwc_sum flops=72 int=0 trans=0 read=240 written=96 unknown=0
func.func @pooling_nwc_sum(%a: tensor<2x6x3xf32>, %b: tensor<3xf32>, %o: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {
  %r = linalg.pooling_nwc_sum ins(%a, %b : tensor<2x6x3xf32>, tensor<3xf32>) outs(%o : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  return %r : tensor<2x4x3xf32>
}

// CHECK: @powf flops=0 int=0 trans=15 read=120 written=60 unknown=0
func.func @powf(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.powf ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @quantized_batch_matmul flops=0 int=840 trans=0 read=232 written=120 unknown=0
func.func @quantized_batch_matmul(%a: tensor<2x3x7xi8>, %b: tensor<2x7x5xi8>, %c: i32, %d: i32, %o: tensor<2x3x5xi32>) -> tensor<2x3x5xi32> {
  %r = linalg.quantized_batch_matmul ins(%a, %b, %c, %d : tensor<2x3x7xi8>, tensor<2x7x5xi8>, i32, i32) outs(%o : tensor<2x3x5xi32>) -> tensor<2x3x5xi32>
  return %r : tensor<2x3x5xi32>
}

// CHECK: @quantized_matmul flops=0 int=420 trans=0 read=116 written=60 unknown=0
func.func @quantized_matmul(%a: tensor<3x7xi8>, %b: tensor<7x5xi8>, %c: i32, %d: i32, %o: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.quantized_matmul ins(%a, %b, %c, %d : tensor<3x7xi8>, tensor<7x5xi8>, i32, i32) outs(%o : tensor<3x5xi32>) -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}

// CHECK: @reciprocal flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @reciprocal(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.reciprocal ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @reduce flops=15 int=0 trans=0 read=72 written=12 unknown=0
func.func @reduce(%a: tensor<3x5xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<3x5xf32>) outs(%o : tensor<3xf32>) dimensions = [1]
  return %r : tensor<3xf32>
}

// CHECK: @round flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @round(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.round ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @rsqrt flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @rsqrt(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.rsqrt ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @select flops=0 int=0 trans=0 read=135 written=60 unknown=0
func.func @select(%a: tensor<3x5xi1>, %b: tensor<3x5xf32>, %c: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.select ins(%a, %b, %c : tensor<3x5xi1>, tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @softmax flops=60 int=0 trans=15 read=60 written=60 unknown=0
func.func @softmax(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @sqrt flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @sqrt(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.sqrt ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @square flops=15 int=0 trans=0 read=60 written=60 unknown=0
func.func @square(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.square ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @sub flops=15 int=0 trans=0 read=120 written=60 unknown=0
func.func @sub(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.sub ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @tanh flops=0 int=0 trans=15 read=60 written=60 unknown=0
func.func @tanh(%a: tensor<3x5xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.tanh ins(%a : tensor<3x5xf32>) outs(%o : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK: @transpose flops=0 int=0 trans=0 read=60 written=60 unknown=0
func.func @transpose(%a: tensor<5x3xf32>, %o: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.transpose ins(%a : tensor<5x3xf32>) outs(%o : tensor<3x5xf32>) permutation = [1, 0]
  return %r : tensor<3x5xf32>
}

// CHECK: @unpack flops=0 int=0 trans=0 read=28 written=28 unknown=0
func.func @unpack(%a: tensor<2x4xf32>, %o: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %o : tensor<2x4xf32> -> tensor<7xf32>
  return %r : tensor<7xf32>
}

// CHECK: @vecmat flops=70 int=0 trans=0 read=188 written=20 unknown=0
func.func @vecmat(%a: tensor<7xf32>, %b: tensor<7x5xf32>, %o: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.vecmat ins(%a, %b : tensor<7xf32>, tensor<7x5xf32>) outs(%o : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK: @winograd_filter_transform flops=3240 int=0 trans=0 read=360 written=1440 unknown=0
func.func @winograd_filter_transform(%a: tensor<2x3x3x5xf32>, %o: tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32> {
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%o : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return %r : tensor<6x6x5x2xf32>
}

// CHECK: @winograd_input_transform flops=34560 int=0 trans=0 read=4000 written=5760 unknown=0
func.func @winograd_input_transform(%a: tensor<2x10x10x5xf32>, %o: tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32> {
  %r = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%o : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  return %r : tensor<6x6x2x2x2x5xf32>
}

// CHECK: @winograd_output_transform flops=7936 int=0 trans=0 read=3328 written=1024 unknown=0
func.func @winograd_output_transform(%a: tensor<6x6x2x2x2x2xf32>, %o: tensor<2x8x8x2xf32>) -> tensor<2x8x8x2xf32> {
  %r = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x2x2xf32>) outs(%o : tensor<2x8x8x2xf32>) -> tensor<2x8x8x2xf32>
  return %r : tensor<2x8x8x2xf32>
}
