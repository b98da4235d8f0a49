// RUN: ridge-opt %s --ridge-lower-to-llvm --split-input-file --verify-diagnostics -o /dev/null

!blocks = tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i floordiv 3 : compressed, i mod 3 : dense)}>>

func.func @partial_block(%x: tensor<8xf32>) -> !blocks {
  // expected-error @+1 {{blocks of 3 do not divide dimension 0, of size 8}}
  %a = sparse_tensor.convert %x : tensor<8xf32> to !blocks
  return %a : !blocks
}

// -----

!batch = tensor<4x8xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : batch, j : compressed)}>>

func.func @batch(%x: tensor<4x8xf32>) -> !batch {
  // expected-error @+1 {{cannot lower a conversion of batch levels}}
  %a = sparse_tensor.convert %x : tensor<4x8xf32> to !batch
  return %a : !batch
}

// -----

!narrow = tensor<512xi32, #sparse_tensor.encoding<{map = (i) -> (i : compressed), crdWidth = 8}>>

func.func @narrow_coordinates(%x: tensor<512xi32>) -> !narrow {
  // expected-error @+1 {{crdWidth = 8 cannot hold the coordinates of dimension 0, of size 512}}
  %a = sparse_tensor.convert %x : tensor<512xi32> to !narrow
  return %a : !narrow
}

// -----

!narrow = tensor<512xi32, #sparse_tensor.encoding<{map = (i) -> (i : compressed), crdWidth = 8}>>

func.func @narrow_result(%x: tensor<512xi32>) -> !narrow {
  %empty = tensor.empty() : !narrow
  // expected-error @+1 {{in the result of linalg.add; use a larger crdWidth}}
  %a = linalg.add ins(%x, %x : tensor<512xi32>, tensor<512xi32>) outs(%empty : !narrow) -> !narrow
  return %a : !narrow
}
