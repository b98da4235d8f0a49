// Valid IR that upstream's passes, in their usual order, reject or get wrong.
// RUN: rm -rf %t && split-file %s %t
// DEFINE: %{run} = ridge-run --time=false --print

// A loaded global keeps its value when the global is stored to.
// RUN: %{run} %t/global-load.mlir | FileCheck %s --check-prefix=GLOBAL-LOAD
// GLOBAL-LOAD: result [1, 1, 1, 1]

// Fusion does not move a read of a global past a store to it.
// RUN: %{run} %t/global-fusion.mlir | FileCheck %s --check-prefix=GLOBAL-FUSION
// GLOBAL-FUSION: result [7, 8, 9, 10]

// A global may be a scalar.
// RUN: %{run} %t/global-scalar.mlir | FileCheck %s --check-prefix=GLOBAL-SCALAR
// GLOBAL-SCALAR: result [1]

// A private function that returns its memref argument does not copy it.
// RUN: %{run} %t/return-argument.mlir | FileCheck %s --check-prefix=RETURN-ARGUMENT
// RETURN-ARGUMENT: result [2]

// Nor one that returns a global.
// RUN: %{run} %t/return-global.mlir | FileCheck %s --check-prefix=RETURN-GLOBAL
// RETURN-GLOBAL: result [2]

// A callee may free its argument.
// RUN: %{run} %t/callee-frees.mlir | FileCheck %s

// A caller may free its callee's result.
// RUN: %{run} %t/caller-frees.mlir | FileCheck %s

// Buffers may be carried through a loop and freed in it.
// RUN: %{run} %t/loop-frees.mlir | FileCheck %s

// A buffer may be reallocated.
// RUN: %{run} %t/realloc.mlir | FileCheck %s

// A resource may have rank 0.
// RUN: %{run} %t/scalar-resource.mlir | FileCheck %s --check-prefix=SCALAR-RESOURCE
// SCALAR-RESOURCE: result [1]

// A loop may be made of branches.
// RUN: %{run} %t/branches.mlir | FileCheck %s

// An affine loop may carry tensors.
// RUN: %{run} %t/affine-loop.mlir | FileCheck %s

// Softmax may work on memrefs.
// RUN: %{run} %t/softmax.mlir | FileCheck %s

// Winograd transforms are expanded.
// RUN: %{run} %t/winograd.mlir | FileCheck %s

// A power of one half is not a square root.
// RUN: %{run} %t/half-power.mlir | FileCheck %s --check-prefix=HALF-POWER
// HALF-POWER: result [inf, 0, 2]

// An integer power may have a different exponent in each lane.
// RUN: %{run} %t/integer-power.mlir | FileCheck %s

// Float classes can be tested.
// RUN: %{run} %t/float-class.mlir | FileCheck %s --check-prefix=FLOAT-CLASS
// FLOAT-CLASS: result [0]

// Floats can be clamped.
// RUN: %{run} %t/clamp.mlir | FileCheck %s

// CHECK: check passed

// What cannot be lowered is an error, not a module that fails later.
// RUN: not ridge-opt %t/nested.mlir --ridge-lower-to-llvm 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: error: ridge-lower-to-llvm cannot lower 'func.func'; run the pipeline on the nested module

// A splat is packed without being expanded.
// RUN: ridge-opt %t/huge-splat.mlir --ridge-select-tiles --ridge-apply-tiles | FileCheck %s --check-prefix=SPLAT
// SPLAT: call @ridge_

//--- global-load.mlir
//- mlret --print
ml_program.global private mutable @g(dense<1.0> : tensor<4xf32>) : tensor<4xf32>
func.func @f() -> tensor<4xf32> { %g = ml_program.global_load @g : tensor<4xf32>
 %k = arith.constant dense<5.0> : tensor<4xf32>
 ml_program.global_store @g = %k : tensor<4xf32>
 return %g : tensor<4xf32> }

//--- global-fusion.mlir
//- mlretnew --print
ml_program.global private mutable @g(dense<1.0> : tensor<4xf32>) : tensor<4xf32>
func.func @f() -> tensor<4xf32> { %g = ml_program.global_load @g : tensor<4xf32>
 %e = tensor.empty() : tensor<4xf32>
 %k = arith.constant dense<[5.0,6.0,7.0,8.0]> : tensor<4xf32>
 %n = linalg.add ins(%g,%g: tensor<4xf32>,tensor<4xf32>) outs(%e: tensor<4xf32>) -> tensor<4xf32>
 ml_program.global_store @g = %k : tensor<4xf32>
 %r = linalg.add ins(%n,%k: tensor<4xf32>,tensor<4xf32>) outs(%e: tensor<4xf32>) -> tensor<4xf32>
 return %r : tensor<4xf32> }

