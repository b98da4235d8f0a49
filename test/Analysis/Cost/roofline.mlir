// Peaks per type, levels, residency, levers, the critical path and peak bytes.
// RUN: ridge-opt %s --ridge-roofline="target=%S/Inputs/two-levels.json format=json output=%t" -o /dev/null
// RUN: FileCheck %s --input-file=%t
// RUN: ridge-opt %s --ridge-roofline="target=%S/Inputs/two-levels.json format=json output=- threads=0" -o /dev/null \
// RUN:   | FileCheck %s --check-prefix=THREADS

// THREADS: "peak_gflops": 4,
// THREADS: "bandwidth_gbs": 2,

!f = tensor<250xf32>

// CHECK-LABEL: "name": "rates"
// CHECK: "op":"arith.mulf"{{.*}}"bound":"compute"{{.*}}"seconds":2.5e-07
// CHECK-SAME: "lever":"more compute","max_speedup":12.{{5|49999}}
// CHECK-NEXT: "op":"arith.mulf"{{.*}}"seconds":1e-06
// CHECK-NEXT: "op":"arith.divf"{{.*}}"seconds":2e-06
// CHECK-NEXT: "op":"math.exp"{{.*}}"seconds":5e-06
func.func @rates(%f: !f, %d: tensor<250xf64>) {
  %0 = arith.mulf %f, %f : !f
  %1 = arith.mulf %d, %d : tensor<250xf64>
  %2 = arith.divf %f, %f : !f
  %3 = math.exp %f : !f
  return
}

// CHECK-LABEL: "name": "small_model"
// CHECK: "op":"arith.mulf"{{.*}}"bound":"compute"{{.*}}"traffic_bytes":{"L1":3000,"L2":0,"DRAM":0}
func.func @small_model(%x: !f) -> !f {
  %w = arith.constant dense_resource<__elided__> : !f
  %r = arith.mulf %x, %w : !f
  return %r : !f
}

// The same op: now the large one evicts its weight between calls.
// CHECK-LABEL: "name": "large_model"
// CHECK: "op":"arith.mulf"{{.*}}"bound":"memory","binding_level":"DRAM"
// CHECK-SAME: "lever":"fewer bytes"
// A result that is used at once is still in L1.
// CHECK-NEXT: "op":"arith.negf"{{.*}}"traffic_bytes":{"L1":2000,"L2":1000,"DRAM":1000}
func.func @large_model(%x: !f, %big: tensor<1000000xf32>) -> (!f, tensor<1000000xf32>) {
  %w = arith.constant dense_resource<__elided__> : !f
  %r = arith.mulf %x, %w : !f
  %s = arith.negf %r : !f
  %b = arith.negf %big : tensor<1000000xf32>
  return %s, %b : !f, tensor<1000000xf32>
}

// CHECK-LABEL: "name": "middle_model"
// CHECK: "op":"arith.negf"{{.*}}"binding_level":"L2"
func.func @middle_model(%x: tensor<25000xf32>) -> tensor<25000xf32> {
  %r = arith.negf %x : tensor<25000xf32>
  return %r : tensor<25000xf32>
}

// The exp and the negation can overlap. The argument and three values are live.
// CHECK-LABEL: "name": "diamond"
// CHECK: "seconds": 5.{{5|49999}}
// CHECK: "critical_path_seconds": 5.2{{5|49999}}
// CHECK: "peak_live_bytes": 4000
// CHECK: "critical_path": [0,2]
func.func @diamond(%x: !f) -> !f {
  %0 = math.exp %x : !f
  %1 = arith.negf %x : !f
  %2 = arith.addf %0, %1 : !f
  return %2 : !f
}

// Memrefs order ops too, and an allocation lives until its last use.
// CHECK-LABEL: "name": "memrefs"
// CHECK: "peak_live_bytes": 3000
// CHECK: "critical_path": [0,2]
!b = memref<250xf32>
func.func @memrefs(%x: !b, %y: !b) {
  %t = memref.alloc() : !b
  linalg.exp ins(%x : !b) outs(%t : !b)
  linalg.negf ins(%x : !b) outs(%y : !b)
  linalg.add ins(%t, %y : !b, !b) outs(%x : !b)
  %later = memref.alloc() : !b
  return
}
