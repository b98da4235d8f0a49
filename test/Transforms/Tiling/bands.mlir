// DEFINE: %{target} = target=avx2-server
// RUN: ridge-opt %s --ridge-select-tiles="%{target} threads=3 dynamic-size=4000" | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize=%{target} | FileCheck %s --check-prefix=CODE
// RUN: ridge-run %s --%{target} --dynamic-size=2003 --threads=3 --time=false | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %s --%{target} --dynamic-size=0 --options=dynamic-size=4000 --time=false | FileCheck %s --check-prefix=RAN
// RAN-COUNT-3: check passed

// A block need not divide its loop.
// RUN: ridge-opt %s --ridge-select-tiles="%{target} dynamic-size=4000" -o %t.mlir
// RUN: sed 's/block = .[0-9]*./block = [5]/' %t.mlir > %t.five.mlir
// RUN: ridge-run %t.five.mlir --%{target} --dynamic-size=203 --time=false | FileCheck %s --check-prefix=RAN

// An illegal band is refused, with the reason.
// RUN: sed 's/block = .[0-9]*./block = [5000]/' %t.mlir | not ridge-opt --ridge-apply-tiles=%{target} 2>&1 | FileCheck %s --check-prefix=BLOCK
// BLOCK: illegal ridge.band: a block of 5000 is too long for loop 0
// RUN: sed 's/block = .[0-9]*./block = [1, 1]/' %t.mlir | not ridge-opt --ridge-apply-tiles=%{target} 2>&1 | FileCheck %s --check-prefix=DEPTH
// DEPTH: illegal ridge.band: a stage has fewer outer parallel loops
// RUN: sed 's/stages = 2/stages = 9/' %t.mlir | not ridge-opt --ridge-apply-tiles=%{target} 2>&1 | FileCheck %s --check-prefix=STAGES
// STAGES: illegal ridge.band: 'stages' must be at least 2

#all = affine_map<(i, j) -> (i, j)>
#rows = {indexing_maps = [#all, affine_map<(i, j) -> (i)>, #all], iterator_types = ["parallel", "parallel"]}
#columns = {indexing_maps = [#all, affine_map<(i, j) -> (j)>, #all], iterator_types = ["parallel", "parallel"]}
!m = tensor<2048x2048xf32>

// Each row is summed and centred while it is in the cache.
// CHECK-LABEL: @centre
// CHECK: linalg.generic {{.*}}ridge.band = {block = [{{[0-9]+}}], stages = 2 : i64, threads = 3 : i64}
// CODE-LABEL: @centre
// CODE-NEXT: call @ridge_band(%arg0, %arg1)
// CODE-NEXT: return
func.func @centre(%x: !m, %start: tensor<2048xf32>) -> !m {
  %sum = linalg.reduce {arith.addf} ins(%x : !m) outs(%start : tensor<2048xf32>) dimensions = [1]
  %0 = linalg.generic #rows ins(%x, %sum : !m, tensor<2048xf32>) outs(%x : !m) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %y = arith.subf %a, %b : f32
    linalg.yield %y : f32
  } -> !m
  return %0 : !m
}

// CHECK-LABEL: @dynamic
// CHECK: ridge.band = {block = [{{[0-9]+}}], stages = 2
func.func @dynamic(%x: tensor<?x?xf32>, %start: tensor<?xf32>) -> tensor<?x?xf32> {
  %sum = linalg.reduce {arith.addf} ins(%x : tensor<?x?xf32>) outs(%start : tensor<?xf32>) dimensions = [1]
  %0 = linalg.generic #rows ins(%x, %sum : tensor<?x?xf32>, tensor<?xf32>) outs(%x : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %y = arith.subf %a, %b : f32
    linalg.yield %y : f32
  } -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// Every row needs the sums of all rows.
// CHECK-LABEL: @across
// CHECK-NOT: ridge.band
func.func @across(%x: !m, %start: tensor<2048xf32>) -> !m {
  %sum = linalg.reduce {arith.addf} ins(%x : !m) outs(%start : tensor<2048xf32>) dimensions = [1]
  %0 = linalg.generic #columns ins(%x, %sum : !m, tensor<2048xf32>) outs(%x : !m) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %y = arith.subf %a, %b : f32
    linalg.yield %y : f32
  } -> !m
  return %0 : !m
}
