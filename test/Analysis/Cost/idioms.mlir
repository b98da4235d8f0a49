// What frontends emit and hand-written IR seldom has.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s

#id = affine_map<(i, j) -> (i, j)>
#unary = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
#binary = {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
!m = tensor<4x8xf32>

ml_program.global private mutable @seed(dense<0> : tensor<i64>) : tensor<i64>

// CHECK: @zero_in_map_and_yield_only flops=0 int=0 trans=0 read=32 written=128
func.func @zero_in_map_and_yield_only(%x: tensor<1x8xf32>, %o: !m) attributes {other.note = 1} {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, j)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x8xf32>) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !m
  return
}

// Elided and splat weights count at their size, behind whatever moves them.
// CHECK: @weights
// CHECK-NEXT: linalg.transpose x1 flops=0 int=0 trans=0 read=128 written=128
// CHECK-NEXT: linalg.broadcast x1 flops=0 int=0 trans=0 read=128 written=128
// CHECK-NEXT: linalg.batch_matmul x1 flops=64 int=0 trans=0 read=160 written=16
func.func @weights() -> tensor<1x1x4xf32> {
  %w = arith.constant dense_resource<__elided__> : !m
  %splat = arith.constant dense<2.0> : tensor<8xf32>
  %zero = arith.constant dense<0.0> : tensor<1x1x4xf32>
  %e = tensor.empty() : tensor<8x4xf32>
  %t = linalg.transpose ins(%w : !m) outs(%e : tensor<8x4xf32>) permutation = [1, 0]
  %e3 = tensor.empty() : tensor<1x8x4xf32>
  %b = linalg.broadcast ins(%t : tensor<8x4xf32>) outs(%e3 : tensor<1x8x4xf32>) dimensions = [0]
  %x = tensor.expand_shape %splat [[0, 1, 2]] output_shape [1, 1, 8] : tensor<8xf32> into tensor<1x1x8xf32>
  %r = linalg.batch_matmul ins(%x, %b : tensor<1x1x8xf32>, tensor<1x8x4xf32>) outs(%zero : tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  return %r : tensor<1x1x4xf32>
}

// CHECK: @dequantize flops=32 int=0 trans=0 read=48 written=128
func.func @dequantize(%q: tensor<4x8xi8>, %scale: tensor<4xf32>, %o: !m) {
  %r = linalg.generic {indexing_maps = [#id, affine_map<(i, j) -> (i)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%q, %scale : tensor<4x8xi8>, tensor<4xf32>) outs(%o : !m) {
  ^bb0(%a: i8, %s: f32, %b: f32):
    %f = arith.sitofp %a : i8 to f32
    %p = arith.mulf %f, %s : f32
    linalg.yield %p : f32
  } -> !m
  return
}

// CHECK: @two_reduction_loops flops=192 int=0 trans=0 read=524 written=12
func.func @two_reduction_loops(%x: !m, %w: tensor<3x4x8xf32>, %o: tensor<3xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(n, g, k) -> (g, k)>, affine_map<(n, g, k) -> (n, g, k)>, affine_map<(n, g, k) -> (n)>],
                       iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %w : !m, tensor<3x4x8xf32>) outs(%o : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %p, %c : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  return
}

// A shared fill is counted once and read by nobody; a bias is read.
// CHECK: @accumulators
// CHECK-NEXT: linalg.fill x1 flops=0 int=0 trans=0 read=0 written=16
// CHECK-NEXT: linalg.matvec x1 flops=64 int=0 trans=0 read=160 written=16
// CHECK-NEXT: linalg.matvec x1 flops=64 int=0 trans=0 read=160 written=16
// CHECK-NEXT: linalg.matvec x1 flops=64 int=0 trans=0 read=176 written=16
func.func @accumulators(%a: !m, %x: tensor<8xf32>, %zero: f32) {
  %bias = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %e = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %0 = linalg.matvec ins(%a, %x : !m, tensor<8xf32>) outs(%f : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.matvec ins(%a, %x : !m, tensor<8xf32>) outs(%f : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.matvec ins(%a, %x : !m, tensor<8xf32>) outs(%bias : tensor<4xf32>) -> tensor<4xf32>
  return
}

// CHECK: @filled_memref
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: linalg.matvec x1 flops=64 int=0 trans=0 read=160 written=16
// CHECK-NEXT: linalg.matvec x1 flops=64 int=0 trans=0 read=176 written=16
func.func @filled_memref(%a: memref<4x8xf32>, %x: memref<8xf32>, %y: memref<4xf32>, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%y : memref<4xf32>)
  linalg.matvec ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
  linalg.matvec ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
  return
}

// CHECK: @unused_argmax flops=32 int=0 trans=0 read=144 written=16
#row = affine_map<(i, j) -> (i)>
func.func @unused_argmax(%x: !m, %max: tensor<4xf32>, %at: tensor<4xi64>) -> tensor<4xf32> {
  %r:2 = linalg.generic {indexing_maps = [#id, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !m) outs(%max, %at : tensor<4xf32>, tensor<4xi64>) {
  ^bb0(%a: f32, %m: f32, %i: i64):
    %j = linalg.index 1 : index
    %j64 = arith.index_cast %j : index to i64
    %new = arith.maximumf %a, %m : f32
    %greater = arith.cmpf ogt, %a, %m : f32
    %where = arith.select %greater, %j64, %i : i64
    linalg.yield %new, %where : f32, i64
  } -> (tensor<4xf32>, tensor<4xi64>)
  return %r#0 : tensor<4xf32>
}

// Only the comparison counts: the rest is a select, invariant or dead.
// CHECK: @relu_twice_the_same_input flops=32 int=0 trans=0 read=128 written=128
func.func @relu_twice_the_same_input(%x: !m, %o: !m) {
  %wide = arith.constant 1.0e-5 : f64
  %r = linalg.generic #binary ins(%x, %x : !m, !m) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %small = arith.truncf %wide : f64 to f32
    %limit = math.sqrt %small : f32
    %dead = math.exp %c : f32
    %above = arith.cmpf ugt, %a, %limit : f32
    %s = arith.select %above, %b, %limit : f32
    linalg.yield %s : f32
  } -> !m
  return
}

// CHECK: @asserts flops=32 int=0 trans=32 read=128 written=128 unknown=0
func.func @asserts(%x: !m, %o: !m, %ok: i1, %zero: f32) {
  cf.assert %ok, "shapes differ"
  %r = linalg.generic #unary ins(%x : !m) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    %positive = arith.cmpf ogt, %a, %zero : f32
    cf.assert %positive, "not positive"
    %s = math.rsqrt %a : f32
    linalg.yield %s : f32
  } -> !m
  return
}

// CHECK: @element_types
// CHECK-NEXT: linalg.add x1 flops=1 int=0 trans=0 read=8 written=8
// CHECK-NEXT: linalg.add x1 flops=0 int=4 trans=0 read=4 written=4
// CHECK-NEXT: linalg.dot x1 flops=0 int=8 trans=0 read=40 written=8
// CHECK-NEXT: linalg.dot x1 flops=32 int=0 trans=0 read=40 written=8
// CHECK-NEXT: linalg.map x1 flops=64 int=0 trans=0 read=64 written=64
func.func @element_types(%d: tensor<f64>, %b: tensor<4xi1>, %l: tensor<4xi64>, %sum: tensor<i64>,
    %z: tensor<4xcomplex<f32>>, %zsum: tensor<complex<f32>>, %v: tensor<4xvector<8xbf16>>) {
  %0 = linalg.add ins(%d, %d : tensor<f64>, tensor<f64>) outs(%d : tensor<f64>) -> tensor<f64>
  %1 = linalg.add ins(%b, %b : tensor<4xi1>, tensor<4xi1>) outs(%b : tensor<4xi1>) -> tensor<4xi1>
  %2 = linalg.dot ins(%l, %l : tensor<4xi64>, tensor<4xi64>) outs(%sum : tensor<i64>) -> tensor<i64>
  %3 = linalg.dot ins(%z, %z : tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) outs(%zsum : tensor<complex<f32>>) -> tensor<complex<f32>>
  %4 = linalg.map ins(%v : tensor<4xvector<8xbf16>>) outs(%v : tensor<4xvector<8xbf16>>) (%a: vector<8xbf16>, %o: vector<8xbf16>) {
    %f = math.fma %a, %a, %a : vector<8xbf16>
    linalg.yield %f : vector<8xbf16>
  }
  return
}

// CHECK: @around_linalg
// CHECK-NEXT: tensor.pad x1 flops=0 int=0 trans=0 read=128 written=240
// CHECK-NEXT: tensor.concat x1 flops=0 int=0 trans=0 read=256 written=384
// CHECK-NEXT: tensor.extract_slice x1 flops=0 int=0 trans=0 read=16 written=16
// CHECK-NEXT: tensor.insert_slice x1 flops=0 int=0 trans=0 read=16 written=16
// CHECK-NEXT: tensor.gather x1 flops=0 int=0 trans=0 read=80 written=64
// CHECK-NEXT: arith.mulf x1 flops=32 int=0 trans=0 read=128 written=128
// CHECK-NEXT: math.tanh x1 flops=0 int=0 trans=32 read=128 written=128
// CHECK-NEXT: arith.truncf x1 flops=0 int=0 trans=0 read=128 written=64
// CHECK-NEXT: tensor.generate x1 flops=0 int=6 trans=0 read=0 written=48
// CHECK-NOT: tensor.collapse_shape
func.func @around_linalg(%x: !m, %y: !m, %rows: tensor<2x1xindex>, %zero: f32) {
  %0 = tensor.pad %x low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : !m to tensor<6x10xf32>
  %1 = tensor.concat dim(0) %x, %y, %x : (!m, !m, !m) -> tensor<12x8xf32>
  %2 = tensor.extract_slice %x[0, 0] [1, 4] [1, 2] : !m to tensor<4xf32>
  %3 = tensor.insert_slice %2 into %y[0, 0] [1, 4] [1, 1] : tensor<4xf32> into !m
  %4 = tensor.gather %x[%rows] gather_dims([0]) : (!m, tensor<2x1xindex>) -> tensor<2x1x8xf32>
  %5 = arith.mulf %x, %x : !m
  %6 = math.tanh %x : !m
  %7 = arith.truncf %x : !m to tensor<4x8xf16>
  %8 = tensor.generate {
  ^bb0(%i: index, %j: index):
    %s = arith.addi %i, %j : index
    tensor.yield %s : index
  } : tensor<2x3xindex>
  %free = tensor.collapse_shape %x [[0, 1]] : !m into tensor<32xf32>
  return
}

// Both sides of a branch in a body, a scalar helper, and an op with no model.
// CHECK: @bodies
// CHECK-NEXT: linalg.generic x1 flops=0 int=0 trans=32 read=128
// CHECK-NEXT: linalg.generic x1 flops=null {{.*}} no model for func.call in the body
func.func @bodies(%x: !m, %o: !m, %flag: i1) {
  %0 = linalg.generic #unary ins(%x : !m) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    %r = scf.if %flag -> f32 {
      %n = arith.negf %a : f32
      scf.yield %n : f32
    } else {
      %e = func.call @helper(%a) : (f32) -> f32
      scf.yield %e : f32
    }
    linalg.yield %r : f32
  } -> !m
  %1 = linalg.generic #unary ins(%x : !m) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    %e = func.call @opaque(%a) : (f32) -> f32
    linalg.yield %e : f32
  } -> !m
  return
}
func.func private @opaque(f32) -> f32
func.func private @helper(%a: f32) -> f32 {
  %e = math.exp %a : f32
  return %e : f32
}
