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
