// Products of bf16 use the dot-product instruction, where the target has one that gains.
// RUN: echo '{"triple": "x86_64-unknown-linux-gnu", "cpu": "znver4", "vector": {"bits": 512, "registers": 32}, \
// RUN:   "features": "+avx512f,+avx512vl,+avx512bw,+avx512bf16", "bandwidth_gbs": 20, \
// RUN:   "peak_gflops": {"f32": 100, "bf16": 200}, "caches": [{"size_bytes": 32768, "bandwidth_gbs": 400}, \
// RUN:   {"size_bytes": 1048576, "bandwidth_gbs": 200}]}' > %t.json
// RUN: ridge-opt %s --ridge-optimize=target=%t.json | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize="target=%t.json strict-fp=true" | FileCheck %s --check-prefix=WIDE
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server | FileCheck %s --check-prefix=WIDE
// RUN: %if cpu-avx512_bf16 %{ ridge-run %s --fill-elided --target=%t.json --time=false --dynamic-size=67 %}

// CHECK: dpbf16ps
// WIDE-NOT: dpbf16ps
func.func @f(%x: tensor<?x130xbf16>, %start: tensor<?x96xf32>) -> tensor<?x96xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<130x96xbf16>
  %0 = linalg.matmul ins(%x, %w : tensor<?x130xbf16>, tensor<130x96xbf16>) outs(%start : tensor<?x96xf32>) -> tensor<?x96xf32>
  return %0 : tensor<?x96xf32>
}
