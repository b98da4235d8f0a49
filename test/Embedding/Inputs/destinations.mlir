// destinations.py says what each function must compute, and allocate.
!m = tensor<64x64xf32>
!buffer = memref<64x64xf32>
!cache = tensor<4096x1024xf32>
!row = tensor<1024xf32>

// Results that are materialized in the caller's buffer.

func.func @sum(%a: !cache, %b: !cache, %out: memref<4096x1024xf32>) {
  %e = tensor.empty() : !cache
  %r = linalg.add ins(%a, %b : !cache, !cache) outs(%e : !cache) -> !cache
  bufferization.materialize_in_destination %r in restrict writable %out : (!cache, memref<4096x1024xf32>) -> ()
  return
}

func.func @dynamic(%a: tensor<?x?xf32>, %out: memref<?x?xf32>) {
  %r = linalg.negf ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  bufferization.materialize_in_destination %r in restrict writable %out : (tensor<?x?xf32>, memref<?x?xf32>) -> ()
  return
}

func.func private @square(%a: !m) -> !m {
  %e = tensor.empty() : !m
  %r = linalg.mul ins(%a, %a : !m, !m) outs(%e : !m) -> !m
  return %r : !m
}

func.func @through_a_call(%a: !m, %out: memref<4096xf32>) {
  %r = call @square(%a) : (!m) -> !m
  %flat = tensor.collapse_shape %r [[0, 1]] : !m into tensor<4096xf32>
  bufferization.materialize_in_destination %flat in restrict writable %out : (tensor<4096xf32>, memref<4096xf32>) -> ()
  return
}

func.func @reads_its_destination(%out: !buffer) {
  %a = bufferization.to_tensor %out restrict : !buffer to !m
  %e = tensor.empty() : !m
  %r = linalg.transpose ins(%a : !m) outs(%e : !m) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %out : (!m, !buffer) -> ()
  return
}

func.func @saves_the_old(%a: !m, %out: !buffer, %old: !buffer) {
  %r = call @square(%a) : (!m) -> !m
  memref.copy %out, %old : !buffer to !buffer
  bufferization.materialize_in_destination %r in writable %out : (!m, !buffer) -> ()
  return
}

func.func @clears_the_first(%a: !m, %first: !buffer, %second: !buffer) {
  %zero = arith.constant 0.0 : f32
  %r = call @square(%a) : (!m) -> !m
  bufferization.materialize_in_destination %r in writable %first : (!m, !buffer) -> ()
  linalg.fill ins(%zero : f32) outs(%first : !buffer)
  bufferization.materialize_in_destination %r in writable %second : (!m, !buffer) -> ()
  return
}

func.func private @turn(%from: !buffer, %to: !buffer) {
  %a = bufferization.to_tensor %from restrict : !buffer to !m
  %e = tensor.empty() : !m
  %r = linalg.transpose ins(%a : !m) outs(%e : !m) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %to : (!m, !buffer) -> ()
  return
}

func.func @passes_one_buffer_twice(%out: !buffer) {
  call @turn(%out, %out) : (!buffer, !buffer) -> ()
  return
}

// Updates of writable arguments.

func.func @append(%cache: !cache {bufferization.writable = true}, %row: !row, %at: index) -> !cache {
  %r = tensor.insert_slice %row into %cache[%at, 0] [1, 1024] [1, 1] : !row into !cache
  return %r : !cache
}

func.func private @put(%cache: !cache, %w: tensor<1024x8xf32>, %x: tensor<8xf32>, %at: index) -> !cache {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !row
  %zeros = linalg.fill ins(%zero : f32) outs(%e : !row) -> !row
  %row = linalg.matvec ins(%w, %x : tensor<1024x8xf32>, tensor<8xf32>) outs(%zeros : !row) -> !row
  %r = tensor.insert_slice %row into %cache[%at, 0] [1, 1024] [1, 1] : !row into !cache
  return %r : !cache
}

func.func @project(%cache: !cache {bufferization.writable = true}, %w: tensor<1024x8xf32>, %x: tensor<8xf32>, %at: index) -> !cache {
  %r = call @put(%cache, %w, %x, %at) : (!cache, tensor<1024x8xf32>, tensor<8xf32>, index) -> !cache
  return %r : !cache
}

func.func @add_to_rows(%cache: !cache {bufferization.writable = true}, %x: !row, %count: index) -> !cache {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %at = %c0 to %count step %c1 iter_args(%now = %cache) -> !cache {
    %old = tensor.extract_slice %now[%at, 0] [1, 1024] [1, 1] : !cache to !row
    %new = linalg.add ins(%old, %x : !row, !row) outs(%old : !row) -> !row
    %next = tensor.insert_slice %new into %now[%at, 0] [1, 1024] [1, 1] : !row into !cache
    scf.yield %next : !cache
  }
  return %r : !cache
}

// The new elements are not next to each other.
func.func @heads(%cache: tensor<64x10x64xf32> {bufferization.writable = true}, %a: !m, %at: index) -> tensor<64x10x64xf32> {
  %new = call @square(%a) : (!m) -> !m
  %r = tensor.insert_slice %new into %cache[0, %at, 0] [64, 1, 64] [1, 1, 1] : !m into tensor<64x10x64xf32>
  return %r : tensor<64x10x64xf32>
}

func.func @accumulate(%c: !m {bufferization.writable = true}, %a: !m, %b: !m) -> !m {
  %r = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %r : !m
}

// The epilogue reads what the partial sums would overwrite.
func.func @residual(%c: !m {bufferization.writable = true}, %a: tensor<64x4096xf32>, %b: tensor<4096x64xf32>) -> !m {
  %zeros = arith.constant dense<0.0> : !m
  %p = linalg.matmul ins(%a, %b : tensor<64x4096xf32>, tensor<4096x64xf32>) outs(%zeros : !m) -> !m
  %r = linalg.mul ins(%p, %c : !m, !m) outs(%c : !m) -> !m
  return %r : !m
}

func.func @times_itself(%c: !m {bufferization.writable = true}) -> !m {
  %r = linalg.matmul ins(%c, %c : !m, !m) outs(%c : !m) -> !m
  return %r : !m
}

func.func @swap(%a: !m {bufferization.writable = true}, %b: !m {bufferization.writable = true}) -> (!m, !m) {
  %newA = linalg.copy ins(%b : !m) outs(%a : !m) -> !m
  %newB = linalg.copy ins(%a : !m) outs(%b : !m) -> !m
  return %newA, %newB : !m, !m
}

func.func @returns_the_old(%a: !m {bufferization.writable = true}) -> (!m, !m) {
  %new = linalg.negf ins(%a : !m) outs(%a : !m) -> !m
  return %new, %a : !m, !m
}

func.func @not_writable(%a: !m) -> !m {
  %new = linalg.negf ins(%a : !m) outs(%a : !m) -> !m
  return %new : !m
}
