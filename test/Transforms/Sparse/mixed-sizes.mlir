// A loop has the static size of a sparse operand, even if the first operand
// leaves that size dynamic.

// DEFINE: %{run} = ridge-run %s --time=false --check=false --print
// RUN: %{run} --function=wide | FileCheck %s --check-prefix=WIDE
// RUN: %{run} --function=one_block | FileCheck %s --check-prefix=BLOCK
// RUN: ridge-opt %s --ridge-select-encodings=target=avx2-server | FileCheck %s

// Its coordinates need more than the 16 bits of an assumed size.
// CHECK: crdWidth = 32
// WIDE: result [5, 7]
!w = tensor<70000x2xf32>
func.func private @times_wide(%x: tensor<?xf32>) -> tensor<2xf32> {
  %w = arith.constant sparse<[[1, 0], [69998, 0], [69999, 1]], [2.0, 3.0, 7.0]> : !w
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.vecmat ins(%x, %w : tensor<?xf32>, !w) outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

func.func @wide() -> tensor<2xf32> {
  %ones = arith.constant dense<1.0> : tensor<70000xf32>
  %x = tensor.cast %ones : tensor<70000xf32> to tensor<?xf32>
  %y = call @times_wide(%x) : (tensor<?xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// Upstream cannot split a loop into a single block.
// BLOCK: result [1, 0, 0, 6]
!blocks = tensor<2x4xf32, #sparse_tensor.encoding<{map = (i, j) ->
  (i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense)}>>
!row = tensor<1x4xf32>
func.func private @times_blocks(%x: tensor<1x?xf32>) -> !row {
  %w = arith.constant dense<[[1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 0.0, 3.0]]> : !blocks
  %zeros = arith.constant dense<0.0> : !row
  %y = linalg.matmul ins(%x, %w : tensor<1x?xf32>, !blocks) outs(%zeros : !row) -> !row
  return %y : !row
}

func.func @one_block() -> !row {
  %known = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %x = tensor.cast %known : tensor<1x2xf32> to tensor<1x?xf32>
  %y = call @times_blocks(%x) : (tensor<1x?xf32>) -> !row
  return %y : !row
}
