// A sparse operand counts what is stored, and its op the work that is done.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s
// RUN: ridge-opt %s --ridge-roofline=target=avx2-server -o /dev/null 2>&1 | FileCheck %s --check-prefix=TEXT

#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32}>
!a = tensor<4x8xf32, #CSR>

// 12 bytes of values, 20 of positions, 12 of coordinates and 12 of x.
// CHECK: @stored flops=6 int=0 trans=0 read=56 written=16 unknown=0
// TEXT: sparse: CSR
func.func @stored(%x: tensor<8xf32>) -> tensor<4xf32> {
  %positions = arith.constant dense<[0, 1, 1, 2, 3]> : tensor<5xi32>
  %coordinates = arith.constant dense<[0, 5, 7]> : tensor<3xi32>
  %values = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %a = sparse_tensor.assemble (%positions, %coordinates), %values : (tensor<5xi32>, tensor<3xi32>), tensor<3xf32> to !a
  %zero = arith.constant dense<0.0> : tensor<4xf32>
  %y = linalg.matvec ins(%a, %x : !a, tensor<8xf32>) outs(%zero : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK: @declared flops=16 {{.*}} unknown=0
func.func @declared(%a: !a {ridge.sparsity = {density = 0.25}}, %x: tensor<8xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.matvec ins(%a, %x : !a, tensor<8xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK: @undeclared flops=0 {{.*}} unknown=1
// CHECK-NEXT: the number of nonzeros is not known
func.func @undeclared(%a: !a, %x: tensor<8xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %y = linalg.matvec ins(%a, %x : !a, tensor<8xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
