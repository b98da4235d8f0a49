// Functions for test_core.py, which compiles one at a time.

func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %y = arith.addf %x, %x : tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

func.func @several(%x: tensor<3xi8>, %n: i32) -> (i32, tensor<3xi8>, tensor<3xi8>, tensor<2xi1>) {
  %m = arith.addi %n, %n : i32
  %flags = arith.constant dense<[true, false]> : tensor<2xi1>
  return %m, %x, %x, %flags : i32, tensor<3xi8>, tensor<3xi8>, tensor<2xi1>
}

func.func @fill(%buffer: memref<4xf64>, %value: f64) -> memref<4xf64> {
  linalg.fill ins(%value : f64) outs(%buffer : memref<4xf64>)
  return %buffer : memref<4xf64>
}

func.func @add(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c = linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

!m = tensor<200x200xf32>
func.func @cube(%a: !m) -> !m {
  %zeros = arith.constant dense<0.0> : !m
  %b = linalg.matmul ins(%a, %a : !m, !m) outs(%zeros : !m) -> !m
  %c = linalg.matmul ins(%b, %a : !m, !m) outs(%zeros : !m) -> !m
  return %c : !m
}

// The buffer is larger than any block that glibc keeps.
func.func @large_temporary(%value: i64, %n: index, %at: index) -> i64 {
  %buffer = memref.alloc(%n) : memref<?xi64>
  linalg.fill ins(%value : i64) outs(%buffer : memref<?xi64>)
  %fits = arith.cmpi ult, %at, %n : index
  cf.assert %fits, "outside the buffer"
  %result = memref.load %buffer[%at] : memref<?xi64>
  return %result : i64
}

// Only the functions that are marked as kernels get threads.
func.func private @mark(%limit: index, %marks: memref<2xindex>) attributes {ridge.kernel} {
  scf.forall (%i) in (2) {
    %fits = arith.cmpi ult, %i, %limit : index
    cf.assert %fits, "past the limit"
    memref.store %limit, %marks[%i] : memref<2xindex>
  }
  return
}

func.func @check_in_threads(%limit: index, %marks: memref<2xindex>) {
  call @mark(%limit, %marks) : (index, memref<2xindex>) -> ()
  return
}
