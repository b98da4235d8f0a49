// What Ridge does not understand survives it, and work that it leaves alone has
// a remark.
// DEFINE: %{opt} = ridge-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope
// RUN: %{opt} --ridge-optimize --remarks-filter='ridge.*' 2> %t.remarks | FileCheck %s --check-prefixes=CHECK,KERNELS
// RUN: %{opt} --ridge-tile-loops | FileCheck %s --check-prefixes=CHECK,LOOPS
// RUN: %{opt} --ridge-convert-to-linalg | FileCheck %s --check-prefix=CONVERTED
// RUN: grep Missed %t.remarks | FileCheck %s --check-prefix=REMARK

!m = tensor<1x8x8xf32>
!q = tensor<8x!quant.uniform<i8:f32, 0.5>>

// CHECK: module @outer attributes {{.*}}mine.version = 3
module @outer attributes {mine.version = 3} {
  // CHECK: "mine.global"() {size = 4 : i64} : () -> () loc("global")
  "mine.global"() {size = 4} : () -> () loc("global")

  // CHECK: module @inner attributes {mine.device = "npu"}
  module @inner attributes {mine.device = "npu"} {
    // CHECK: func.func @f(%arg0: tensor<1x8x8xf32> {mine.input}{{.*}} attributes {mine.entry}
    // CHECK: "mine.filter"(%arg0) {taps = #mine.taps<3>} {{.*}} loc("filter")
    // KERNELS: call @ridge_batch_matmul{{.*}} loc("product")
    // LOOPS: iterator_types = ["parallel", "parallel", "reduction"]
    // LOOPS: } -> tensor<{{.*}}xf32> loc("product")
    // CHECK: "mine.scope"
    // No call could name a kernel from within an op that may be a symbol table.
    // KERNELS-NOT: call @
    // CHECK: math.absf {{.*}} loc("scoped")
    // CHECK: "mine.yield"
    // CONVERTED: linalg.batch_matmul {mine.tag = 7 : i64} {{.*}} loc("product")
    func.func @f(%x: !m {mine.input}) -> !m attributes {mine.entry} {
      %0 = "mine.filter"(%x) {taps = #mine.taps<3>} : (!m) -> !m loc("filter")
      %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
      %1 = tosa.matmul %0, %x, %zero, %zero {mine.tag = 7} : (!m, !m, tensor<1xf32>, tensor<1xf32>) -> !m loc("product")
      %2 = "mine.scope"() ({
        %3 = tosa.abs %1 : (!m) -> !m loc("scoped")
        "mine.yield"(%3) : (!m) -> ()
      }) : () -> !m
      return %2 : !m
    }
  }

  // An op that does not convert stays whole, with its constants, among those
  // that do.
  // CHECK-LABEL: func.func @partly
  // CONVERTED-LABEL: func.func @partly
  // CONVERTED-NEXT: %[[ZERO:.*]] = "tosa.const"
  // CONVERTED-NEXT: tosa.matmul %arg0, %arg0, %arg1, %[[ZERO]]
  // CONVERTED-NEXT: tosa.custom
  // CONVERTED-NOT: tosa.
  // CONVERTED: math.absf
  // CONVERTED: tosa.abs %arg2
  func.func @partly(%x: tensor<1x8x8xi8>, %offset: tensor<1xi8>, %any: tensor<*xf32>) -> (!m, tensor<*xf32>) {
    %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
    %0 = tosa.matmul %x, %x, %offset, %zero : (tensor<1x8x8xi8>, tensor<1x8x8xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x8xi32>
    %1 = tosa.custom %0 {domain_name = "mine", implementation_attrs = "", operator_name = "decode"} : (tensor<1x8x8xi32>) -> !m
    %2 = tosa.abs %1 : (!m) -> !m
    %3 = tosa.abs %any : (tensor<*xf32>) -> tensor<*xf32>
    return %2, %3 : !m, tensor<*xf32>
  }

  // A signature keeps its quantized types, and nothing between two ops does.
  // CONVERTED-LABEL: func.func @quantized(%arg0: tensor<8x!quant.uniform
  // CONVERTED: quant.scast %arg0 {{.*}} to tensor<8xi8>
  // CONVERTED-NOT: {{quant|tosa}}.
  // CONVERTED: arith.maxsi
  // CONVERTED-NOT: {{quant|tosa}}.
  // CONVERTED: arith.sitofp
  func.func @quantized(%x: !q) -> tensor<8xf32> {
    %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 12 : i8} : (!q) -> !q
    %1 = quant.dcast %0 : !q to tensor<8xf32>
    return %1 : tensor<8xf32>
  }

  func.func private @library(!m) -> !m
  func.func @other_work(%x: !m, %buffer: memref<8xf32>, %value: f32) -> tensor<2x8x8xf32> {
    affine.for %i = 0 to 8 {
      affine.store %value, %buffer[%i] : memref<8xf32>
    }
    %0 = call @library(%x) : (!m) -> !m
    %1 = tensor.concat dim(0) %0, %x : (!m, !m) -> tensor<2x8x8xf32>
    return %1 : tensor<2x8x8xf32>
  }
}

// REMARK: tosa.matmul is not converted to linalg: upstream has no conversion for this form of it
// REMARK-NEXT: tosa.custom is not converted to linalg
// REMARK-NEXT: tosa.abs is not converted to linalg: a tensor has no rank
// REMARK-NEXT: mine.filter is left as it is: only structured linalg ops and static pads become kernels
// REMARK-NEXT: mine.scope is left as it is
// REMARK-NEXT: tosa.matmul is left as it is
// REMARK-NEXT: tosa.custom is left as it is
// REMARK-NEXT: tosa.abs is left as it is
// REMARK-NEXT: affine.for is left as it is: Ridge tiles linalg ops, not loops that are written out
// REMARK-NEXT: func.call is left as it is: the function that it calls is not in the module
// REMARK-NOT: Missed
