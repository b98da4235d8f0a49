// Fuzzes the readers of tensor files. The first byte picks the file's name, the
// element type and the rank that is asked for.

#include "ridge/Data/TensorFile.h"

using namespace ridge;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  const char *names[] = {"a.mtx", "a.tns", "a.smtx", "a.npy"};
  const ScalarType types[] = {{ScalarType::Float, 32},
                              {ScalarType::Float, 16},
                              {ScalarType::Signed, 8},
                              {ScalarType::Complex, 128}};
  if (size == 0)
    return 0;
  unsigned char choice = data[0];
  llvm::SmallVector<int64_t> shape(choice >> 4 & 3, -1);
  llvm::MemoryBufferRef file({data + 1, size - 1}, names[choice & 3]);
  auto contents = llvm::expectedToOptional(
      parseTensorFile(file, shape, types[choice >> 2 & 3]));
  // What is accepted must be sound enough to use.
  if (auto *entries =
          contents ? std::get_if<SparseEntries>(&*contents) : nullptr)
    if (llvm::all_of(entries->shape,
                     [](int64_t extent) { return extent < 100; }))
      (void)entries->toDense();
  return 0;
}
