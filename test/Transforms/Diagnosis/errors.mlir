// RUN: not ridge-opt %s --ridge-roofline=target=pentium 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: unknown target 'pentium'; use one of host, {{.*}}onnx
// RUN: not ridge-opt %s --ridge-roofline=target=%t.absent.json 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: cannot read target file '{{.*}}absent.json': No such file or directory
// RUN: not ridge-opt %s --ridge-roofline=target=/dev/zero 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: error: cannot read target file '/dev/zero': it is larger than the limit of 1 MiB
// RUN: echo '{"peak_gflops": 0, "bandwidth_gbs": 1}' > %t.json
// RUN: not ridge-opt %s --ridge-attach-target=target=%t.json 2>&1 | FileCheck %s --check-prefix=RATE
// RATE: error: target file '{{.*}}.json': key 'peak_gflops' must be a positive, finite number
// RUN: not ridge-opt %s --ridge-roofline=format=xml 2>&1 | FileCheck %s --check-prefix=FORMAT
// FORMAT: error: unknown format 'xml'; use text, json, csv or html
// RUN: not ridge-opt %s --ridge-roofline=top=-1 2>&1 | FileCheck %s --check-prefix=TOP
// TOP: '-1' value invalid
// RUN: not ridge-opt %s --ridge-cost=dynamic-size=-4 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: error: dynamic-size entry '-4' is not SIZE or NAME=SIZE
// RUN: not ridge-opt %s --ridge-roofline=dynamic-size=batch=4 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: dynamic-size names 'batch', which is no dynamic size of this module
// RUN: not ridge-opt %s --ridge-roofline=output=%t.absent/report 2>&1 | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: error: cannot write '{{.*}}report': No such file or directory
// RUN: not ridge-opt %s --ridge-roofline=output=/dev/full 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: error: cannot write '/dev/full': No space left on device

// Paths may have spaces and accents.
// RUN: cp %root/lib/Target/Profiles/tflite.json "%t é.json"
// RUN: ridge-opt %s '--ridge-roofline=target="%t é.json" output="%t é.txt"'
// RUN: grep "Target tflite" "%t é.txt"

// A failed run keeps the old report.
// RUN: echo old > %t.report
// RUN: not ridge-opt %s --ridge-roofline="output=%t.report format=xml"
// RUN: grep old %t.report

func.func @f() {
  return
}
