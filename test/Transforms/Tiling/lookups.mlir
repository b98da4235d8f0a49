// Lookups, assertions, divided subscripts and scans become vector kernels with the right result.
// RUN: split-file %s %t
// RUN: ridge-opt %t/kernels.mlir --ridge-optimize=target=avx2-server | FileCheck %s --implicit-check-not=linalg.
// RUN: ridge-run %t/kernels.mlir --time=false --dynamic-size=37 | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %t/kernels.mlir --time=false --dynamic-size=1 --threads=2 --target=avx2-server | FileCheck %s --check-prefix=RAN
// RAN-COUNT-3: check passed

// The rows of a table that outgrows the cache are prefetched, up to the last bag and no further.
// DEFINE: %{tiny} = target=%S/Inputs/tiny-caches.json
// RUN: ridge-opt %t/kernels.mlir --ridge-optimize=%{tiny} | FileCheck %s --check-prefix=AHEAD
// RUN: ridge-run %t/kernels.mlir --time=false --dynamic-size=37 --%{tiny} | FileCheck %s --check-prefix=RAN
// AHEAD: arith.remui
// AHEAD-NOT: func.func
// AHEAD: memref.prefetch

// A bag's rows are summed where they are, with no tensor of rows between.
// CHECK-LABEL: func.func @bags
// CHECK-COUNT-1: call @ridge_
// CHECK-NOT: call @ridge_
// CHECK: return

// An assertion fails for the one bad element, be it in a whole vector or in the remainder.
// RUN: ridge-opt %t/checked.mlir --ridge-optimize | FileCheck %s --check-prefix=CHECKED --implicit-check-not=linalg.
// RUN: ridge-run %t/checked.mlir --input=101 --time=false --print | FileCheck %s --check-prefix=GOOD
// RUN: not ridge-run %t/checked.mlir --input=5 --time=false --check=false 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not ridge-run %t/checked.mlir --input=100 --time=false --check=false 2>&1 | FileCheck %s --check-prefix=BAD
// CHECKED: arith.cmpi {{.*}} : vector<
// GOOD: [0, 1, 2,
// BAD: that index is taken

//--- kernels.mlir
#all = affine_map<(i, j) -> (i, j)>
#cube = affine_map<(i, k, j) -> (i, k, j)>
func.func @bags(%table: tensor<5000x21xf32>, %ids: tensor<?x6xi32>, %start: tensor<?x21xf32>) -> tensor<?x21xf32> {
  %c0 = arith.constant 0 : index
  %count = arith.constant 5000 : i32
  %n = tensor.dim %ids, %c0 : tensor<?x6xi32>
  %empty = tensor.empty(%n) : tensor<?x6x21xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(i, k, j) -> (i, k)>, #cube], iterator_types = ["parallel", "parallel", "parallel"]}
    ins(%ids : tensor<?x6xi32>) outs(%empty : tensor<?x6x21xf32>) {
  ^bb0(%id: i32, %out: f32):
    %inside = arith.remui %id, %count : i32
    %row = arith.index_cast %inside : i32 to index
    %j = linalg.index 2 : index
    %x = tensor.extract %table[%row, %j] : tensor<5000x21xf32>
    linalg.yield %x : f32
  } -> tensor<?x6x21xf32>
  %sums = linalg.reduce {arith.addf} ins(%rows : tensor<?x6x21xf32>) outs(%start : tensor<?x21xf32>) dimensions = [1]
  return %sums : tensor<?x21xf32>
}

func.func @upsample(%x: tensor<5x19xf32>) -> tensor<10x57xf32> {
  %empty = tensor.empty() : tensor<10x57xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i floordiv 2, j floordiv 3)>, #all], iterator_types = ["parallel", "parallel"]}
    ins(%x : tensor<5x19xf32>) outs(%empty : tensor<10x57xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<10x57xf32>
  return %0 : tensor<10x57xf32>
}

func.func @scan(%x: tensor<?x29xf32>, %start: tensor<?xf32>) -> tensor<?x29xf32> {
  %total, %running = linalg.generic {indexing_maps = [#all, affine_map<(i, j) -> (i)>, #all], iterator_types = ["parallel", "reduction"]}
    ins(%x : tensor<?x29xf32>) outs(%start, %x : tensor<?xf32>, tensor<?x29xf32>) {
  ^bb0(%a: f32, %sum: f32, %out: f32):
    %next = arith.addf %sum, %a : f32
    linalg.yield %next, %next : f32, f32
  } -> (tensor<?xf32>, tensor<?x29xf32>)
  return %running : tensor<?x29xf32>
}

//--- checked.mlir
func.func @f(%taken: i32) -> tensor<101xi32> {
  %empty = tensor.empty() : tensor<101xi32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%empty : tensor<101xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %x = arith.index_cast %i : index to i32
    %ok = arith.cmpi ne, %x, %taken : i32
    cf.assert %ok, "that index is taken"
    linalg.yield %x : i32
  } -> tensor<101xi32>
  return %0 : tensor<101xi32>
}
