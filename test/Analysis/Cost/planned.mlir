// On a target with caches and vectors, times are those of the planned kernels.
// RUN: ridge-opt %root/examples/models/feed_forward_128.mlir -o /dev/null \
// RUN:   --ridge-roofline="target=avx2-server format=json output=-" | FileCheck %s --check-prefix=BATCH
// BATCH: "op":"linalg.transpose"{{.*}}"seconds":0,{{.*}}"folded_into":"linalg.matmul at {{.*}}feed_forward_128.mlir:
// BATCH: "op":"linalg.matmul"{{.*}}"bound":"compute"{{.*}}"seconds":0.00{{[789]}}{{.*}}"schedule":"registers
// BATCH: "seconds":0.000{{.*}}"body":"erf"{{.*}}"fused_into":"linalg.matmul at

// At batch 1 the weights bind, in the level that holds them.
// RUN: ridge-opt %root/examples/models/feed_forward_1.mlir -o /dev/null \
// RUN:   --ridge-roofline="target=avx512-server format=json output=-" | FileCheck %s --check-prefix=FITS
// FITS-COUNT-2: "op":"linalg.matmul"{{.*}}"binding_level":"L3"{{.*}}"lever":"fewer bytes"

// RUN: ridge-opt %s --ridge-roofline="target=avx2-server format=json output=- dynamic-size=16384" -o /dev/null | FileCheck %s
// RUN: sed 's/{note}/{ridge.schedule = {colour = 1}}/' %s \
// RUN:   | not ridge-opt --ridge-roofline=target=avx2-server 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: error: illegal ridge.schedule

// The small weight would fit L2, but the large one evicts it on every call.
// CHECK: "shape":"128x256"
// CHECK-SAME: "DRAM":13{{[0-9][0-9][0-9][0-9]}}}
// CHECK-NEXT: "binding_level":"DRAM"{{.*}}"seconds":0.04{{.*}}"shape":"16384x16384"
func.func @f(%small: tensor<128x256xf32>, %x: tensor<256xf32>, %y: tensor<128xf32>,
             %large: tensor<?x?xf32>, %u: tensor<?xf32>, %v: tensor<?xf32>) -> (tensor<128xf32>, tensor<?xf32>) {
  %0 = linalg.matvec {note} ins(%small, %x : tensor<128x256xf32>, tensor<256xf32>) outs(%y : tensor<128xf32>) -> tensor<128xf32>
  %1 = linalg.matvec ins(%large, %u : tensor<?x?xf32>, tensor<?xf32>) outs(%v : tensor<?xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<128xf32>, tensor<?xf32>
}
