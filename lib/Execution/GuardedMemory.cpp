// Memory that ends at a page which cannot be touched.

#include "ridge/Execution/GuardedMemory.h"

#include "llvm/Support/Memory.h"
#include "llvm/Support/Process.h"

#include <cstring>
#include <sys/mman.h>

using namespace ridge;
using llvm::sys::Memory;
using llvm::sys::MemoryBlock;

static constexpr char kUntouched = -1;
// What malloc aligns to.
static constexpr size_t kAlignmentBytes = 16;

static size_t getPageBytes() {
  return llvm::sys::Process::getPageSizeEstimate();
}

/// A mapping is a page that holds its own description, the data, and the guard.
static MemoryBlock &getMapping(const void *memory) {
  return *reinterpret_cast<MemoryBlock *>(
      llvm::alignDown(reinterpret_cast<uintptr_t>(memory), getPageBytes()) -
      getPageBytes());
}

static void check(std::error_code error) {
  if (error)
    llvm::reportFatalUsageError("cannot map guarded memory: " +
                                llvm::Twine(error.message()));
}

static char *mapExactly(size_t bytes) {
  size_t page = getPageBytes(), data = llvm::alignTo(bytes, page);
  std::error_code error;
  MemoryBlock mapping = Memory::allocateMappedMemory(
      data + 2 * page, nullptr, Memory::MF_READ | Memory::MF_WRITE, error);
  check(error);
  char *first = static_cast<char *>(mapping.base()) + page;
  std::memset(first, kUntouched, data);
  if (mprotect(first + data, page, PROT_NONE))
    check(llvm::errnoAsErrorCode());
  getMapping(first) = mapping;
  return first + data - bytes;
}

void *ridge::allocateGuarded(size_t bytes) {
  return mapExactly(llvm::alignTo(bytes, kAlignmentBytes));
}

void ridge::freeGuarded(void *memory) {
  if (!memory)
    return;
  MemoryBlock mapping = getMapping(memory);
  check(Memory::releaseMappedMemory(mapping));
}

HostTensor ridge::cloneGuarded(const HostTensor &tensor, bool isWritable) {
  llvm::ArrayRef<char> bytes = tensor.getBytes();
  char *data = mapExactly(bytes.size());
  llvm::copy(bytes, data);
  if (!isWritable && !bytes.empty())
    check(Memory::protectMappedMemory({data, bytes.size()}, Memory::MF_READ));
  return {tensor.getShape(), tensor.getElementType(), data, data, freeGuarded};
}

bool ridge::isSlackIntact(const HostTensor &tensor) {
  const char *end = tensor.getBytes().end();
  size_t slack = llvm::offsetToAlignedAddr(end, llvm::Align(getPageBytes()));
  return std::all_of(end, end + slack,
                     [](char byte) { return byte == kUntouched; });
}
