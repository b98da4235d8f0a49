// A heap whose blocks end at a page that cannot be touched, and which cannot be
// touched at all once they are freed. The linker's --wrap puts it in place of
// malloc. It shares no code with the one in ridge-run.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// What malloc aligns to, and what a new block is filled with.
enum { kAlignment = 16, kUntouched = 0xfb };

// A mapping is a page that starts with this, the data, and the guard page.
struct Header {
  char *block;
  size_t bytes, mappedBytes;
};

static size_t roundUp(size_t bytes, size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

static void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  abort();
}

static struct Header *getHeader(char *block) {
  size_t page = getpagesize();
  return (struct Header *)(block - (uintptr_t)block % page - page);
}

void *allocateGuarded(size_t alignment, size_t bytes) {
  size_t page = getpagesize(), data = roundUp(bytes, page);
  char *mapping = mmap(NULL, data + 2 * page, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED || mprotect(mapping + page + data, page, PROT_NONE))
    fail("cannot map guarded memory");
  memset(mapping + page, kUntouched, data);
  char *block = mapping + page + data - roundUp(bytes, alignment);
  *getHeader(block) = (struct Header){block, bytes, data + 2 * page};
  return block;
}

void makeReadOnly(char *block) {
  struct Header *header = getHeader(block);
  if (mprotect(header, header->mappedBytes - getpagesize(), PROT_READ))
    fail("cannot protect an argument");
}

void freeGuarded(char *block) {
  if (!block)
    return;
  struct Header *header = getHeader(block);
  if (header->block != block)
    fail("it freed what malloc did not return");
  char *guard = (char *)header + header->mappedBytes - getpagesize();
  for (char *at = block + header->bytes; at < guard; ++at)
    if (*at != (char)kUntouched)
      fail("it wrote past the end of an allocation");
  // The addresses stay reserved, so that a later use or free faults.
  if (mmap(header, header->mappedBytes, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
    fail("cannot release guarded memory");
}

// NOLINTBEGIN: the linker chooses these names.
void *__wrap_malloc(size_t bytes) { return allocateGuarded(kAlignment, bytes); }

// LLVM turns a malloc that is then zeroed into this.
void *__wrap_calloc(size_t count, size_t size) {
  return memset(__wrap_malloc(count * size), 0, count * size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes) {
  return allocateGuarded(alignment, bytes);
}

void __wrap_free(void *block) { freeGuarded(block); }
// NOLINTEND
