// Computes one row of a 16 MB cache. With ridge-lower-to-llvm{in-place=true}, the
// kernel writes the row where it belongs, and the function returns nothing.
!cache = tensor<4096x1024xf32>
!row = tensor<1024xf32>
func.func @append(%cache: !cache {bufferization.writable = true}, %x: !row, %at: index) -> !cache {
  %row = linalg.tanh ins(%x : !row) outs(%x : !row) -> !row
  %new = tensor.insert_slice %row into %cache[%at, 0] [1, 1024] [1, 1] : !row into !cache
  return %new : !cache
}
