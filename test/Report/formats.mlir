// RUN: ridge-opt %s --ridge-roofline="target=onnx" -o %t.after 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: ridge-opt %s | diff - %t.after
// RUN: ridge-opt %s --ridge-roofline="target=onnx top=1" -o /dev/null 2>&1 | FileCheck %s --check-prefix=TOP
// RUN: ridge-opt %s --ridge-roofline="target=onnx top=1 format=json output=%t.json" -o /dev/null
// RUN: FileCheck %s --check-prefix=JSON --input-file=%t.json
// RUN: %python -m json.tool %t.json > /dev/null
// RUN: mlir-opt %s --load-pass-plugin=%plugin --mlir-disable-threading -o /dev/null \
// RUN:   --pass-pipeline='builtin.module(ridge-roofline{target=onnx format=json output=-})' | diff - %t.json
// RUN: ridge-opt %s --ridge-roofline="target=onnx format=CSV output=-" -o /dev/null | FileCheck %s --check-prefix=CSV
// RUN: ridge-opt %root/examples/models/encoder_layer.mlir --ridge-roofline="top=0 output=%t.text" -o /dev/null
// RUN: not grep -E '.{101}' %t.text

// TEXT: Target onnx: 100 GFLOP/s, DRAM 50.0 GB/s
// TEXT: @f: at least 23.6 us, 2.11 M flops
// TEXT: time share op ops bytes bound lever location
// TEXT-NEXT: 21.0 us 88.9% matmul 2.10 M 131 kB compute compute 8.0x f.mlir:4:8
// TEXT-NEXT: 1.31 us 5.6% fill 0 65.5 kB memory bytes >99x
// TEXT: Left out of the totals as unknown: 1
// TEXT-NEXT: tosa.sigmoid at =cmd|"a,b"?[2J: no model for tosa.sigmoid

// TOP: matmul
// TOP-NEXT: in 3 more

// JSON: "schema": 1,
// JSON: "name": "onnx",
// JSON-NEXT: "peak_gflops": 100,
// JSON-NEXT: "bandwidth_gbs": 50,
// JSON-NEXT: "ridge_point": 2,
// JSON: "unknown_ops": 1,
// JSON: {"op":"linalg.matmul","loc":"f.mlir:4:8","executions":1,"flops":2097152,"int_ops":0,"transcendentals":0,"bytes_read":65536,"bytes_written":65536,"intensity":16,"bound":"compute","binding_level":null,"seconds":2.097152e-05,
// On the ridge point, an op is compute-bound.
// JSON-NEXT: "intensity":2,"bound":"compute"
// JSON-NEXT: "op":"arith.negf"{{.*}}"bound":"memory","binding_level":"DRAM"
// JSON-NEXT: "flops":null{{.*}}"intensity":null,"bound":"unknown","binding_level":null,"seconds":null

// CSV: function,op,loc,executions,flops,int_ops,transcendentals,bytes_read,bytes_written,intensity,bound,binding_level,seconds,
// CSV: f,linalg.matmul,f.mlir:4:8,1,2097152,0,0,65536,65536,16,compute,,2.097152e-05,
// CSV: f,tosa.sigmoid,"'=cmd|""a,b""{{.}}[2J",1,,,,,,,unknown,

!c = tensor<128x128xf32>
!s = tensor<8x8xf32>
func.func @f(%a: tensor<128x64xf32>, %b: tensor<64x128xf32>, %zero: f32, %s: !s, %v: tensor<8192xf32>) -> !c {
  %e = tensor.empty() : !c
  %z = linalg.fill ins(%zero : f32) outs(%e : !c) -> !c
  %0 = linalg.matmul ins(%a, %b : tensor<128x64xf32>, tensor<64x128xf32>) outs(%z : !c) -> !c loc("f.mlir":4:8)
  %small = tensor.empty() : !s
  %1 = linalg.matmul ins(%s, %s : !s, !s) outs(%small : !s) -> !s
  %2 = arith.negf %v : tensor<8192xf32>
  %3 = tosa.sigmoid %s : (!s) -> !s loc("=cmd|\"a,b\"\1B[2J")
  return %0 : !c
}
