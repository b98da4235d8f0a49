// Vector width and register count come from the target: each kernel uses that
// machine's FMA on whole registers, and its innermost loop spills nothing.

// DEFINE: %{target} =
// DEFINE: %{llc} =
// DEFINE: %{compile} = ridge-opt %s --ridge-optimize=target=%{target} --ridge-lower-to-llvm \
// DEFINE:   | mlir-translate --mlir-to-llvmir | opt -O2 %{llc} | llc %{llc}

// REDEFINE: %{target} = avx512-server
// REDEFINE: %{llc} = -mtriple=x86_64-linux-gnu -mcpu=icelake-server
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,AVX512
// REDEFINE: %{target} = avx2-server
// REDEFINE: %{llc} = -mtriple=x86_64-linux-gnu -mcpu=znver3
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,AVX2 --implicit-check-not=zmm
// REDEFINE: %{target} = neoverse-n1
// REDEFINE: %{llc} = -mtriple=aarch64-linux-gnu -mcpu=neoverse-n1
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,NEON

// CHECK-LABEL: ridge_matmul:
// CHECK: Inner Loop Header
// CHECK-NOT: Spill
// AVX512-COUNT-20: vfmadd231ps {{.*}}%zmm
// AVX2-COUNT-10: vfmadd231ps {{.*}}%ymm
// NEON-COUNT-16: fmla v{{[0-9]+}}.4s
func.func @f(%a: tensor<240x256xf32>, %c: tensor<240x192xf32>) -> tensor<240x192xf32> {
  %b = arith.constant dense<0.5> : tensor<256x192xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<240x256xf32>, tensor<256x192xf32>) outs(%c : tensor<240x192xf32>) -> tensor<240x192xf32>
  return %0 : tensor<240x192xf32>
}
