// A call for each entry would return, and so copy, the result's whole arrays.
// RUN: ridge-opt %s --ridge-lower-to-llvm | FileCheck %s --implicit-check-not=_insert_
// CHECK: llvm.func @sum

!csr = tensor<64x64xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
func.func @sum(%a: !csr, %b: !csr) -> !csr {
  %empty = tensor.empty() : !csr
  %0 = linalg.add ins(%a, %b : !csr, !csr) outs(%empty : !csr) -> !csr
  return %0 : !csr
}
