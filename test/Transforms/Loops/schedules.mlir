// ridge-select-tiles, ridge-export-tiles and transform.ridge.tile_sizes can give
// the tiles of ridge-tile-loops, which are not those of Ridge's own kernels.
// DEFINE: %{machine} = target=avx2-server
// RUN: split-file %s %t && cd %t
// RUN: ridge-opt product.mlir --ridge-tile-loops=%{machine} -o direct.mlir
// RUN: ridge-opt product.mlir --ridge-select-tiles="%{machine} back-end=loops" -o recorded.mlir
// RUN: ridge-opt recorded.mlir --ridge-tile-loops | cmp - direct.mlir
// RUN: ridge-opt product.mlir --ridge-select-tiles=%{machine} | not cmp - recorded.mlir

// RUN: ridge-opt product.mlir --ridge-export-tiles="%{machine} back-end=loops output=script.mlir" -o /dev/null
// RUN: ridge-opt product.mlir --transform-preload-library=transform-library-paths=query.mlir --transform-interpreter -o /dev/null 2> sizes.txt
// RUN: cat recorded.mlir script.mlir sizes.txt direct.mlir | FileCheck %s
// CHECK: registers = {{\[}}[[#M:]], [[#N:]], 1]
// CHECK: tile_sizes {{\[}}[[#M]], [[#N]], 1]
// CHECK: remark: [[#M]] : i64
// CHECK: remark: [[#N]] : i64
// CHECK: "reduction"{{.*}} outs({{.*}} : tensor<[[#M]]x[[#N]]xf32>)

// RUN: not ridge-opt product.mlir --ridge-export-tiles=back-end=gpu 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: error: unknown back end 'gpu'; use kernels or loops

// A schedule that is illegal anywhere is an error. One that only needs more than
// slices can do is overruled.
// RUN: sed 's/registers = \[8\]/registers = [0]/' reversal.mlir | not ridge-opt --ridge-tile-loops 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: error: illegal ridge.schedule: 'registers' holds 0
// RUN: ridge-run reversal.mlir --pipeline=ridge-tile-loops --time=false
// RUN: ridge-opt reversal.mlir --ridge-tile-loops --remarks-filter=ridge-tiles 2>&1 | FileCheck %s --check-prefix=OVERRULED
// OVERRULED: plain loops cannot follow ridge.schedule; using registers 1

//--- product.mlir
func.func @f(%a: tensor<1000x1000xf32>, %b: tensor<1000x1000xf32>, %c: tensor<1000x1000xf32>) -> tensor<1000x1000xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<1000x1000xf32>) -> tensor<1000x1000xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<1000x1000xf32>, tensor<1000x1000xf32>) outs(%zeros : tensor<1000x1000xf32>) -> tensor<1000x1000xf32>
  return %0 : tensor<1000x1000xf32>
}

//--- query.mlir
!size = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %m, %n, %k = transform.ridge.tile_sizes %op {back_end = "loops", level = 4 : i32, target = "avx2-server"}
      : (!transform.any_op) -> (!size, !size, !size)
    transform.debug.emit_param_as_remark %m : !size
    transform.debug.emit_param_as_remark %n : !size
    transform.yield
  }
}

//--- reversal.mlir
func.func @f(%x: tensor<20xf32>, %y: tensor<20xf32>) -> tensor<20xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (19 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<20xf32>) outs(%y : tensor<20xf32>) attrs = {ridge.schedule = {registers = [8], vector = 0}} {
  ^body(%a: f32, %unused: f32):
    linalg.yield %a : f32
  } -> tensor<20xf32>
  return %0 : tensor<20xf32>
}
