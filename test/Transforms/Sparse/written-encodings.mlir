// Encodings that the user wrote are kept.

// RUN: ridge-opt %s --ridge-select-encodings=target=avx2-server --mlir-print-local-scope \
// RUN:   --remarks-filter=ridge.* 2> %t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: ridge-run %s --pipeline=ridge-select-encodings --time=false --print \
// RUN:   | FileCheck %s --check-prefix=RESULT

#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#CSC = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
!x = tensor<5000xf32>

// CHECK-LABEL: @poor_choice
// CHECK: sparse_tensor.assemble {{.*}} (d1 : dense, d0 : compressed)
// CHECK-NOT: {{sparse_tensor.convert|dealloc_tensor}}
// CHECK: return
// REMARK: Function=poor_choice {{.*}}kept CSC
// REMARK: Function=poor_choice {{.*}}recommend {{.*}} against CSC
func.func @poor_choice(%x: !x) -> !x {
  %c = arith.constant sparse<[[0, 1], [4999, 7]], [1.0, 2.0]> : tensor<5000x5000xf32>
  %a = sparse_tensor.convert %c : tensor<5000x5000xf32> to tensor<5000x5000xf32, #CSC>
  %y = linalg.matvec ins(%a, %x : tensor<5000x5000xf32, #CSC>, !x) outs(%x : !x) -> !x
  bufferization.dealloc_tensor %a : tensor<5000x5000xf32, #CSC>
  return %y : !x
}

// REMARK: Function=opposite_orders {{.*}}an operand is sorted on every run
// RESULT-LABEL: @opposite_orders
// RESULT: {{\[\[?}}2, 4{{\]?}}, {{\[?}}0, 6]
func.func @opposite_orders() -> tensor<2x2xf32> {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : tensor<2x2xf32>
  %a = sparse_tensor.convert %c : tensor<2x2xf32> to tensor<2x2xf32, #CSR>
  %b = sparse_tensor.convert %c : tensor<2x2xf32> to tensor<2x2xf32, #CSC>
  %empty = tensor.empty() : tensor<2x2xf32>
  %sum = linalg.add ins(%a, %b : tensor<2x2xf32, #CSR>, tensor<2x2xf32, #CSC>)
      outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
}

// Upstream alone would add this product to uninitialized memory.
// RESULT-LABEL: @product_converted_to_dense
// RESULT: {{\[\[?}}1, 8{{\]?}}, {{\[?}}0, 9]
func.func @product_converted_to_dense() -> tensor<2x2xf32> {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : tensor<2x2xf32>
  %a = sparse_tensor.convert %c : tensor<2x2xf32> to tensor<2x2xf32, #CSR>
  %empty = tensor.empty() : tensor<2x2xf32, #CSR>
  %p = linalg.matmul ins(%a, %a : tensor<2x2xf32, #CSR>, tensor<2x2xf32, #CSR>)
      outs(%empty : tensor<2x2xf32, #CSR>) -> tensor<2x2xf32, #CSR>
  %dense = sparse_tensor.convert %p : tensor<2x2xf32, #CSR> to tensor<2x2xf32>
  return %dense : tensor<2x2xf32>
}
