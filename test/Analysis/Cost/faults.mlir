// Miscounts that other cost models have shipped.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s

// CHECK: @stride_applied_once flops=288 int=0 trans=0 read=424 written=64
func.func @stride_applied_once(%x: tensor<1x1x9x9xf32>, %w: tensor<1x1x3x3xf32>, %o: tensor<1x1x4x4xf32>) {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<2> : tensor<2xi64>}
      ins(%x, %w : tensor<1x1x9x9xf32>, tensor<1x1x3x3xf32>) outs(%o : tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
  return
}

// A 1x1 window at stride 2 touches 16 of the 64 inputs.
// CHECK: @stride_skips_inputs flops=32 int=0 trans=0 read=132 written=64
func.func @stride_skips_inputs(%x: tensor<1x1x8x8xf32>, %w: tensor<1x1x1x1xf32>, %o: tensor<1x1x4x4xf32>) {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<2> : tensor<2xi64>}
      ins(%x, %w : tensor<1x1x8x8xf32>, tensor<1x1x1x1xf32>) outs(%o : tensor<1x1x4x4xf32>) -> tensor<1x1x4x4xf32>
  return
}

// CHECK: @groups_divided_once flops=576
func.func @groups_divided_once(%x: tensor<1x2x2x4x4xf32>, %w: tensor<2x2x2x3x3xf32>, %o: tensor<1x2x2x2x2xf32>) {
  %r = linalg.conv_2d_ngchw_gfchw ins(%x, %w : tensor<1x2x2x4x4xf32>, tensor<2x2x2x3x3xf32>)
      outs(%o : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return
}

// CHECK: @past_32_bits flops=2147483648
func.func @past_32_bits(%a: memref<1024x1024xf32>, %b: memref<1024x1024xf32>, %c: memref<1024x1024xf32>) {
  linalg.matmul ins(%a, %b : memref<1024x1024xf32>, memref<1024x1024xf32>) outs(%c : memref<1024x1024xf32>)
  return
}

// CHECK: @past_63_bits flops=0 {{.*}} unknown=1
// CHECK-NEXT: linalg.matmul x1 flops=null int=0 trans=0 read=35184372088832 {{.*}} the count does not fit 63 bits
!huge = memref<2097152x2097152xf32>
func.func @past_63_bits(%a: !huge, %c: !huge) {
  linalg.matmul ins(%a, %a : !huge, !huge) outs(%c : !huge)
  return
}

// Each op fits, and their sum does not.
// CHECK: @total_past_63_bits flops=null {{.*}} unknown=0
!wide = memref<1048576x2097152xf32>
func.func @total_past_63_bits(%a: !wide, %b: !huge, %c: !wide) {
  linalg.mul ins(%a, %a : !wide, !wide) outs(%c : !wide)
  %v = memref.alloc() : memref<1048576x1048576xf32>
  linalg.matmul ins(%v, %a : memref<1048576x1048576xf32>, !wide) outs(%c : !wide)
  linalg.matmul ins(%v, %a : memref<1048576x1048576xf32>, !wide) outs(%c : !wide)
  return
}

// CHECK: @unknown_is_not_zero flops=4 {{.*}} unknown=2
// CHECK-NEXT: tosa.sigmoid x1 flops=null {{.*}} no model for tosa.sigmoid
// CHECK-NEXT: func.call x1 flops=null {{.*}} @external is external
func.func private @external(tensor<4xf32>) -> tensor<4xf32>
func.func @unknown_is_not_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.sigmoid %x : (tensor<4xf32>) -> tensor<4xf32>
  %1 = call @external(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = arith.negf %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK: @loop_multiplies flops=512
// CHECK-NEXT: linalg.matmul x4 flops=128
func.func @loop_multiplies(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  scf.for %i = %c0 to %c10 step %c3 {
    linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  }
  return
}

// CHECK: @dynamic_is_kept {{.*}} unknown=1
// CHECK-NEXT: linalg.matmul x1 flops=null {{.*}} [flops: 64*arg0.dim0]
func.func @dynamic_is_kept(%a: memref<?x8xf32>, %b: memref<8x4xf32>, %c: memref<?x4xf32>) {
  linalg.matmul ins(%a, %b : memref<?x8xf32>, memref<8x4xf32>) outs(%c : memref<?x4xf32>)
  return
}

// 128 bytes of the table and 16 of indices; then all of a table of one row.
// CHECK: @gather
// CHECK-NEXT: linalg.generic x1 flops=0 int=0 trans=0 read=144 written=128
// CHECK-NEXT: linalg.generic x1 flops=0 int=0 trans=0 read=80 written=128
#gather = {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
           iterator_types = ["parallel", "parallel"]}
func.func @gather(%table: tensor<1000x16xf32>, %small: tensor<1x16xf32>, %rows: tensor<2xi64>, %o: tensor<2x16xf32>) {
  %0 = linalg.generic #gather ins(%rows : tensor<2xi64>) outs(%o : tensor<2x16xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%i, %j] : tensor<1000x16xf32>
    linalg.yield %v : f32
  } -> tensor<2x16xf32>
  %1 = linalg.generic #gather ins(%rows : tensor<2xi64>) outs(%o : tensor<2x16xf32>) {
  ^bb0(%row: i64, %out: f32):
    %i = arith.index_cast %row : i64 to index
    %j = linalg.index 1 : index
    %v = tensor.extract %small[%i, %j] : tensor<1x16xf32>
    linalg.yield %v : f32
  } -> tensor<2x16xf32>
  return
}
