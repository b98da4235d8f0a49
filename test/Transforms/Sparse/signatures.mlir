// RUN: ridge-opt %s --ridge-select-encodings=target=avx2-server --mlir-print-local-scope \
// RUN:   --remarks-filter=ridge.* 2> %t.remarks | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: cd %S
// RUN: ridge-opt %s --ridge-select-encodings='target=avx2-server signatures=true' -o %t.mlir
// RUN: ridge-opt %t.mlir --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,CHANGED
// RUN: ridge-opt %t.mlir --ridge-optimize --ridge-lower-to-llvm -o /dev/null
// RUN: ridge-run %s --pipeline=ridge-select-encodings --time=false --dynamic-size=19

!A = tensor<300x300xf32>
!x = tensor<300xf32>

// A declared density may be wrong, so the positions could count every element.
// KEPT-LABEL: @declared(%arg0: tensor<300x300xf32> {
// CHANGED-LABEL: @declared(%arg0: tensor<300x300xf32, {{.*}} (d0 : dense, d1 : compressed), posWidth = 32, crdWidth = 16
// REMARK: Function=declared {{.*}}recommend CSR at {{.*}} for argument 0 of @declared
// REMARK-SAME: write #sparse_tensor.encoding<{{.*}} or pass signatures=true
func.func @declared(%a: !A {ridge.sparsity = {density = 0.01}}, %x: !x) -> !x {
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// CHECK-LABEL: @declared_dense(%arg0: tensor<300x300xf32> {
func.func @declared_dense(%a: !A {ridge.sparsity = {density = 0.7}}, %x: !x) -> !x {
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// The file is found beside this one. It has three rows that are not empty.
// CHANGED-LABEL: @from_file(%arg0: tensor<300x300xf32, {{.*}} : compressed{{.*}}, d{{.}} : {{compressed|singleton}}
// CHANGED-NOT: linalg.transpose
// REMARK: Function=from_file {{.*}}about 5 nonzeros
func.func @from_file(%a: !A {ridge.sparsity = {file = "Inputs/small.mtx"}}, %x: !x) -> !x {
  %empty = tensor.empty() : !A
  %t = linalg.transpose ins(%a : !A) outs(%empty : !A) permutation = [1, 0]
  %y = linalg.matvec ins(%t, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// CHANGED-LABEL: @dynamic(%arg0: tensor<?x?xf32, {{.*}} d1 : {{compressed|singleton}}) }>>
func.func @dynamic(%a: tensor<?x?xf32> {ridge.sparsity = {density = 0.001}}, %x: tensor<?xf32>) -> tensor<?xf32> {
  %y = linalg.matvec ins(%a, %x : tensor<?x?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: @dynamic_batch
// CHECK: linalg.matmul {ridge.sparse
func.func @dynamic_batch(%x: tensor<?x300xf32>) -> tensor<?x300xf32> {
  %a = arith.constant sparse<[[0, 1], [7, 299], [8, 8]], [1.0, 2.0, 3.0]> : !A
  %y = linalg.matmul ins(%x, %a : tensor<?x300xf32>, !A) outs(%x : tensor<?x300xf32>) -> tensor<?x300xf32>
  return %y : tensor<?x300xf32>
}

// CHECK-LABEL: func.func private @apply(%arg0: tensor<300x300xf32, #sparse_tensor
func.func private @apply(%a: !A, %x: !x) -> !x {
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

// CHECK-LABEL: func.func private @square(%arg0: tensor<300x300xf32, #sparse_tensor{{.*}} -> tensor<300x300xf32, #sparse_tensor
func.func private @square(%a: !A) -> !A {
  %empty = tensor.empty() : !A
  %b = linalg.mul ins(%a, %a : !A, !A) outs(%empty : !A) -> !A
  return %b : !A
}

// CHECK-LABEL: @calls(%arg0: tensor<300xf32>) -> tensor<300xf32>
// CHECK-COUNT-2: sparse_tensor.assemble
// CHECK-NOT: sparse_tensor.convert
func.func @calls(%x: !x) -> !x {
  %a = arith.constant sparse<[[0, 1], [7, 299], [8, 8]], [1.0, 2.0, 3.0]> : !A
  %b = arith.constant sparse<[[1, 0], [299, 7]], [4.0, -5.0]> : !A
  %y = call @apply(%a, %x) : (!A, !x) -> !x
  %c = call @square(%b) : (!A) -> !A
  %z = call @apply(%c, %y) : (!A, !x) -> !x
  return %z : !x
}

// CHECK-LABEL: func.func private @hinted(%arg0: tensor<300x300xf32> {
// REMARK: Function=hinted {{.*}}stays dense{{.*}}it arrives dense
func.func private @hinted(%a: !A {ridge.sparsity = {density = 0.01}}, %x: !x) -> !x {
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}

func.func @passes_dense(%a: !A, %x: !x) -> !x {
  %y = call @hinted(%a, %x) : (!A, !x) -> !x
  return %y : !x
}

// CHECK-LABEL: @sliced(%arg0: tensor<300x300xf32> {
// REMARK: Function=sliced {{.*}}tensor.extract_slice needs it to be dense
func.func @sliced(%a: !A {ridge.sparsity = {density = 0.01}}) -> !x {
  %x = tensor.extract_slice %a[0, 0] [1, 300] [1, 1] : !A to !x
  %y = linalg.matvec ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return %y : !x
}
