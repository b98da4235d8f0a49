// Ops that tiling or vectorization is known to get wrong.
// RUN: ridge-run %s --time=false --print | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK

#id = affine_map<(i) -> (i)>

// CHECK-LABEL: @floordiv
// CHECK-NEXT: [1, 1, 2, 2, 3, 3]
// REMARK: Function=floordiv{{.*}}linalg.generic: registers
func.func @floordiv() -> tensor<6xf32> {
  %x = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %e = tensor.empty() : tensor<6xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, #id], iterator_types = ["parallel"]}
    ins(%x : tensor<3xf32>) outs(%e : tensor<6xf32>) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// The lane beyond the end must not count as 0.
// CHECK-LABEL: @negative_maximum
// CHECK-NEXT: [-1]
func.func @negative_maximum() -> tensor<f32> {
  %x = arith.constant dense<[-3.0, -1.0, -2.0]> : tensor<3xf32>
  %least = arith.constant dense<0xFF800000> : tensor<f32>
  %0 = linalg.reduce { arith.maximumf } ins(%x : tensor<3xf32>) outs(%least : tensor<f32>) dimensions = [0]
    {ridge.schedule = {registers = [4], vector = 0}}
  return %0 : tensor<f32>
}

// CHECK-LABEL: @order_matters
// CHECK-NEXT: [3]
func.func @order_matters() -> tensor<f32> {
  %x = arith.constant dense<[1.0, 0.0, 2.0]> : tensor<3xf32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %0 = linalg.reduce ins(%x : tensor<3xf32>) outs(%zero : tensor<f32>) dimensions = [0]
    (%a: f32, %r: f32) {
      %d = arith.subf %a, %r : f32
      linalg.yield %d : f32
    }
  return %0 : tensor<f32>
}

// The lane beyond the end must not divide by zero.
// CHECK-LABEL: @masked_division
// CHECK-NEXT: [1, 1, 1]
func.func @masked_division() -> tensor<3xi32> {
  %x = arith.constant dense<[5, -6, 7]> : tensor<3xi32>
  %0 = linalg.div {ridge.schedule = {registers = [4], vector = 0}}
    ins(%x, %x : tensor<3xi32>, tensor<3xi32>) outs(%x : tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// Booleans are bytes in memory but bits in a vector.
// CHECK-LABEL: @booleans
// CHECK-NEXT: [0, 1, 1, 0, 1]
func.func @booleans() -> tensor<5xi1> {
  %x = arith.constant dense<[true, false, false, true, false]> : tensor<5xi1>
  %true = arith.constant true
  %0 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<5xi1>)
    attrs = {ridge.schedule = {registers = [4], vector = 0}} {
  ^bb0(%a: i1):
    %n = arith.xori %a, %true : i1
    linalg.yield %n : i1
  } -> tensor<5xi1>
  return %0 : tensor<5xi1>
}

// CHECK-LABEL: @empty_reduction
// CHECK-NEXT: [4, 5]
// REMARK: Function=empty_reduction{{.*}}an operand has no elements
func.func @empty_reduction(%a: tensor<2x0xf32>, %b: tensor<0xf32>) -> tensor<2xf32> {
  %c = arith.constant dense<[4.0, 5.0]> : tensor<2xf32>
  %0 = linalg.matvec ins(%a, %b : tensor<2x0xf32>, tensor<0xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Each element reads the one that was just written.
// CHECK-LABEL: @overlapping_buffers
// CHECK: check      passed, identical
// REMARK: Function=overlapping_buffers{{.*}}an output overlaps another operand
func.func @overlapping_buffers(%m: memref<40xf32>) {
  %in = memref.subview %m[0] [39] [1] : memref<40xf32> to memref<39xf32, strided<[1]>>
  %out = memref.subview %m[1] [39] [1] : memref<40xf32> to memref<39xf32, strided<[1], offset: 1>>
  linalg.negf ins(%in : memref<39xf32, strided<[1]>>) outs(%out : memref<39xf32, strided<[1], offset: 1>>)
  return
}

// A kernel that is called a million times must not grow the stack.
// CHECK-LABEL: @long_loop
// CHECK-NEXT: [1000000, 2000000]
func.func @long_loop() -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000000 : index
  %zero = arith.constant dense<0.0> : tensor<2xf32>
  %step = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> tensor<2xf32> {
    %next = linalg.add ins(%sum, %step : tensor<2xf32>, tensor<2xf32>) outs(%sum : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}
