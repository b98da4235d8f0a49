// Drives the HTML report in a browser.
// REQUIRES: chromium
// RUN: ridge-opt %s --ridge-roofline="target=a100 format=html output=%t.html" -o /dev/null
// RUN: not grep -E 'https?:|src=|href=' %t.html
// RUN: cat %t.html %S/Inputs/probe.html > %t.probed.html
// RUN: chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
// RUN:   --user-data-dir=%t.profile --dump-dom file://%t.probed.html 2> /dev/null | FileCheck %s

// CHECK: <pre id="probe">roofs: 3
// CHECK-NEXT: dots: 2, largest first: true, inside the plot: true
// CHECK-NEXT: rows: matmul, arith.negf, tosa.sigmoid
// CHECK-NEXT: hover: &lt;/script&gt;&lt;img id=injected&gt;.py:7:3
// CHECK-NEXT: lit rows: 1
// CHECK-NEXT: by name: arith.negf, matmul, tosa.sigmoid
// CHECK-NEXT: reversed: tosa.sigmoid, matmul, arith.negf
// CHECK-NEXT: other function: @&lt;b id=injected&gt;, 0 rows
// CHECK-NEXT: injected: 0

!m = tensor<2048x2048xf32>
func.func @f(%a: !m) -> !m {
  %0 = tosa.sigmoid %a : (!m) -> !m
  %1 = arith.negf %0 : !m
  %2 = linalg.matmul ins(%a, %1 : !m, !m) outs(%a : !m) -> !m loc("</script><img id=injected>.py":7:3)
  return %2 : !m
}
func.func @"<b id=injected>"() {
  return
}
