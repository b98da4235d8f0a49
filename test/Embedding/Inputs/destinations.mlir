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

// Once the copy is gone, the choice may be %out itself.
func.func @chooses_a_copy(%out: !buffer, %other: !buffer, %which: index) {
  %c0 = arith.constant 0 : index
  %isFirst = arith.cmpi eq, %which, %c0 : index
  %copy = memref.alloc() : !buffer
  memref.copy %out, %copy : !buffer to !buffer
  %chosen = arith.select %isFirst, %copy, %other : !buffer
  %turned = memref.alloc() : !buffer
  linalg.transpose ins(%chosen : !buffer) outs(%turned : !buffer) permutation = [1, 0]
  memref.copy %turned, %out : !buffer to !buffer
  return
}

// The temporary and the destination have one type, but not the same sizes.
func.func @regroups(%a: memref<?x?xf32>, %out: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %a, %c0 : memref<?x?xf32>
  %n = memref.dim %a, %c1 : memref<?x?xf32>
  %p = memref.dim %out, %c0 : memref<?x?xf32>
  %q = memref.dim %out, %c1 : memref<?x?xf32>
  %t = memref.alloc(%m, %n) : memref<?x?xf32>
  %flat = memref.collapse_shape %t [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %new = memref.expand_shape %flat [[0, 1]] output_shape [%p, %q] : memref<?xf32> into memref<?x?xf32>
  linalg.negf ins(%a : memref<?x?xf32>) outs(%t : memref<?x?xf32>)
  memref.copy %new, %out : memref<?x?xf32> to memref<?x?xf32>
  return
}

// A caller may update each result of a call, as if it had a buffer of its own.

func.func private @square_twice(%a: !m) -> (!m, !m) attributes {no_inline} {
  %r = call @square(%a) : (!m) -> !m
  return %r, %r : !m, !m
}

func.func @updates_one_of_two(%a: !m, %x: tensor<64xf32>, %first: !buffer, %second: !buffer) {
  %r:2 = call @square_twice(%a) : (!m) -> (!m, !m)
  %new = tensor.insert_slice %x into %r#0[3, 0] [1, 64] [1, 1] : tensor<64xf32> into !m
  bufferization.materialize_in_destination %new in writable %first : (!m, !buffer) -> ()
  bufferization.materialize_in_destination %r#1 in writable %second : (!m, !buffer) -> ()
  return
}

func.func private @snapshot(%from: !buffer) -> !m attributes {no_inline} {
  %a = bufferization.to_tensor %from restrict : !buffer to !m
  return %a : !m
}

func.func @updates_a_snapshot(%from: !buffer, %x: tensor<64xf32>, %out: !buffer) {
  %a = call @snapshot(%from) : (!buffer) -> !m
  %new = tensor.insert_slice %x into %a[3, 0] [1, 64] [1, 1] : tensor<64xf32> into !m
  bufferization.materialize_in_destination %new in writable %out : (!m, !buffer) -> ()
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
