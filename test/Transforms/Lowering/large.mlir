// A result beyond the caches asks for huge pages, and is written around them.
// RUN: ridge-opt %s --ridge-optimize=target=%S/../Tiling/Inputs/tiny-caches.json --ridge-lower-to-llvm | FileCheck %s
// RUN: ridge-run %s --time=false --target=%S/../Tiling/Inputs/tiny-caches.json --threads=2

// It also starts on a page, where its stores cannot delay the loads of another block.
// RUN: ridge-opt %s --one-shot-bufferize --ridge-huge-pages | FileCheck %s --check-prefix=PAGE
// PAGE: memref.alloc() {alignment = 4096

// CHECK: llvm.call @madvise
// CHECK: llvm.store {{.*}} nontemporal
// CHECK: llvm.fence
func.func @f(%a: tensor<2048x4112xf32>) -> tensor<2048x4112xf32> {
  %0 = linalg.negf ins(%a : tensor<2048x4112xf32>) outs(%a : tensor<2048x4112xf32>) -> tensor<2048x4112xf32>
  return %0 : tensor<2048x4112xf32>
}
