// Counts the blocks that compiled code allocates and frees. The linker's --wrap
// puts these functions in place of the C library's.

#include <stddef.h>

_Atomic long allocated, freed;

// NOLINTBEGIN: the linker chooses these names.
void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t bytes) {
  ++allocated;
  return __real_malloc(bytes);
}

void *__wrap_calloc(size_t count, size_t size) {
  ++allocated;
  return __real_calloc(count, size);
}

void __wrap_free(void *block) {
  ++freed;
  __real_free(block);
}
// NOLINTEND

void release(void *block) { __wrap_free(block); }
