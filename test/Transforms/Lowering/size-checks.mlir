// Sizes that contradict each other end in a message, and those that agree run.
// RUN: %python %S/Inputs/contradictions.py %s %t.mlir

// -----
// GOOD: 0 0
// BAD: 4096 3 => add needs dimension 0 of operand 1 to equal dimension 0 of operand 0 (3 != 4096)
// BAD: 3 4096 => (4096 != 3)
func.func @elementwise(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// BAD: 9 8 => arith.addf needs dimension 0 of operand 1 to equal dimension 0 of operand 0 (8 != 9)
func.func @arith(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.addf %a, %b : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// The second op is fused into the first.
// GOOD: 5x7 7x16 5x16 5x16
// BAD: 5x7 6x16 5x16 5x16 => matmul needs dimension 0 of operand 1 to equal dimension 1 of operand 0 (6 != 7)
// BAD: 5x7 7x16 5x16 5x15 => mul needs dimension 1 of operand 1 to equal dimension 1 of operand 0 (15 != 16)
!t = tensor<?x?xf32>
func.func @fused(%a: !t, %b: tensor<?x16xf32>, %c: !t, %d: !t) -> !t {
  %p = linalg.matmul ins(%a, %b : !t, tensor<?x16xf32>) outs(%c : !t) -> !t
  %r = linalg.mul ins(%p, %d : !t, !t) outs(%c : !t) -> !t
  return %r : !t
}

// -----
// GOOD: 1x9x2 3x2x4 1x4x4
// GOOD: 1x0x2 3x2x4 1x0x4
// BAD: 1x8x2 3x2x4 1x4x4 => to fit in dimension 1 of operand 0 (9 is not in [0, 8])
func.func @window(%x: tensor<1x?x2xf32>, %w: tensor<?x2x4xf32>, %y: tensor<1x?x4xf32>) -> tensor<1x?x4xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<1x?x2xf32>, tensor<?x2x4xf32>) outs(%y : tensor<1x?x4xf32>) -> tensor<1x?x4xf32>
  return %r : tensor<1x?x4xf32>
}

// -----
// GOOD: 10 4 3 10
// BAD: 10 4 3 11 => its least index into dimension 0 of operand 0 not to be negative (-1 < 0)
// BAD: 10 3 3 10 => dimension 0 of operand 1 (4 is not in [0, 3])
// BAD: 10 4 2 10 => dimension 0 of operand 2 (3 is not in [0, 2])
!t = tensor<?xf32>
func.func @formulas(%a: !t, %b: !t, %c: !t, %y: !t) -> !t {
  %r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (9 - i)>,
      affine_map<(i) -> (i floordiv 3)>, affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>]}
      ins(%a, %b, %c : !t, !t, !t) outs(%y : !t) {
  ^bb0(%p: f32, %q: f32, %s: f32, %out: f32):
    %0 = arith.addf %p, %q : f32
    %1 = arith.addf %0, %s : f32
    linalg.yield %1 : f32
  } -> !t
  return %r : !t
}

