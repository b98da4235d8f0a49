// RUN: ridge-opt %s --split-input-file --verify-diagnostics --ridge-lower-to-llvm=workspace=true -o /dev/null

func.func @dynamic(%x: tensor<?xf32>, %i: index) -> f32 {
  // expected-error@+1 {{a workspace cannot hold this 'memref<?xf32>': its size is known only at run time; use alloc-function and free-function in place of workspace}}
  %y = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %one = tensor.extract %y[%i] : tensor<?xf32>
  return %one : f32
}

// -----

// expected-error@+1 {{it is returned, and outlives the call}}
func.func @returns_memref() -> memref<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  return %m : memref<4xf32>
}

// -----

func.func private @release(%m: memref<4xf32>) {
  memref.dealloc %m : memref<4xf32>
  return
}
func.func @frees_elsewhere() {
  // expected-error@+1 {{the program may free it somewhere else}}
  %m = memref.alloc() : memref<4xf32>
  call @release(%m) : (memref<4xf32>) -> ()
  return
}

// -----

// expected-error@+1 {{a workspace cannot hold the temporaries of 'again', which is recursive}}
func.func private @again(%x: f32, %i: index) -> f32 {
  %m = memref.alloc() : memref<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %y = call @again(%x, %i) : (f32, index) -> f32
  %z = memref.load %m[%i] : memref<4xf32>
  return %z : f32
}

// -----

func.func @two_iterations(%start: memref<f32>, %count: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-error@+1 {{the loop keeps it for more than one iteration}}
  %last:2 = scf.for %i = %c0 to %count step %c1 iter_args(%a = %start, %b = %start) -> (memref<f32>, memref<f32>) {
    %x = memref.load %a[] : memref<f32>
    %y = memref.load %b[] : memref<f32>
    %sum = arith.addf %x, %y : f32
    %new = memref.alloc() : memref<f32>
    memref.store %sum, %new[] : memref<f32>
    scf.yield %new, %a : memref<f32>, memref<f32>
  }
  %result = memref.load %last#1[] : memref<f32>
  return %result : f32
}

// -----

// expected-error@+1 {{need ranked tensors without encodings, but the signature of 'unranked' has 'tensor<*xf32>'}}
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

// -----

func.func @f() {
  return
}
// expected-error@+1 {{the name 'f_workspace_size' is needed for the size of a workspace}}
func.func @f_workspace_size() {
  return
}