//--- global-scalar.mlir
//- mlscalar
ml_program.global private mutable @g(1 : i64) : i64
func.func @f() -> i64 { %g = ml_program.global_load @g : i64
 return %g : i64 }

//--- return-argument.mlir
//- retalias --print
func.func private @id(%a: memref<4xf32>) -> memref<4xf32> { return %a : memref<4xf32> }
func.func @f() -> f32 { %a = memref.alloc() : memref<4xf32>
 %i = arith.constant 0 : index
 %x = arith.constant 1.0 : f32
 %y = arith.constant 2.0 : f32
 linalg.fill ins(%x:f32) outs(%a:memref<4xf32>)
 %b = call @id(%a) : (memref<4xf32>) -> memref<4xf32>
 linalg.fill ins(%y:f32) outs(%b:memref<4xf32>)
 %v = memref.load %a[%i] : memref<4xf32>
 return %v : f32 }

//--- return-global.mlir
//- retglobal --print
memref.global "private" @g : memref<4xf32> = dense<1.0>
func.func private @get() -> memref<4xf32> { %g = memref.get_global @g : memref<4xf32>
 return %g : memref<4xf32> }
func.func @f() -> f32 { %b = call @get() : () -> memref<4xf32>
 %i = arith.constant 0 : index
 %y = arith.constant 2.0 : f32
 memref.store %y, %b[%i] : memref<4xf32>
 %a = memref.get_global @g : memref<4xf32>
 %v = memref.load %a[%i] : memref<4xf32>
 return %v : f32 }

//--- callee-frees.mlir
//- calleefree --print
func.func private @rel(%a: memref<4xf32>) { memref.dealloc %a : memref<4xf32>
 return }
func.func @f(%x: f32) -> f32 { %a = memref.alloc() : memref<4xf32>
 %i = arith.constant 0 : index
 linalg.fill ins(%x:f32) outs(%a:memref<4xf32>)
 %v = memref.load %a[%i] : memref<4xf32>
 call @rel(%a) : (memref<4xf32>) -> ()
 return %v : f32 }

//--- caller-frees.mlir
//- calleealloc --print
func.func private @mk() -> memref<4xf32> { %a = memref.alloc() : memref<4xf32>
 %c = arith.constant 1.0 : f32
 linalg.fill ins(%c:f32) outs(%a:memref<4xf32>)
 return %a : memref<4xf32> }
func.func @f() -> f32 { %a = call @mk() : () -> memref<4xf32>
 %i = arith.constant 0 : index
 %v = memref.load %a[%i] : memref<4xf32>
 memref.dealloc %a : memref<4xf32>
 return %v : f32 }

//--- loop-frees.mlir
//- allocloop
func.func @f(%x: f32) -> f32 { %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 %c3 = arith.constant 3 : index
 %a = memref.alloc() : memref<4xf32>
 linalg.fill ins(%x:f32) outs(%a:memref<4xf32>)
 %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %a) -> memref<4xf32> {
 %n = memref.alloc() : memref<4xf32>
 linalg.exp ins(%p: memref<4xf32>) outs(%n: memref<4xf32>)
 memref.dealloc %p : memref<4xf32>
 scf.yield %n : memref<4xf32> }
 %v = memref.load %r[%c0] : memref<4xf32>
 memref.dealloc %r : memref<4xf32>
 return %v : f32 }

//--- realloc.mlir
//- realloc
func.func @f(%x: f32) -> f32 { %c0 = arith.constant 0 : index
 %a = memref.alloc() : memref<4xf32>
 linalg.fill ins(%x:f32) outs(%a:memref<4xf32>)
 %r = memref.realloc %a : memref<4xf32> to memref<8xf32>
 %v = memref.load %r[%c0] : memref<8xf32>
 memref.dealloc %r : memref<8xf32>
 return %v : f32 }

