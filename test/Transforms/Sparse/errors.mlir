// RUN: ridge-opt %s --ridge-select-encodings --split-input-file --verify-diagnostics

// expected-error @below {{bad ridge.sparsity on argument 0 of @f: the density must be a number from 0 to 1}}
func.func @f(%a: tensor<4xf32> {ridge.sparsity = {density = 1.5}},
// expected-error @below {{argument 1 of @f: expected either}}
             %b: tensor<4xf32> {ridge.sparsity = {densty = 0.5}},
// expected-error @below {{argument 2 of @f: the argument is not a tensor}}
             %c: f32 {ridge.sparsity = {density = 0.5}},
// expected-error @below {{argument 3 of @f: cannot read 'missing.mtx'}}
             %d: tensor<4xf32> {ridge.sparsity = {file = "missing.mtx"}}) {
  return
}

// -----

#CSR = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!A = tensor<8x8xf32, #CSR>
!x = tensor<8xf32>

func.func @f(%a: !A, %x: !x) {
  // expected-error @below {{bad ridge.sparse on linalg.matvec: expected a dictionary whose 'kernel' is}}
  %0 = linalg.matvec {ridge.sparse = {kernel = "fast"}} ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  // expected-error @below {{'lanes' must be a whole number from 1 to 256}}
  %1 = linalg.matvec {ridge.sparse = {kernel = "blocks", lanes = -1}} ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  // expected-error @below {{unknown field 'lane'}}
  %2 = linalg.matvec {ridge.sparse = {kernel = "blocks", lane = 4}} ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  // expected-error @below {{the slices kernel cannot run this op with these encodings}}
  %3 = linalg.matvec {ridge.sparse = {kernel = "slices"}} ins(%a, %x : !A, !x) outs(%x : !x) -> !x
  return
}
