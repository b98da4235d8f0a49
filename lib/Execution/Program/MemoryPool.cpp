// Keeps the memory that one call frees, for the next.

#include "MemoryPool.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>

using namespace ridge;
using Block = MemoryPool::Block;

// Enough for a caller who takes turns among several shapes.
static constexpr uint64_t kMaxIdleCalls = 16;
// Capacities between one power of two and the next. A size that grows a little
// with each call, as a key cache does, then mostly finds its last block.
static constexpr size_t kCapacitiesPerOctave = 8;

static void destroyBlock(Block *block) {
  block->~Block();
  std::free(block);
}

void *MemoryPool::allocate(size_t bytes, Loans &loans) {
  if (bytes > SIZE_MAX / 4)
    return nullptr;
  size_t capacity = llvm::alignTo(
      bytes,
      std::max(llvm::bit_floor(bytes) / kCapacitiesPerOctave, alignof(Block)));
  std::lock_guard lock(mutex);
  Block *block = nullptr;
  if (auto fit = idle.lower_bound(capacity);
      fit != idle.end() && fit->first <= 2 * capacity) {
    block = fit->second;
    idle.erase(fit);
  } else if (void *memory =
                 std::aligned_alloc(alignof(Block), sizeof(Block) + capacity)) {
    block = new (memory) Block;
    block->capacityBytes = capacity;
  } else {
    return nullptr;
  }
  block->pool = shared_from_this();
  block->loans = &loans;
  loans.push_back(*block);
  return block + 1;
}

void MemoryPool::release(void *data) {
  if (!data)
    return;
  Block *block = static_cast<Block *>(data) - 1;
  std::shared_ptr<MemoryPool> pool = std::move(block->pool);
  assert(pool && "a block is released once");
  std::lock_guard lock(pool->mutex);
  if (Loans *loans = std::exchange(block->loans, nullptr))
    loans->remove(*block);
  if (pool->isClosed)
    return destroyBlock(block);
  block->idleSinceCall = pool->calls;
  // In front of its equals, since it is the likeliest to be in a cache.
  pool->idle.emplace_hint(pool->idle.lower_bound(block->capacityBytes),
                          block->capacityBytes, block);
}

bool MemoryPool::keep(void *data, Loans &loans) {
  std::lock_guard lock(mutex);
  for (Block &block : loans)
    if (&block + 1 == data) {
      block.loans = nullptr;
      loans.remove(block);
      return true;
    }
  return false;
}

void MemoryPool::endCall(Loans &loans, bool hasFailed) {
  while (hasFailed && !loans.empty())
    release(&loans.front() + 1);
  std::lock_guard lock(mutex);
  loans.clearAndDispose([](Block *block) { block->loans = nullptr; });
  if (++calls % kMaxIdleCalls)
    return;
  for (auto entry = idle.begin(); entry != idle.end();) {
    if (calls - entry->second->idleSinceCall <= kMaxIdleCalls) {
      ++entry;
      continue;
    }
    destroyBlock(entry->second);
    entry = idle.erase(entry);
  }
}

void MemoryPool::close() {
  std::lock_guard lock(mutex);
  isClosed = true;
  for (auto [capacity, block] : std::exchange(idle, {}))
    destroyBlock(block);
}
