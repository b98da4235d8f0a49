// What the guard is for. Someone moves bufferization to the front of the pipeline of layer.mlir.
// The results stay right, so no other test notices. But ops on memrefs are not fused, and the
// whole activation now makes two more trips through memory.
//
// RUN: not mlir-opt --load-pass-plugin=%ridge %S/layer.mlir -o /dev/null --pass-pipeline='builtin.module( \
// RUN:     one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}, \
// RUN:     canonicalize,ridge-optimize{target=avx2-server},ridge-expect{target=avx2-server})' 2>&1 \
// RUN:   | FileCheck %s
//
// CHECK: error: @layer moves {{.*}} MB, over its budget of
// CHECK: note: func.call @ridge_max moves
// CHECK: error: linalg.max should be fused, but runs on its own
