// RUN: ridge-opt %s --ridge-cost | FileCheck %s
// RUN: ridge-opt %s --ridge-cost -o %t.once
// RUN: ridge-opt %t.once --ridge-cost | diff - %t.once
// RUN: mlir-opt %s --load-pass-plugin=%plugin --pass-pipeline='builtin.module(ridge-cost)' | diff - %t.once

// CHECK: linalg.matmul {ridge.cost = {bytes_read = 131072 : i64, bytes_written = 65536 : i64,
// CHECK-SAME: flops = 2097152 : i64, int_ops = 0 : i64, intensity = 10.666666666666666 : f64, transcendentals = 0 : i64}}
// CHECK: arith.negf {{.*}}flops = "arg3.dim0"{{.*}}unknown = "a size is dynamic
// CHECK: tosa.sigmoid {{.*}}{ridge.cost = {unknown = "no model for tosa.sigmoid"}}
func.func @f(%a: tensor<128x64xf32>, %b: tensor<64x128xf32>, %c: tensor<128x128xf32>, %x: tensor<?xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<128x64xf32>, tensor<64x128xf32>) outs(%c : tensor<128x128xf32>) -> tensor<128x128xf32>
  %1 = arith.negf %x : tensor<?xf32>
  %2 = tosa.sigmoid %x : (tensor<?xf32>) -> tensor<?xf32>
  return
}
