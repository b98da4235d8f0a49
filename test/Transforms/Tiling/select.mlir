// RUN: ridge-opt %s --ridge-select-tiles=target=%S/Inputs/tiny-caches.json | FileCheck %s
// RUN: ridge-opt %s --ridge-select-tiles="target=%S/Inputs/tiny-caches.json search=exhaustive" | FileCheck %s
// RUN: ridge-opt %s --ridge-select-tiles="threads=2 dynamic-size=arg0.dim0=77" --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: ridge-opt %s --ridge-select-tiles=threads=2 | FileCheck %s --check-prefix=THREADS
// RUN: ridge-opt %s --ridge-optimize=threads=2 --ridge-lower-to-llvm | FileCheck %s --check-prefix=OPENMP
// RUN: ridge-opt %s --ridge-optimize --ridge-lower-to-llvm | FileCheck %s --check-prefix=SERIAL
// RUN: ridge-opt %s --ridge-select-tiles=target=onnx --remarks-filter='ridge.*' -o /dev/null 2>&1 | FileCheck %s --check-prefix=RATES

// Selecting twice changes nothing.
// RUN: ridge-opt %s --ridge-select-tiles -o %t.once
// RUN: ridge-opt %t.once --ridge-select-tiles | diff - %t.once

// RUN: not ridge-opt %s --ridge-optimize=search=random 2>&1 | FileCheck %s --check-prefix=SEARCH
// SEARCH: error: unknown search 'random'; use gradient or exhaustive
// RUN: not ridge-opt %s --ridge-select-tiles=target=pentium 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: unknown target 'pentium'

// OPENMP: omp.parallel num_threads
// SERIAL-NOT: omp.
// RATES: target 'onnx' gives only rates

// CHECK-LABEL: @large
// CHECK: linalg.matmul {ridge.schedule = {order = {{.*}} registers = {{.*}} tiles = {{.*}} vector =
// THREADS-LABEL: @large
// THREADS: threads = [
// REMARK: Function=large{{.*}}registers {{.*}} 2 threads; predicted {{.*}} (core {{.*}}L2 {{.*}}memory {{.*}}); runner-up {{.*}} at {{.*}} descent steps
func.func @large(%a: tensor<512x512xf32>, %b: tensor<512x512xf32>, %c: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<512x512xf32>, tensor<512x512xf32>) outs(%c : tensor<512x512xf32>) -> tensor<512x512xf32>
  return %0 : tensor<512x512xf32>
}

// Too small to gain from a second thread.
// THREADS-LABEL: @small
// THREADS-NOT: threads
// THREADS: return
func.func @small(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}

// REMARK: Function=dynamic{{.*}}assumed 77 iterations of dynamic loop 0
func.func @dynamic(%a: tensor<?x64xf32>, %b: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x64xf32>, tensor<64x64xf32>) outs(%a : tensor<?x64xf32>) -> tensor<?x64xf32>
  return %0 : tensor<?x64xf32>
}

// CHECK-LABEL: @buffers
// CHECK: linalg.matmul {ridge.schedule = {{.*}} tiles =
func.func @buffers(%a: memref<300x300xf32>, %b: memref<300x300xf32>, %c: memref<300x300xf32>) {
  linalg.matmul ins(%a, %b : memref<300x300xf32>, memref<300x300xf32>) outs(%c : memref<300x300xf32>)
  return
}
