// Weights as frontends emit them. Each function reads the resource `weights`.

// RUN: %python %S/Inputs/programs.py exported < %s > %t.mlir
// RUN: ridge-opt %t.mlir --ridge-quantize='target=onnx formats=int8' -o %t.q.mlir \
// RUN:   --remarks-filter=ridge-quantize 2> %t.remarks
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: mlir-opt %t.q.mlir | FileCheck %s --implicit-check-not=weights --implicit-check-not=ml_program
// RUN: ridge-run %t.mlir --time=false --target=onnx --max-error=0.015 --options=formats=int8

// Gathers of every kind of storage.
// DEFINE: %{tied} = ridge-run %t.mlir --time=false --target=tflite --function=tied
// RUN: %{tied} --max-error=0.002 --options=formats=f16
// RUN: sed -i 's/^module {/module attributes {ridge.precision = "int6"} {/' %t.mlir
// RUN: %{tied} --max-error=0.03
// RUN: sed -i 's/"int6"} {$/"int4-g32-zp"} {/' %t.mlir
// RUN: %{tied} --max-error=0.12

// A gather has one time in its remark and in the report.
// RUN: ridge-opt %t.mlir --ridge-quantize=target=avx2-server --ridge-roofline=target=avx2-server \
// RUN:   --remarks-filter=ridge-quantize -o %t.q.mlir > %t.report 2> %t.remarks
// RUN: cat %t.remarks %t.report | FileCheck %s --check-prefix=TIME
// TIME: Function=embedding {{.*}} pinned to int4-g32-zp ({{[^,]*, [^,]*}}, [[TIME:[0-9.]+ .s]],
// TIME: @embedding: [[TIME]],

#row = affine_map<(i, j) -> (i)>
#both = affine_map<(i, j) -> (i, j)>

module {
ml_program.global private @table(dense_resource<weights> : tensor<64x96xf32>) : tensor<64x96xf32>

// CHECK-LABEL: @broadcast
// CHECK: arith.constant dense_resource<ridge_codes{{.*}} : tensor<64x{{.*}}xi8>
// CHECK-NOT: linalg.{{transpose|broadcast}}
// CHECK: ridge.quantized
func.func @broadcast(%x: tensor<2x1x96xf32>, %init: tensor<2x1x64xf32>) -> tensor<2x1x64xf32> {
  %w = arith.constant dense_resource<weights> : tensor<64x96xf32>
  %e = tensor.empty() : tensor<96x64xf32>
  %t = linalg.transpose ins(%w : tensor<64x96xf32>) outs(%e : tensor<96x64xf32>) permutation = [1, 0]
  %f = tensor.empty() : tensor<2x96x64xf32>
  %b = linalg.broadcast ins(%t : tensor<96x64xf32>) outs(%f : tensor<2x96x64xf32>) dimensions = [0]
  %y = linalg.batch_matmul ins(%x, %b : tensor<2x1x96xf32>, tensor<2x96x64xf32>)
      outs(%init : tensor<2x1x64xf32>) -> tensor<2x1x64xf32>
  return %y : tensor<2x1x64xf32>
}

// A global, a reshape, a constant 0 in a map and two reduction loops.
// CHECK-LABEL: @global
// CHECK: ridge.quantized
func.func @global(%x: tensor<1x12x8xf32>, %init: tensor<64x1xf32>) -> tensor<64x1xf32> {
  %w = ml_program.global_load_const @table : tensor<64x96xf32>
  %r = tensor.expand_shape %w [[0], [1, 2]] output_shape [64, 8, 12]
      : tensor<64x96xf32> into tensor<64x8x12xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(m, n, h, d) -> (0, d, h)>, affine_map<(m, n, h, d) -> (n, h, d)>,
                       affine_map<(m, n, h, d) -> (n, m)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %r : tensor<1x12x8xf32>, tensor<64x8x12xf32>) outs(%init : tensor<64x1xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %p = arith.mulf %b, %a : f32
    %s = arith.addf %p, %sum : f32
    linalg.yield %s : f32
  } -> tensor<64x1xf32>
  return %y : tensor<64x1xf32>
}

