// Dynamic sizes are resolved, named or supplied, and never assumed.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s --check-prefixes=CHECK,OPEN
// RUN: ridge-opt %s --ridge-roofline="%json dynamic-size=10" -o /dev/null | %rows | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: ridge-opt %s --ridge-roofline="%json dynamic-size=10,open.arg2.dim0=3,open.arg1.dim1=5" -o /dev/null \
// RUN:   | %rows | FileCheck %s --check-prefixes=CHECK,NAMED
// RUN: ridge-opt %s --ridge-roofline="target=onnx dynamic-size=10" -o /dev/null 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: not ridge-opt %s --ridge-cost="dynamic-size=open.arg0.dim0=2,open.arg2.dim0=3" 2>&1 | FileCheck %s --check-prefix=CONFLICT
// CONFLICT: dynamic-size sets open.arg2.dim0 to 3, but in @open it must equal another size, which is 2

!d = tensor<?x?xf32>

// OPEN: @open flops=0 {{.*}} [flops: 2*arg0.dim0*arg0.dim1*arg1.dim1] {{.*}} unknown=1
// ALL: @open flops=2000 {{.*}} unknown=0
// NAMED: @open flops=300 {{.*}} unknown=0
// TEXT: arg0.dim0 = 10 is dimension 0 of argument 0
func.func @open(%a: !d, %b: !d, %c: !d) -> !d {
  %r = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  return %r : !d
}

// CHECK: @casts flops=192 {{.*}} unknown=0
func.func @casts(%a: tensor<3x8xf32>, %b: tensor<8x4xf32>, %c: !d) -> !d {
  %0 = tensor.cast %a : tensor<3x8xf32> to !d
  %1 = tensor.cast %b : tensor<8x4xf32> to !d
  %r = linalg.matmul ins(%0, %1 : !d, !d) outs(%c : !d) -> !d
  return %r : !d
}

// CHECK: @caller flops=192 {{.*}} unknown=0
func.func @caller(%a: tensor<3x8xf32>, %b: tensor<8x4xf32>, %c: tensor<3x4xf32>) -> !d {
  %0 = tensor.cast %a : tensor<3x8xf32> to !d
  %1 = tensor.cast %b : tensor<8x4xf32> to !d
  %2 = tensor.cast %c : tensor<3x4xf32> to !d
  %r = call @open(%0, %1, %2) : (!d, !d, !d) -> !d
  return %r : !d
}

// OPEN: @derived flops=0 {{.*}} [flops: 8*arg0.dim0 + 16]
// ALL: @derived flops=96
func.func @derived(%x: tensor<?x4xf32>, %zero: f32) -> tensor<?xf32> {
  %p = tensor.pad %x low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  %c = tensor.concat dim(0) %p, %p : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %flat = tensor.collapse_shape %c [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %r = arith.negf %flat : tensor<?xf32>
  return %r : tensor<?xf32>
}

// A window over a dynamic image reads its halo.
// OPEN: @window {{.*}} [bytes_read: 8*arg2.dim0 + 20]
func.func @window(%x: memref<?xf32>, %w: memref<3xf32>, %o: memref<?xf32>) {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xf32>) outs(%o : memref<?xf32>)
  return
}

// Only value bounds know the result of tensor.rank.
// CHECK: @value_bounds flops=2 {{.*}} unknown=0
func.func @value_bounds(%x: !d) -> tensor<?xf32> {
  %n = tensor.rank %x : !d
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = arith.negf %e : tensor<?xf32>
  return %r : tensor<?xf32>
}

// OPEN: @computed flops=0 {{.*}} [flops: size0] {{.*}} unknown=1
// ALL: @computed flops=10
func.func @computed(%sizes: tensor<index>) -> tensor<?xf32> {
  %n = tensor.extract %sizes[] : tensor<index>
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = arith.negf %e : tensor<?xf32>
  return %r : tensor<?xf32>
}
