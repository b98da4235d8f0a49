// Calls the @f of product.py on standard input, and writes its result to
// standard output. It is its own C library, so that the tests need none for
// Arm.

#include "f.h"

#include <stddef.h>

#ifdef __aarch64__
enum { kRead = 63, kWrite = 64, kExit = 93 };
#define ARGUMENT(n) __asm__("x" #n)
#define NUMBER __asm__("x8")
#else
enum { kRead = 3, kWrite = 4, kExit = 1 };
#define ARGUMENT(n) __asm__("r" #n)
#define NUMBER __asm__("r7")
#endif

static long callLinux(long number, long a, void *b, long c) {
  register long first ARGUMENT(0) = a;
  register void *second ARGUMENT(1) = b;
  register long third ARGUMENT(2) = c;
  register long which NUMBER = number;
  __asm__ volatile("svc 0"
                   : "+r"(first)
                   : "r"(second), "r"(third), "r"(which)
                   : "memory");
  return first;
}

void *memset(void *to, int byte, size_t size) {
  while (size--)
    ((char *)to)[size] = byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t size) {
  while (size--)
    ((char *)to)[size] = ((const char *)from)[size];
  return to;
}

void *malloc(size_t size) {
  static _Alignas(16) char heap[1 << 20];
  static size_t used;
  if (size > sizeof(heap) - used)
    callLinux(kExit, 2, NULL, 0);
  char *block = heap + used;
  used += (size + 15) & -16;
  // Code that counts on fresh memory being zero gets NaNs.
  return memset(block, 0xff, size);
}

void free(void *block) {}

void _start(void) {
  static float x[5 * 165];
  if (callLinux(kRead, 0, x, sizeof(x)) != sizeof(x))
    callLinux(kExit, 1, NULL, 0);
  ridge_2d_f32 input = {x, x, 0, {5, 165}, {165, 1}};
  ridge_f_results results;
  _mlir_ciface_f(&results, &input);
  ridge_2d_f32 *y = &results.result0;
  callLinux(kWrite, 1, y->data, y->sizes[0] * y->sizes[1] * sizeof(float));
  callLinux(kExit, 0, NULL, 0);
}
