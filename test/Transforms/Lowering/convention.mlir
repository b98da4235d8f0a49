// RUN: ridge-opt %s --ridge-optimize --ridge-lower-to-llvm | mlir-translate --mlir-to-llvmir -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: llc -relocation-model=pic -filetype=obj %t.ll -o %t.o
// RUN: %cxx %S/Inputs/caller.cpp %t.o -o %t.exe && %t.exe

// Large constants are bytes, and kernels cannot clash with another module's.
// CHECK: constant [{{[0-9]+}} x i8]
// CHECK: define void @_mlir_ciface_f(
// CHECK: define internal void @ridge_matmul(

// Both matmuls accumulate into an argument, and the first gives a temporary.
func.func @f(%a: tensor<33x40xf32>, %c: tensor<33x40xf32>) -> tensor<33x40xf32> {
  %w = arith.constant dense<0.5> : tensor<40x40xf32>
  %0 = linalg.matmul ins(%a, %w : tensor<33x40xf32>, tensor<40x40xf32>) outs(%c : tensor<33x40xf32>) -> tensor<33x40xf32>
  %1 = linalg.matmul ins(%0, %w : tensor<33x40xf32>, tensor<40x40xf32>) outs(%c : tensor<33x40xf32>) -> tensor<33x40xf32>
  return %1 : tensor<33x40xf32>
}
