// The compiler's own op between two of Ridge's kernels. On ones, %h is 64 everywhere, so each row
// of %sums is 64, 128, ..., and each output is (64 * (1 + ... + 512) - 512 * 64) / 8 = 1,046,528.
!x = tensor<1x100x256xf32>
!h = tensor<1x100x512xf32>
!y = tensor<1x100x8xf32>
!zero = tensor<1xf32>
func.func @main(%x: !x) -> !y {
  %up = "tosa.const"() <{values = dense<0.25> : tensor<1x256x512xf32>}> : () -> tensor<1x256x512xf32>
  %down = "tosa.const"() <{values = dense<0.125> : tensor<1x512x8xf32>}> : () -> tensor<1x512x8xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : !zero}> : () -> !zero
  %h = tosa.matmul %x, %up, %zero, %zero : (!x, tensor<1x256x512xf32>, !zero, !zero) -> !h
  %sums = "tiny.cumsum"(%h) : (!h) -> !h
  // %h is read again, so the sums must not overwrite it.
  %before = tosa.sub %sums, %h : (!h, !h) -> !h
  %y = tosa.matmul %before, %down, %zero, %zero : (!h, tensor<1x512x8xf32>, !zero, !zero) -> !y
  return %y : !y
}