//--- scalar-resource.mlir
//- res0f --print
func.func @f() -> tensor<f32> { %k = arith.constant dense_resource<a> : tensor<f32>
 return %k : tensor<f32> }
{-# dialect_resources: { builtin: { a: "0x040000000000803F" } } #-}

//--- branches.mlir
//- cfloop
func.func @f(%a: tensor<8xf32>) -> tensor<8xf32> { %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 %c3 = arith.constant 3 : index
 cf.br ^h(%c0, %a : index, tensor<8xf32>)
^h(%i: index, %t: tensor<8xf32>):
 %c = arith.cmpi slt, %i, %c3 : index
 cf.cond_br %c, ^b, ^e
^b:
 %r = linalg.add ins(%t,%a: tensor<8xf32>,tensor<8xf32>) outs(%t: tensor<8xf32>) -> tensor<8xf32>
 %n = arith.addi %i, %c1 : index
 cf.br ^h(%n, %r : index, tensor<8xf32>)
^e: return %t : tensor<8xf32> }

//--- affine-loop.mlir
//- afffor
func.func @f(%a: tensor<8xf32>) -> tensor<8xf32> {
 %s = affine.for %j = 0 to 3 iter_args(%t = %a) -> tensor<8xf32> { %b = linalg.abs ins(%t: tensor<8xf32>) outs(%t: tensor<8xf32>) -> tensor<8xf32>
 affine.yield %b : tensor<8xf32> }
 return %s : tensor<8xf32> }

//--- softmax.mlir
//- softmaxm
func.func @f(%a: memref<4x9xf32>, %b: memref<4x9xf32>) {
 linalg.softmax dimension(1) ins(%a: memref<4x9xf32>) outs(%b: memref<4x9xf32>)
 return }

//--- winograd.mlir
//- winograd
func.func @f(%a: tensor<2x3x3x5xf32>, %o: tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32> {
 %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%o : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
 return %r : tensor<6x6x5x2xf32> }

//--- half-power.mlir
//- powhalf --print
func.func @f() -> tensor<3xf32> { %k = arith.constant dense<[0xFF800000,-0.0,4.0]> : tensor<3xf32>
 %h = arith.constant dense<0.5> : tensor<3xf32>
 %r = linalg.powf ins(%k,%h: tensor<3xf32>,tensor<3xf32>) outs(%k: tensor<3xf32>) -> tensor<3xf32>
 return %r : tensor<3xf32> }

//--- integer-power.mlir
func.func @f(%a: tensor<11xi32>, %b: tensor<11xi32>, %c: tensor<11xf32>) -> tensor<11xf32> {
 %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->(i)>],iterator_types=["parallel"]} ins(%a,%b: tensor<11xi32>,tensor<11xi32>) outs(%c: tensor<11xf32>) { ^b(%x: i32, %y: i32, %o: f32):
 %v = math.fpowi %o, %x : f32, i32
 linalg.yield %v : f32 } -> tensor<11xf32>
 return %r : tensor<11xf32> }

//--- float-class.mlir
//- isinf
func.func @f(%a: f32) -> i1 { %r = math.isinf %a : f32
 return %r : i1 }

//--- clamp.mlir
func.func @f(%a: tensor<11xf32>, %b: tensor<11xf32>, %c: tensor<11xf32>) -> tensor<11xf32> {
 %r = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->(i)>],iterator_types=["parallel"]} ins(%a,%b: tensor<11xf32>,tensor<11xf32>) outs(%c: tensor<11xf32>) { ^b(%x: f32, %y: f32, %o: f32):
 %v = math.clampf %x to [%y, %o] : f32
 linalg.yield %v : f32 } -> tensor<11xf32>
 return %r : tensor<11xf32> }

//--- nested.mlir
//- nested
module { module @in { func.func @f(%a: tensor<8xf32>) -> tensor<8xf32> {
 %r = linalg.add ins(%a,%a: tensor<8xf32>,tensor<8xf32>) outs(%a: tensor<8xf32>) -> tensor<8xf32>
 return %r : tensor<8xf32> } } }

//--- huge-splat.mlir
func.func @f(%a: tensor<4x200000xf32>, %c: tensor<4x200000xf32>) -> tensor<4x200000xf32> { %w = arith.constant dense<0.5> : tensor<200000x200000xf32>
 %m = linalg.matmul ins(%a,%w: tensor<4x200000xf32>,tensor<200000x200000xf32>) outs(%c: tensor<4x200000xf32>) -> tensor<4x200000xf32>
 return %m : tensor<4x200000xf32> }