// One set of codes serves the embedding and the output layer.
// REMARK-COUNT-2: Function=tied {{.*}} decided for the 2 ops that share the weights
// CHECK-LABEL: @tied
// CHECK: %[[CODES:.*]] = arith.constant dense_resource<ridge_codes
// CHECK-NOT: dense_resource
// CHECK: tensor.extract %[[CODES]]
// CHECK: linalg.generic {{.*}} ins(%[[CODES]]
func.func @tied(%token: tensor<1xi64>, %init: tensor<1x64xf32>) -> (tensor<1x96xf32>, tensor<1x64xf32>) {
  %w = arith.constant dense_resource<weights> : tensor<64x96xf32>
  %e = tensor.empty() : tensor<1x96xf32>
  %x = linalg.generic {indexing_maps = [#row, #both], iterator_types = ["parallel", "parallel"]}
      ins(%token : tensor<1xi64>) outs(%e : tensor<1x96xf32>) {
  ^bb0(%id: i64, %unused: f32):
    %i = arith.index_cast %id : i64 to index
    %j = linalg.index 1 : index
    %v = tensor.extract %w[%i, %j] : tensor<64x96xf32>
    linalg.yield %v : f32
  } -> tensor<1x96xf32>
  %f = tensor.empty() : tensor<96x64xf32>
  %t = linalg.transpose ins(%w : tensor<64x96xf32>) outs(%f : tensor<96x64xf32>) permutation = [1, 0]
  %y = linalg.matmul ins(%x, %t : tensor<1x96xf32>, tensor<96x64xf32>)
      outs(%init : tensor<1x64xf32>) -> tensor<1x64xf32>
  return %x, %y : tensor<1x96xf32>, tensor<1x64xf32>
}

// CHECK-LABEL: @embedding
// CHECK: tensor.extract {{.*}}xi8>
func.func @embedding(%tokens: tensor<5xi64>) -> tensor<5x96xf32> {
  %w = arith.constant dense_resource<weights> : tensor<64x96xf32>
  %e = tensor.empty() : tensor<5x96xf32>
  %x = linalg.generic {indexing_maps = [#row, #both], iterator_types = ["parallel", "parallel"]}
      ins(%tokens : tensor<5xi64>) outs(%e : tensor<5x96xf32>) {
  ^bb0(%id: i64, %unused: f32):
    %i = arith.index_cast %id : i64 to index
    %j = linalg.index 1 : index
    %v = tensor.extract %w[%i, %j] : tensor<64x96xf32>
    linalg.yield %v : f32
  } -> tensor<5x96xf32>
  return %x : tensor<5x96xf32>
}

// A slice of the constant, used inside a loop.
// CHECK-LABEL: @loop
// CHECK: scf.for
// CHECK: ridge.quantized
func.func @loop(%x: tensor<64xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %w = arith.constant dense_resource<weights> : tensor<64x96xf32>
  %s = tensor.extract_slice %w[0, 20] [64, 64] [1, 1] : tensor<64x96xf32> to tensor<64x64xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %y = scf.for %i = %c0 to %c2 step %c1 iter_args(%h = %x) -> tensor<64xf32> {
    %next = linalg.matvec ins(%s, %h : tensor<64x64xf32>, tensor<64xf32>)
        outs(%init : tensor<64xf32>) -> tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %y : tensor<64xf32>
}

// A splat stays a splat, and the last, partial group counts.
// CHECK-LABEL: @splat
// CHECK: ridge.quantized
func.func @splat(%x: tensor<165xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %w = arith.constant dense<1.0> : tensor<64x165xf32>
  %y = linalg.matvec ins(%w, %x : tensor<64x165xf32>, tensor<165xf32>)
      outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

// REMARK: Function=argument {{.*}} its weights are an argument; advice from nominal errors: int8
// CHECK-LABEL: @argument
// CHECK-NEXT: linalg.matvec ins(%arg0, %arg1
func.func @argument(%w: tensor<64x96xf32>, %x: tensor<96xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %y = linalg.matvec ins(%w, %x : tensor<64x96xf32>, tensor<96xf32>)
      outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

// REMARK: Function=quantized {{.*}} its weights are already quantized
// CHECK-LABEL: @quantized
// CHECK: linalg.matvec ins
func.func @quantized(%x: tensor<96xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %codes = arith.constant dense<3> : tensor<64x96xi8>
  %scales = arith.constant dense<0.5> : tensor<64xf32>
  %e = tensor.empty() : tensor<64x96xf32>
  %w = linalg.generic {indexing_maps = [#both, #row, #both], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<64x96xi8>, tensor<64xf32>) outs(%e : tensor<64x96xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %steps = arith.sitofp %code : i8 to f32
    %v = arith.mulf %steps, %scale : f32
    linalg.yield %v : f32
  } -> tensor<64x96xf32>
  %y = linalg.matvec ins(%w, %x : tensor<64x96xf32>, tensor<96xf32>)
      outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}
}
