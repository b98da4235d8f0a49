// What does not fit an encoding is an error when the code runs. What just fits
// gives the right value.

// DEFINE: %{run} = ridge-run %s --time=false --check=false --print

// RUN: %{run} --function=converted --input=85 | FileCheck %s --check-prefix=FITS
// RUN: not %{run} --function=converted --input=86 2>&1 | FileCheck %s --check-prefix=POSITIONS
// RUN: %{run} --function=computed --input=85 | FileCheck %s --check-prefix=FITS
// RUN: not %{run} --function=computed --input=86 2>&1 | FileCheck %s --check-prefix=POSITIONS
// FITS: result [85, 85, 85]
// POSITIONS: posWidth = 8 cannot count the entries of a sparse tensor, which has more than 255

// RUN: %{run} --function=coordinates --input=256 | FileCheck %s --check-prefix=WIDEST
// RUN: not %{run} --function=coordinates --input=257 2>&1 | FileCheck %s --check-prefix=COORDINATES
// RUN: %{run} --function=sorted --input=256 | FileCheck %s --check-prefix=WIDEST
// WIDEST: result [256, 256, 256]
// COORDINATES: crdWidth = 8 cannot hold the coordinates of dimension 1

// RUN: %{run} --function=sorted --input=300 | FileCheck %s --check-prefix=SORTED
// SORTED: result [300, 300, 300]

// RUN: %{run} --function=blocks --input=256 | FileCheck %s --check-prefix=WIDEST
// RUN: not %{run} --function=blocks --input=5 2>&1 | FileCheck %s --check-prefix=BLOCKS
// BLOCKS: blocks of 2 do not divide dimension 1

!dense = tensor<3x?xi32>
!y = tensor<3xi32>
!wide = tensor<3x?xi32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
!few = tensor<3x?xi32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), posWidth = 8}>>
!short = tensor<3x?xi32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), crdWidth = 8}>>
!columns = tensor<3x?xi32, #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed), crdWidth = 8}>>
!blocks = tensor<3x?xi32, #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j floordiv 2 : compressed, j mod 2 : dense)}>>

func.func private @ones(%n: index) -> !dense {
  %one = arith.constant 1 : i32
  %ones = tensor.splat %one[%n] : !dense
  return %ones : !dense
}

func.func private @row_sums(%a: !dense) -> !y {
  %zeros = arith.constant dense<0> : !y
  %sums = linalg.reduce { arith.addi } ins(%a : !dense) outs(%zeros : !y) dimensions = [1]
  return %sums : !y
}

func.func @computed(%n: index) -> !y {
  %ones = call @ones(%n) : (index) -> !dense
  %a = sparse_tensor.convert %ones : !dense to !wide
  %empty = tensor.empty(%n) : !few
  %squares = linalg.mul ins(%a, %a : !wide, !wide) outs(%empty : !few) -> !few
  %zeros = arith.constant dense<0> : !y
  %sums = linalg.reduce { arith.addi } ins(%squares : !few) outs(%zeros : !y) dimensions = [1]
  return %sums : !y
}

func.func @converted(%n: index) -> !y {
  %ones = call @ones(%n) : (index) -> !dense
  %a = sparse_tensor.convert %ones : !dense to !few
  %back = sparse_tensor.convert %a : !few to !dense
  %sums = call @row_sums(%back) : (!dense) -> !y
  return %sums : !y
}

func.func @coordinates(%n: index) -> !y {
  %ones = call @ones(%n) : (index) -> !dense
  %a = sparse_tensor.convert %ones : !dense to !short
  %back = sparse_tensor.convert %a : !short to !dense
  %sums = call @row_sums(%back) : (!dense) -> !y
  return %sums : !y
}

func.func @sorted(%n: index) -> !y {
  %ones = call @ones(%n) : (index) -> !dense
  %a = sparse_tensor.convert %ones : !dense to !columns
  %back = sparse_tensor.convert %a : !columns to !dense
  %sums = call @row_sums(%back) : (!dense) -> !y
  return %sums : !y
}

func.func @blocks(%n: index) -> !y {
  %ones = call @ones(%n) : (index) -> !dense
  %a = sparse_tensor.convert %ones : !dense to !blocks
  %back = sparse_tensor.convert %a : !blocks to !dense
  %sums = call @row_sums(%back) : (!dense) -> !y
  return %sums : !y
}
