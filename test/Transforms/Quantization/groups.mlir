// With few rows, the product reads the op that decodes its weights directly,
// which is the form that other compilers fuse.
// RUN: ridge-run %s --fill-elided --time=false --guard --dynamic-size=2 --tolerance=0.12 \
// RUN:   --pipeline='ridge-quantize{activations=keep dynamic-size=2}'
// RUN: sed 's/dense_resource<__elided__>/dense<0.5>/' %s \
// RUN:   | ridge-opt --ridge-quantize='target=avx2-server dynamic-size=2' --mlir-print-local-scope -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: ridge-opt %t.mlir --ridge-quantize=target=avx2-server --mlir-print-local-scope | cmp - %t.mlir
// RUN: ridge-opt %t.mlir --ridge-optimize=target=avx2-server | grep 'call @ridge_quantized' | count 4

// CHECK-LABEL: func.func @whole_groups
// CHECK: %[[W:.*]] = linalg.generic {{.*}} ins({{.*}} : tensor<48x3x32xi8>, tensor<48x3xbf16>)
// CHECK: %[[X:.*]] = tensor.expand_shape %arg0 {{.*}} into tensor<1x3x32xf32>
// CHECK-NEXT: "parallel", "parallel", "reduction", "reduction"]} ins(%[[X]], %[[W]] :
func.func @whole_groups(%x: tensor<1x96xf32>, %y: tensor<1x48xf32>) -> tensor<1x48xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<96x48xf32>
  %r = linalg.matmul {ridge.precision = "int8-g32"} ins(%x, %w : tensor<1x96xf32>, tensor<96x48xf32>) outs(%y : tensor<1x48xf32>) -> tensor<1x48xf32>
  return %r : tensor<1x48xf32>
}

// CHECK-LABEL: func.func @padded
// CHECK: %[[W:.*]] = linalg.generic
// CHECK: tensor.pad %arg0 low[0, 0] high[0, 28]
// CHECK: %[[X:.*]] = tensor.expand_shape {{.*}} into tensor<?x4x4x8xf32>
// CHECK-NEXT: ins(%[[X]], %[[W]] :
func.func @padded(%x: tensor<?x100xf32>, %y: tensor<?x48xf32>) -> tensor<?x48xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<100x48xf32>
  %r = linalg.matmul {ridge.precision = "int4-g32"} ins(%x, %w : tensor<?x100xf32>, tensor<100x48xf32>) outs(%y : tensor<?x48xf32>) -> tensor<?x48xf32>
  return %r : tensor<?x48xf32>
}

// CHECK-LABEL: func.func @weights_first
// CHECK: %[[W:.*]] = tensor.expand_shape {{.*}} tensor<60x2x32xf32> into tensor<3x20x2x32xf32>
// CHECK-NEXT: ins(%[[W]], %{{.*}} : tensor<3x20x2x32xf32>, tensor<3x2x32xf32>)
func.func @weights_first(%x: tensor<3x64xf32>, %y: tensor<3x20xf32>) -> tensor<3x20xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<3x20x64xf32>
  %r = linalg.batch_matvec {ridge.precision = "int8-g32"} ins(%w, %x : tensor<3x20x64xf32>, tensor<3x64xf32>) outs(%y : tensor<3x20xf32>) -> tensor<3x20xf32>
  return %r : tensor<3x20xf32>
}

// Many rows share one matrix of floats.
// CHECK-LABEL: func.func @many_rows
// CHECK: %[[W:.*]] = tensor.collapse_shape
// CHECK-NEXT: ins(%arg0, %[[W]] :
func.func @many_rows(%x: tensor<30x64xf32>, %y: tensor<30x48xf32>) -> tensor<30x48xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<64x48xf32>
  %r = linalg.matmul {ridge.precision = "int8-g32"} ins(%x, %w : tensor<30x64xf32>, tensor<64x48xf32>) outs(%y : tensor<30x48xf32>) -> tensor<30x48xf32>
  return %r : tensor<30x48xf32>
}
