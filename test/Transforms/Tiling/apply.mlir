// RUN: ridge-opt %s --ridge-apply-tiles=target=%S/Inputs/tiny-caches.json | FileCheck %s
// RUN: ridge-run %s --pipeline=ridge-apply-tiles --fill-elided --time=false

// Under strict-fp, a schedule that regroups a sum is replaced.
// RUN: ridge-opt %s --ridge-apply-tiles=strict-fp=true --remarks-filter='ridge.*' 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: ridge-run %s --strict-fp --fill-elided --time=false
// STRICT: strict-fp forbids the order in ridge.schedule
// STRICT-NOT: vector.fma

#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>

// The transposed weights are packed now; fill, bias and ReLU join the kernel,
// which both layers share.
// CHECK-LABEL: func.func @layers
// CHECK-NOT: linalg.
// CHECK: arith.constant {{.*}} : tensor<2x2x8xf32>
// CHECK-NOT: linalg.
// CHECK-COUNT-2: call @[[LAYER:ridge_matmul]](
// CHECK-NEXT: return
func.func @layers(%x: tensor<4x2xf32>, %y: tensor<4x2xf32>, %bias: tensor<9xf32>) -> (tensor<4x9xf32>, tensor<4x9xf32>) {
  %zero = arith.constant 0.0 : f32
  %w = arith.constant dense<[[1., 2.], [3., 4.], [5., 6.], [7., 8.], [9., 1.], [2., 3.], [4., 5.], [6., 7.], [8., 9.]]> : tensor<9x2xf32>
  %we = tensor.empty() : tensor<2x9xf32>
  %wt = linalg.transpose ins(%w : tensor<9x2xf32>) outs(%we : tensor<2x9xf32>) permutation = [1, 0]
  %e = tensor.empty() : tensor<4x9xf32>
  %z = linalg.fill ins(%zero : f32) outs(%e : tensor<4x9xf32>) -> tensor<4x9xf32>
  %0 = linalg.matmul {ridge.schedule = {registers = [2, 8, 1], vector = 1, pack = [1]}}
    ins(%x, %wt : tensor<4x2xf32>, tensor<2x9xf32>) outs(%z : tensor<4x9xf32>) -> tensor<4x9xf32>
  %1 = linalg.matmul {ridge.schedule = {registers = [2, 8, 1], vector = 1, pack = [1]}}
    ins(%y, %wt : tensor<4x2xf32>, tensor<2x9xf32>) outs(%z : tensor<4x9xf32>) -> tensor<4x9xf32>
  %2 = linalg.generic {indexing_maps = [#id, #row, #id], iterator_types = ["parallel", "parallel"]}
    ins(%0, %bias : tensor<4x9xf32>, tensor<9xf32>) outs(%e : tensor<4x9xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %s = arith.addf %a, %b : f32
    %r = arith.maximumf %s, %zero : f32
    linalg.yield %r : f32
  } -> tensor<4x9xf32>
  %3 = linalg.generic {indexing_maps = [#id, #row, #id], iterator_types = ["parallel", "parallel"]}
    ins(%1, %bias : tensor<4x9xf32>, tensor<9xf32>) outs(%e : tensor<4x9xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %s = arith.addf %a, %b : f32
    %r = arith.maximumf %s, %zero : f32
    linalg.yield %r : f32
  } -> tensor<4x9xf32>
  return %2, %3 : tensor<4x9xf32>, tensor<4x9xf32>
}

// CHECK-LABEL: func.func @as_written
func.func @as_written(%a: tensor<40x70xf32>, %b: tensor<70x96xf32>, %c: tensor<40x96xf32>) -> tensor<40x96xf32> {
  %0 = linalg.matmul {ridge.schedule = {tiles = [[0, 48, 10]], order = [2, 1, 0], registers = [5, 16, 1], vector = 1, pack = [1]}}
    ins(%a, %b : tensor<40x70xf32>, tensor<70x96xf32>) outs(%c : tensor<40x96xf32>) -> tensor<40x96xf32>
  return %0 : tensor<40x96xf32>
}

// CHECK-LABEL: func.func @across_lanes
func.func @across_lanes(%a: tensor<5x70xf32>, %b: tensor<70xf32>, %c: tensor<5xf32>) -> tensor<5xf32> {
  %0 = linalg.matvec {ridge.schedule = {registers = [2, 16], vector = 1}}
    ins(%a, %b : tensor<5x70xf32>, tensor<70xf32>) outs(%c : tensor<5xf32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func.func @no_schedule
// CHECK-NEXT: linalg.add
func.func @no_schedule(%a: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.add ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK: func.func private @[[LAYER]](
// CHECK-COUNT-2: vector.fma {{.*}} : vector<8xf32>
// CHECK: arith.maximumf {{.*}} : vector<8xf32>

// Scratch holds one tile, and the loops are those that were asked for.
// CHECK: func.func private @ridge_matmul_0(
// CHECK: memref.alloc() {{.*}} : memref<480xf32>
// CHECK: scf.for {{.*}} to %c70 step %c10
// CHECK: scf.for {{.*}} to %c96 step %c48
// CHECK: scf.for {{.*}} to %c40 step %c5
// CHECK-COUNT-10: vector.fma {{.*}} : vector<8xf32>
// CHECK-NEXT: scf.yield
// CHECK: memref.dealloc
