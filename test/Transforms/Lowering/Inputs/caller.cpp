// Calls @f of convention.mlir as a C program would, with arguments that are
// read-only, barely aligned, and end where memory ends.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

struct Matrix {
  float *allocation, *data;
  int64_t offset, sizes[2], strides[2];
};

extern "C" void _mlir_ciface_f(Matrix *result, Matrix *a, Matrix *c);

constexpr int kRows = 33, kColumns = 40, kCount = kRows * kColumns;

static Matrix makeGuarded(float value) {
  size_t page = sysconf(_SC_PAGESIZE), size = (kCount * 4 / page + 1) * page;
  auto *memory =
      static_cast<char *>(mmap(nullptr, size + page, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  float *data = reinterpret_cast<float *>(memory + size) - kCount;
  std::fill_n(data, kCount, value);
  mprotect(memory, size, PROT_READ);
  mprotect(memory + size, page, PROT_NONE);
  return {data, data, 0, {kRows, kColumns}, {kColumns, 1}};
}

int main() {
  Matrix a = makeGuarded(1), c = makeGuarded(2), result;
  size_t inUse = 0;
  for (int call = 0; call < 1000; ++call) {
    _mlir_ciface_f(&result, &a, &c);
    float *data = result.data + result.offset;
    if (std::count(data, data + kCount, 2 + (2 + 20.F) * 20) != kCount)
      return 1;
    std::free(result.allocation);
    if (call == 10)
      inUse = mallinfo2().uordblks;
  }
  return mallinfo2().uordblks == inUse ? 0 : 2;
}
