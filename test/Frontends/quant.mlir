// The casts of the quant dialect, arithmetic on tensors and softmax become
// kernels, and give what upstream's lowering of them gives.
// RUN: ridge-opt %s --ridge-optimize -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=quant. --implicit-check-not=linalg. < %t.mlir
// RUN: mlir-opt --load-pass-plugin=%plugin %s --pass-pipeline='builtin.module(ridge-optimize)' | cmp - %t.mlir
// RUN: ridge-run %s --time=false --dynamic-size=21 --print | FileCheck %s --check-prefix=VALUES

!half = !quant.uniform<i8:f32, 0.5:3>
!rows = !quant.uniform<i8:f32:0, {0.5, 0.25:2}>

// CHECK-LABEL: func.func @known
// VALUES-LABEL: @known
// VALUES-NEXT: 0.5, -1, 0.5, 1
func.func @known() -> tensor<2x2xf32> {
  %codes = arith.constant dense<[[1, -2], [4, 6]]> : tensor<2x2xi8>
  %q = quant.scast %codes : tensor<2x2xi8> to tensor<2x2x!rows>
  %r = quant.dcast %q : tensor<2x2x!rows> to tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @codes
// CHECK: call @ridge_generic
// CHECK-NEXT: return
func.func @codes(%x: tensor<?xf32>) -> tensor<?xi8> {
  %q = quant.qcast %x : tensor<?xf32> to tensor<?x!half>
  %r = quant.scast %q : tensor<?x!half> to tensor<?xi8>
  return %r : tensor<?xi8>
}

// As in upstream's lowering, a cast and its inverse cancel.
// CHECK-LABEL: func.func @round_trip
// CHECK-NEXT: return %arg0
func.func @round_trip(%x: tensor<?xf32>) -> tensor<?xf32> {
  %q = quant.qcast %x : tensor<?xf32> to tensor<?x!half>
  %r = quant.dcast %q : tensor<?x!half> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @attention
// CHECK: call @ridge_
func.func @attention(%x: tensor<3x40xf32>, %y: tensor<3x40xf32>) -> tensor<3x40xf32> {
  %sum = arith.addf %x, %y : tensor<3x40xf32>
  %r = linalg.softmax dimension(1) ins(%sum : tensor<3x40xf32>) outs(%x : tensor<3x40xf32>) -> tensor<3x40xf32>
  return %r : tensor<3x40xf32>
}
