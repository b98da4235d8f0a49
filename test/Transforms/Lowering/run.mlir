// Untouched ops of every kind lower, run and give the right numbers.
// RUN: ridge-run %s --pipeline= --check=false --time=false --print | FileCheck %s

ml_program.global private mutable @unused(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global private @table(dense<[1.0, 2.0]> : tensor<2xf32>) : tensor<2xf32>

// CHECK-LABEL: @softmax
// CHECK-NEXT: [0.2689414, 0.7310586]
func.func @softmax() -> tensor<2xf32> {
  %x = ml_program.global_load_const @table : tensor<2xf32>
  %e = tensor.empty() : tensor<2xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// Each result is freed by the caller, so none may be a constant or an alias.
// CHECK-LABEL: @aliased_results
// CHECK-NEXT: [1, 2]
// CHECK-NEXT: [2, 4]
// CHECK-NEXT: [2, 4]
// CHECK-NEXT: [7]
// CHECK-NEXT: [2, 4]
func.func @aliased_results() -> (tensor<2xi32>, tensor<2xf32>, tensor<2xf32>, i8, tensor<1x2xf32>) {
  %c = arith.constant dense<[1, 2]> : tensor<2xi32>
  %seven = arith.constant 7 : i8
  %x = ml_program.global_load_const @table : tensor<2xf32>
  %y = arith.addf %x, %x : tensor<2xf32>
  %z = tensor.expand_shape %y [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  return %c, %y, %y, %seven, %z : tensor<2xi32>, tensor<2xf32>, tensor<2xf32>, i8, tensor<1x2xf32>
}

// CHECK-LABEL: @pack
// CHECK-NEXT: [1, 2, 4, 5, 3, 9, 6, 9]
func.func @pack() -> tensor<2x2x2xi16> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %nine = arith.constant 9 : i16
  %e = tensor.empty() : tensor<2x2x2xi16>
  %y = linalg.pack %x padding_value(%nine : i16) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %e : tensor<2x3xi16> -> tensor<2x2x2xi16>
  return %y : tensor<2x2x2xi16>
}

// CHECK-LABEL: @leftover_tosa
// CHECK-NEXT: [2, 0, 0, 3]
func.func @leftover_tosa() -> tensor<4xf32> {
  %x = arith.constant sparse<[[0], [3]], [-2.0, 3.0]> : tensor<4xf32>
  %y = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: @manual_memory
// CHECK-NEXT: [1.5]
func.func @manual_memory() -> bf16 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 1.5 : f32
  %m = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %y = memref.load %m[%c0] : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  %z = arith.truncf %y : f32 to bf16
  return %z : bf16
}
