// A sparse product is a kernel of the plan, with an epilogue, a storage and a demand.
// RUN: %python %S/Inputs/check_plan.py %s avx2-server 1 | FileCheck %s --check-prefix=PLAN
// RUN: ridge-opt %s --ridge-optimize='target=avx2-server print-choices=true' 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOG < %t
// RUN: ridge-run %s --time=false
// PLAN: 6 kernels, 0 quantized, 2 fused ops, 4 encodings

!v = tensor<1024xf32>
!w = tensor<1024x1024xf32>
// CHECK-LABEL: @fused
// CHECK-NOT: call
// CHECK: call @ridge_sparse_
// CHECK-NEXT: return
// LOG: linalg.matvec at
// LOG: fuses linalg.exp
// LOG: operand 0 {{.*}}, sparse {{D?CSR}}, reuse distance
// LOG: schedule sparse {{slices|blocks}}
// LOG-NEXT: loops 1 thread(s); slots:
func.func @fused(%x: !v) -> !v {
  %w = arith.constant sparse<[[0, 1], [500, 7]], [2.0, 3.0]> : !w
  %zeros = arith.constant dense<0.0> : !v
  %y = linalg.matvec ins(%w, %x : !w, !v) outs(%zeros : !v) -> !v
  %r = linalg.exp ins(%y : !v) outs(%y : !v) -> !v
  return %r : !v
}

// With nothing to fuse, the op is left for the lowering, or for the stock sparsifier.
// CHECK-LABEL: @alone
// CHECK: linalg.matvec {ridge.sparse =
func.func @alone(%x: !v) -> !v {
  %w = arith.constant sparse<[[3, 1], [600, 9]], [2.0, 3.0]> : !w
  %y = linalg.matvec ins(%w, %x : !w, !v) outs(%x : !v) -> !v
  return %y : !v
}

// Upstream's loops take no epilogue, and no report says that they do.
// CHECK-LABEL: @upstream
// CHECK: linalg.matvec {ridge.sparse = {kernel = "scalar"}}
// CHECK: call @ridge_exp
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!csr = tensor<1024x1024xf32, #csr>
func.func @upstream(%x: !v) -> !v {
  %w = arith.constant sparse<[[0, 1], [500, 7]], [2.0, 3.0]> : !w
  %a = sparse_tensor.convert %w : !w to !csr
  %y = linalg.matvec {ridge.sparse = {kernel = "scalar"}} ins(%a, %x : !csr, !v) outs(%x : !v) -> !v
  %r = linalg.exp ins(%y : !v) outs(%y : !v) -> !v
  return %r : !v
}

// Its vectors run along the product's rows, so a transpose is a kernel of its own.
// CHECK-LABEL: @transposed
// CHECK: call @ridge_sparse_tiles
// CHECK: call @ridge_transpose
!m = tensor<1024x16xf32>
!t = tensor<16x1024xf32>
func.func @transposed(%x: !m, %t: !t) -> !t {
  %w = arith.constant sparse<[[0, 1], [500, 7]], [2.0, 3.0]> : !w
  %a = sparse_tensor.convert %w : !w to !csr
  %y = linalg.matmul {ridge.sparse = {kernel = "tiles", lanes = 8, columns = 16}} ins(%a, %x : !csr, !m) outs(%x : !m) -> !m
  %z = linalg.tanh ins(%y : !m) outs(%y : !m) -> !m
  %r = linalg.transpose ins(%z : !m) outs(%t : !t) permutation = [1, 0]
  return %r : !t
}
