// RUN: ridge-opt %s --ridge-clean-up | FileCheck %s
// RUN: ridge-run %s --dynamic-size=6 --time=false --strict-fp | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %s --function=broadcast --input=1 --input=5 --time=false --strict-fp
// RAN-COUNT-4: check passed, identical

// CHECK-LABEL: @heads
// CHECK-NOT: cf.assert
// CHECK: %[[FLAT:.*]] = tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]]
// CHECK: tensor.expand_shape %[[FLAT]] {{\[\[}}0], [1, 2]]
func.func @heads(%x: tensor<?x4x6xf32>) -> tensor<?x3x8xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %eight = arith.constant 8 : i64
  %row = arith.constant 24 : i64
  %dim = tensor.dim %x, %c0 : tensor<?x4x6xf32>
  %n = arith.index_cast %dim : index to i64
  %fits = arith.cmpi sge, %n, %zero : i64
  cf.assert %fits, "negative size"
  %all = arith.muli %n, %row : i64
  %inferred = arith.divsi %all, %row : i64
  %shape = tensor.from_elements %inferred, %three, %eight : tensor<3xi64>
  %0 = tensor.reshape %x(%shape) : (tensor<?x4x6xf32>, tensor<3xi64>) -> tensor<?x3x8xf32>
  return %0 : tensor<?x3x8xf32>
}

// The sizes change places, so no axis of the result is one of the source.
// CHECK-LABEL: @swapped
// CHECK: tensor.collapse_shape %arg0 {{\[\[}}0, 1]]
func.func @swapped(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %shape = tensor.from_elements %columns, %rows : tensor<2xindex>
  %0 = tensor.reshape %x(%shape) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

#same = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}

// Nothing says that the sizes are equal, so this may really broadcast.
// CHECK-LABEL: @broadcast
// CHECK: tensor.extract
func.func @broadcast(%x: tensor<?xf32>, %like: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = linalg.generic #same outs(%like : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %one = arith.cmpi eq, %n, %c1 : index
    %at = arith.select %one, %c0, %i : index
    %element = tensor.extract %x[%at] : tensor<?xf32>
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @asserted
// CHECK: cf.assert %{{.*}}, "first"
// CHECK-NOT: {{cf.assert|tensor.extract}}
// CHECK: linalg.generic {{.*}} ins(%arg0
func.func @asserted(%x: tensor<?xf32>, %like: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = tensor.dim %like, %c0 : tensor<?xf32>
  %equal = arith.cmpi eq, %n, %m : index
  cf.assert %equal, "first"
  %again = arith.cmpi eq, %m, %n : index
  cf.assert %again, "second"
  %0 = linalg.generic #same outs(%like : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %one = arith.cmpi eq, %n, %c1 : index
    %at = arith.select %one, %c0, %i : index
    %element = tensor.extract %x[%at] : tensor<?xf32>
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The sizes of a pad and of a concatenation are sums, and only the assert says
// that they are equal.
// CHECK-LABEL: @sums
// CHECK-NOT: = tensor.reshape
// CHECK: tensor.collapse_shape %{{.*}} {{\[\[}}0], [1, 2]]
func.func private @sums(%x: tensor<?x2x3xf32>, %y: tensor<?xf32>) -> tensor<?x6xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[1, 0, 0] high[1, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<?x2x3xf32> to tensor<?x2x3xf32>
  %twice = tensor.concat dim(0) %y, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %n = tensor.dim %padded, %c0 : tensor<?x2x3xf32>
  %m = tensor.dim %twice, %c0 : tensor<?xf32>
  %equal = arith.cmpi eq, %n, %m : index
  cf.assert %equal, "sums"
  %shape = tensor.from_elements %m, %c6 : tensor<2xindex>
  %0 = tensor.reshape %padded(%shape) : (tensor<?x2x3xf32>, tensor<2xindex>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}

// CHECK-LABEL: @multiple
// CHECK-NOT: = tensor.reshape
// CHECK: tensor.expand_shape %arg1 {{\[\[}}0, 1]]
func.func private @multiple(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  %all = arith.muli %n, %c4 : index
  %equal = arith.cmpi eq, %m, %all : index
  cf.assert %equal, "multiple"
  %shape = tensor.from_elements %n, %c4 : tensor<2xindex>
  %0 = tensor.reshape %y(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
