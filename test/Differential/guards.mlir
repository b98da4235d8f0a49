// The guards catch what they are for.
// RUN: env ASAN_OPTIONS=handle_segv=0:allow_user_poisoning=0 \
// RUN:   not --crash ridge-run %s --function=reads --guard --check=false --time=false
// RUN: ridge-run %s --function=reads --check=false --time=false
// RUN: not ridge-run %s --function=writes --guard --check=false --time=false 2>&1 | FileCheck %s
// CHECK: it wrote past the end of a result

func.func @reads(%x: tensor<5xf32>) -> f32 {
  %five = arith.constant 5 : index
  %0 = tensor.extract %x[%five] : tensor<5xf32>
  return %0 : f32
}

func.func @writes(%x: f32) -> tensor<5xf32> {
  %five = arith.constant 5 : index
  %empty = tensor.empty() : tensor<5xf32>
  %0 = tensor.insert %x into %empty[%five] : tensor<5xf32>
  return %0 : tensor<5xf32>
}
