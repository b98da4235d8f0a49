// Counting reads no weights: neither of these 64 GiB tensors is ever in memory.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s
// RUN: ridge-opt %s --ridge-roofline="target=avx2-server format=json output=-" -o /dev/null | %rows | FileCheck %s

!w = tensor<131072x131072xf32>
!v = tensor<131072xf32>

// CHECK: @f flops=68719476736 {{.*}} unknown=0
func.func @f(%x: !v) -> !v {
  %absent = arith.constant dense_resource<absent> : !w
  %splat = arith.constant dense<0.5> : !w
  %0 = linalg.matvec ins(%absent, %x : !w, !v) outs(%x : !v) -> !v
  %1 = linalg.matvec ins(%splat, %0 : !w, !v) outs(%x : !v) -> !v
  return %1 : !v
}
