// A function gets versions for the sizes that want other kernels, and each size
// gives the unoptimized lowering's results.

// DEFINE: %{optimize} = target=avx2-server dynamic-size=300
// RUN: ridge-opt %s --ridge-optimize='%{optimize} quantize=true apply=false' \
// RUN:   --remarks-filter=ridge-tiles -o %t.mlir 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %t.mlir
// RUN: ridge-opt %t.mlir --ridge-roofline='%{optimize}' -o /dev/null 2>&1 | FileCheck %s --check-prefix=REPORT
// RUN: ridge-opt %s --ridge-optimize='%{optimize} quantize=true versions=never' | FileCheck %s --check-prefix=NEVER
// RUN: not ridge-opt %s --ridge-optimize=versions=some 2>&1 | FileCheck %s --check-prefix=BAD

// RUN: ridge-opt %s --ridge-optimize='%{optimize} versions=always' -o %t.mlir
// RUN: ridge-opt %t.mlir --ridge-lower-to-llvm | FileCheck %s --check-prefix=LOWERED
// RUN: ridge-opt %t.mlir --ridge-lower-to-llvm=out-params=true | FileCheck %s --check-prefix=LOWERED

// DEFINE: %{run} = ridge-run %s --time=false --guard --pipeline='ridge-optimize{dynamic-size=300 versions=always threads=2}'
// RUN: %{run} --dynamic-size=1 --function=layer
// RUN: %{run} --dynamic-size=2 --function=layer
// RUN: %{run} --dynamic-size=16 --function=layer
// RUN: %{run} --dynamic-size=17 --function=layer
// RUN: %{run} --dynamic-size=4
// RUN: not %{run} --function=layer --input=1x512 --input=2x1024 2>&1 | FileCheck %s --check-prefix=MISMATCH

// REMARK: a call with arg0.dim0 of 1 runs a version of its own
// REMARK-SAME: its weights have another bound there
// REPORT: arg0.dim0 of 1 runs a version of its own; at 1 it takes {{.*}} of it memory-bound
// REPORT: other sizes run the ops below
// REPORT-NOT: @layer.size
// NEVER-NOT: ridge.version
// NEVER-NOT: ridge_quantized
// BAD: versions must be auto, always or never, not 'some'
// MISMATCH: matmul needs

// LOWERED-LABEL: llvm.func @layer(
// LOWERED-DAG: llvm.call @layer.size1(
// LOWERED-DAG: llvm.call @layer.size8(
// LOWERED-NOT: @_mlir_ciface_layer.size

// CHECK-LABEL: func.func @layer(
// CHECK-SAME: ridge.versions = [@layer.size1
// CHECK-NOT: tensor<512x1024xf32>
// CHECK: ridge.quantized = {{.*}}bound = "compute"
// CHECK-SAME: algorithm = "widen"
func.func @layer(%x: tensor<?x512xf32>, %start: tensor<?x1024xf32>) -> tensor<?x1024xf32> {
  %w = arith.constant dense<0.37> : tensor<512x1024xf32>
  %y = linalg.matmul ins(%x, %w : tensor<?x512xf32>, tensor<512x1024xf32>)
                     outs(%start : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  return %y : tensor<?x1024xf32>
}

// The slice does not fit one row, so no version is for that.
// CHECK-LABEL: func.func @second_row(
// CHECK-NOT: size1
// CHECK: return
func.func @second_row(%x: tensor<?x8xf32>) -> tensor<1x8xf32> {
  %row = tensor.extract_slice %x[1, 0] [1, 8] [1, 1] : tensor<?x8xf32> to tensor<1x8xf32>
  return %row : tensor<1x8xf32>
}

// Nor does the cast.
// CHECK-LABEL: func.func @four_rows(
// CHECK-NOT: size1
// CHECK: return
func.func @four_rows(%x: tensor<?x8xf32>) -> tensor<4x8xf32> {
  %rows = tensor.cast %x : tensor<?x8xf32> to tensor<4x8xf32>
  return %rows : tensor<4x8xf32>
}

// CHECK-LABEL: func.func private @layer.size1(
// CHECK-SAME: arguments = array<i64: 0, 1>
// CHECK: ins({{.*}} : tensor<1x512xf32>
// CHECK-SAME: bound = "memory"