// -----
// GOOD: 64
// BAD: 3 => tensor.cast needs dimension 0 of its result to equal the size in its type (3 != 64)
func.func @cast(%x: tensor<?xf32>) -> tensor<64xf32> {
  %any = tensor.cast %x : tensor<?xf32> to tensor<*xf32>
  %s = tensor.cast %any : tensor<*xf32> to tensor<64xf32>
  %r = linalg.abs ins(%s : tensor<64xf32>) outs(%s : tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}

// -----
// GOOD: 12 3 6
// BAD: 12 4 6 => the product of the sizes that it is split into (12 != 16)
// BAD: 12 3 7 => that of its source (14 != 12)
func.func @reshapes(%x: tensor<?xf32>, %n: index, %m: index) -> tensor<?x2xf32> {
  %c2 = arith.constant 2 : index
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %shape = tensor.from_elements %m, %c2 : tensor<2xindex>
  %r = tensor.reshape %rows(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// -----
// GOOD: 10 4 6 6
// GOOD: 10 10 0 0
// BAD: 10 5 6 6 => the end of its slice to lie within dimension 0 of the whole (11 is not in [0, 10])
// BAD: 10 -1 6 6 => (-1 is not in [0, 10])
// BAD: 10 9223372036854775807 6 6 => the start of its slice
// BAD: 10 4 6 7 => its source to equal the size of its slice (7 != 6)
func.func @insert(%x: tensor<?xf32>, %at: index, %n: index, %part: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.insert_slice %part into %x[%at] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// GOOD: - 0 3
// GOOD: - 9 -3
// BAD: - 1 3 => (11 is not in [0, 10])
// BAD: - 8 -3 => (-1 is not in [0, 10])
func.func @steps(%x: tensor<10xf32>, %at: index, %step: index) -> tensor<4xf32> {
  %r = tensor.extract_slice %x[%at] [4] [%step] : tensor<10xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// What is asserted in a branch says nothing after it.
// BAD: 0 5 4 => copy needs dimension 0 of operand 1 to equal dimension 0 of operand 0 (4 != 5)
// BAD: 1 5 4 => memref.copy needs
func.func @buffers(%first: i1, %a: memref<?xf32>, %b: memref<?xf32>) {
  scf.if %first {
    memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  }
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// -----
// GOOD: 2x3 4x3
// BAD: 2x3 4x2 => tensor.concat needs dimension 1 of operand 1 to equal dimension 1 of operand 0 (2 != 3)
// BAD: 2x3 5x3 => the size in its type (7 != 6)
func.func @concat(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<6x?xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

// -----
// FLAGS: --quantize
// GOOD: 2x256 2x64
// BAD: 2x256 3x64 => (3 != 2)
// BAD: 2x100 2x64 => (100 != 256)
func.func @quantized(%x: tensor<?x?xf32>, %y: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %w = arith.constant dense<0.5> : tensor<256x64xf32>
  %r = linalg.matmul {ridge.precision = "int8"} ins(%x, %w : tensor<?x?xf32>, tensor<256x64xf32>)
      outs(%y : tensor<?x64xf32>) -> tensor<?x64xf32>
  return %r : tensor<?x64xf32>
}

// -----
// GOOD: 512x16 512x16 --dynamic-size=16
// BAD: 100x16 512x16 --dynamic-size=16 => (100 != 512)
// BAD: 512x16 512x32 --dynamic-size=16 => (32 != 16)
func.func @sparse(%x: tensor<?x?xf32>, %y: tensor<512x?xf32>) -> tensor<512x?xf32> {
  %w = arith.constant sparse<[[0, 1], [511, 511]], [2.0, 3.0]> : tensor<512x512xf32>
  %r = linalg.matmul ins(%w, %x : tensor<512x512xf32>, tensor<?x?xf32>)
      outs(%y : tensor<512x?xf32>) -> tensor<512x?xf32>
  return %r : tensor<512x?xf32>
}

// -----
// BAD: 8x8 7 8 => (7 != 8)
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
func.func @encoded(%a: tensor<?x?xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = sparse_tensor.convert %a : tensor<?x?xf32> to tensor<?x?xf32, #csr>
  %r = linalg.matvec ins(%s, %x : tensor<?x?xf32, #csr>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----
// GOOD: - 64
// BAD: - 60 => tensor.parallel_insert_slice needs the end of its slice to lie within dimension 0 of the whole (64 is not in [0, 60])
func.func @in_parallel(%x: tensor<8xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = scf.forall (%i) in (8) shared_outs(%all = %y) -> tensor<?xf32> {
    %at = affine.apply affine_map<(i) -> (i * 8)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %all[%at] [8] [1] : tensor<8xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// -----
// GOOD: 8x3 2x3x4
// BAD: 8x3 3x3x4 => the number of tiles (3 != 2)
// BAD: 7x3 2x3x4 => whole tiles (7 != 4)
func.func @pack(%x: tensor<?x3xf32>, %y: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %y : tensor<?x3xf32> -> tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}

// -----
// GOOD: 12 4 3
// BAD: 12 10 3 => memref.subview needs the end of its slice
// BAD: 12 4 2 => memref.cast needs dimension 0 of its result to equal the size in its type (2 != 3)
func.func @views(%x: memref<?xf32>, %at: index, %n: index) {
  %one = arith.constant 1.0 : f32
  %part = memref.subview %x[%at] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %three = memref.cast %part : memref<?xf32, strided<[1], offset: ?>> to memref<3xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%three : memref<3xf32, strided<[1], offset: ?>>)
  return
}
