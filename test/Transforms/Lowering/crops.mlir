// Negative padding crops.
// RUN: ridge-run %s --print --guard --time=false | FileCheck %s
// RUN: ridge-opt %s --ridge-cost | FileCheck %s --check-prefix=COST

// CHECK-LABEL: @static
// CHECK-NEXT: [3, 4, 5, 0]
// Three elements are read and four are written.
// COST: tensor.pad
// COST: ridge.cost = {{.*}}bytes_read = 12 {{.*}}bytes_written = 16
func.func @static() -> tensor<4xi32> {
  %x = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = arith.constant 0 : i32
  %r = tensor.pad %x low[-2] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<5xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

// The border sees the indices of the result.
// CHECK-LABEL: @all_cropped
// CHECK-NEXT: [0, 1]
func.func @all_cropped() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %r = tensor.pad %x low[-7] high[4] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i32
    tensor.yield %v : i32
  } : tensor<5xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

// A crop between two ops that would otherwise take in the pad.
// CHECK-LABEL: @between_kernels
// CHECK-NEXT: [0, 0, 16, 36]
func.func @between_kernels() -> tensor<2x2xi32> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %sum = linalg.add ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %p = tensor.pad %sum low[1, -1] high[-1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<2x3xi32> to tensor<2x2xi32>
  %r = linalg.mul ins(%p, %p : tensor<2x2xi32>, tensor<2x2xi32>) outs(%p : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func private @pad(%low: index, %high: index) -> tensor<?xi32> {
  %x = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %zero = arith.constant 0 : i32
  %r = tensor.pad %x low[%low] high[%high] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<5xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: @dynamic
// CHECK-NEXT: [0, 0, 1, 2]
// CHECK-NEXT: [4, 5, 0, 0]
// CHECK-NEXT: [0, 0]
// CHECK-NEXT: [0, 0]
// CHECK-NEXT: [0, 0, 1, 2, 3, 4, 5, 0, 0]
// CHECK-NEXT: []
!r = tensor<?xi32>
func.func @dynamic() -> (!r, !r, !r, !r, !r, !r) {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %minus_three = arith.constant -3 : index
  %minus_seven = arith.constant -7 : index
  %0 = call @pad(%two, %minus_three) : (index, index) -> !r
  %1 = call @pad(%minus_three, %two) : (index, index) -> !r
  %2 = call @pad(%four, %minus_seven) : (index, index) -> !r
  %3 = call @pad(%minus_seven, %four) : (index, index) -> !r
  %4 = call @pad(%two, %two) : (index, index) -> !r
  %5 = call @pad(%two, %minus_seven) : (index, index) -> !r
  return %0, %1, %2, %3, %4, %5 : !r, !r, !r, !r, !r, !r
}

// Upstream's folder takes a pad that keeps the shape for one that does nothing.
// CHECK-LABEL: @shift
// CHECK-NEXT: [2, 3, 0]
// CHECK-NEXT: [0, 1, 2]
func.func @shift() -> (tensor<3xi32>, tensor<3xi32>) {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : index
  %left = tensor.pad %x low[-1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<3xi32> to tensor<3xi32>
  %right = tensor.pad %x low[%one] high[-1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<3xi32> to tensor<3xi32>
  return %left, %right : tensor<3xi32>, tensor<3xi32>
}

// What was cropped does not come back. The TOSA op brings in the canonicalizer.
// CHECK-LABEL: @crop_then_pad
// CHECK-NEXT: [0, 0, 2, 3]
func.func @crop_then_pad() -> tensor<4xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %zero = arith.constant 0 : i32
  %cropped = tensor.pad %x low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<3xi32> to tensor<2xi32>
  %padded = tensor.pad %cropped low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<2xi32> to tensor<4xi32>
  %r = tosa.abs %padded : (tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @encoded
// CHECK-NEXT: [0, 3, 7, 7]
#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @encoded() -> tensor<4xi32> {
  %dense = arith.constant dense<[1, 0, 3]> : tensor<3xi32>
  %x = sparse_tensor.convert %dense : tensor<3xi32> to tensor<3xi32, #list>
  %seven = arith.constant 7 : i32
  %padded = tensor.pad %x low[-1] high[2] {
  ^bb0(%i: index):
    tensor.yield %seven : i32
  } : tensor<3xi32, #list> to tensor<4xi32, #list>
  %r = sparse_tensor.convert %padded : tensor<4xi32, #list> to tensor<4xi32>
  return %r : tensor<4xi32>
}
