// The form of what ridge-tile-loops writes. numbers.test runs it.
// RUN: ridge-opt %s --ridge-tile-loops=target=avx2-server -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=vector. --implicit-check-not=call < %t.mlir
// RUN: mlir-opt --load-pass-plugin=%plugin %s --pass-pipeline='builtin.module(ridge-tile-loops{target=avx2-server})' | cmp - %t.mlir

// No linalg op is dynamic, or larger than a register tile.
// RUN: grep linalg.[gf] %t.mlir | not grep -E 'tensor<[^>]*(\?|[2-9][0-9]{2}|[0-9]{4})'

// A schedule is obeyed. The remainders are 4 rows, and 8 and 2 columns.
// CHECK-LABEL: func.func @written
// CHECK: tensor.empty() : tensor<4x129x16xf32>
// CHECK: scf.for {{.*}} step %c64
// CHECK: scf.for {{.*}} step %c128
// CHECK: ins({{.*}} : tensor<6x1xf32>, tensor<1x16xf32>) outs({{.*}} : tensor<6x16xf32>)
// CHECK: ins({{.*}} : tensor<6x1xf32>, tensor<1x8xf32>) outs({{.*}} : tensor<6x8xf32>)
// CHECK: ins({{.*}} : tensor<6x1xf32>, tensor<1x2xf32>) outs({{.*}} : tensor<6x2xf32>)
// CHECK: ins({{.*}} : tensor<4x1xf32>, tensor<1x16xf32>) outs({{.*}} : tensor<4x16xf32>)
// CHECK: ins({{.*}} : tensor<4x1xf32>, tensor<1x8xf32>) outs({{.*}} : tensor<4x8xf32>)
// CHECK: ins({{.*}} : tensor<4x1xf32>, tensor<1x2xf32>) outs({{.*}} : tensor<4x2xf32>)
func.func @written(%a: tensor<100x300xf32>, %b: tensor<300x250xf32>, %c: tensor<100x250xf32>) -> tensor<100x250xf32> {
  %0 = linalg.matmul {ridge.schedule = {tiles = [[0, 64, 128]], registers = [6, 16, 1], vector = 1, pack = [1]}}
    ins(%a, %b : tensor<100x300xf32>, tensor<300x250xf32>) outs(%c : tensor<100x250xf32>) -> tensor<100x250xf32>
  return %0 : tensor<100x250xf32>
}

// Weights are packed at compile time, and the tanh is applied to the sums.
// CHECK-LABEL: func.func @fused
// CHECK: arith.constant dense<5.000000e-01> : tensor<{{[0-9]+}}x200x{{[0-9]+}}xf32>
// CHECK: scf.for
// CHECK: %[[SUMS:.*]] = scf.for {{.*}} step %c1{{(_[0-9]+)?}} iter_args
// CHECK: linalg.generic {{.*}} ins(%[[SUMS]] :
// CHECK: math.tanh
func.func @fused(%x: tensor<?x200xf32>, %c: tensor<?x192xf32>) -> tensor<?x192xf32> {
  %w = arith.constant dense<0.5> : tensor<200x192xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<?x200xf32>, tensor<200x192xf32>) outs(%c : tensor<?x192xf32>) -> tensor<?x192xf32>
  %1 = linalg.tanh ins(%0 : tensor<?x192xf32>) outs(%0 : tensor<?x192xf32>) -> tensor<?x192xf32>
  return %1 : tensor<?x192xf32>
}

// A vectorizer would make one vector of a whole fill, pad or insertion.
// CHECK-LABEL: func.func @moves
// CHECK-NOT: tensor.pad
// CHECK-NOT: tensor.insert_slice {{.*}} : tensor<102x102xf32> into
// CHECK: return
func.func @moves(%x: tensor<100x100xf32>, %at: index) -> tensor<300x300xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<300x300xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<300x300xf32>) -> tensor<300x300xf32>
  %padded = tensor.pad %x low[1, 1] high[1, 1] {
  ^element(%i: index, %j: index):
    tensor.yield %one : f32
  } : tensor<100x100xf32> to tensor<102x102xf32>
  %0 = tensor.insert_slice %padded into %ones[%at, 3] [102, 102] [1, 2] : tensor<102x102xf32> into tensor<300x300xf32>
  return %0 : tensor<300x300xf32>
}

// CHECK-LABEL: func.func @buffers
// CHECK: memref.alloca
// CHECK: linalg.generic {{.*}}"reduction"{{.*}} outs({{.*}} : memref<
func.func @buffers(%a: memref<100x100xf32>, %b: memref<100x100xf32>, %c: memref<100x100xf32>) {
  linalg.matmul ins(%a, %b : memref<100x100xf32>, memref<100x100xf32>) outs(%c : memref<100x100xf32>)
  return
}
