// Keeps the memory that one call frees, for the next.
//
// glibc gives large blocks back to the system, so without a pool every call of
// a model faults its temporaries in again, which can take longer than its
// arithmetic. A request gets the smallest idle block that fits, unless that is
// more than twice too large. A block that stays idle for some calls is freed.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_MEMORYPOOL_H
#define RIDGE_LIB_EXECUTION_PROGRAM_MEMORYPOOL_H

#include "llvm/ADT/simple_ilist.h"

#include <map>
#include <memory>
#include <mutex>

namespace ridge {

/// Every member may be called from any thread.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
public:
  struct Block;
  /// The blocks that one call holds, so that they can be freed if it fails.
  using Loans = llvm::simple_ilist<Block>;

  /// Lies just before its data.
  struct alignas(64) Block : llvm::ilist_node<Block> {
    size_t capacityBytes = 0;
    uint64_t idleSinceCall = 0;
    /// Null while it is idle, and once it has outlived its call.
    Loans *loans = nullptr;
    /// Null while it is idle. A result may outlive its program.
    std::shared_ptr<MemoryPool> pool;
  };

  /// Null if memory runs out.
  void *allocate(size_t bytes, Loans &loans);
  static void release(void *data);
  /// Takes `data` off `loans`, if it is there, and says whether it was.
  bool keep(void *data, Loans &loans);
  /// Blocks that a successful call still holds stay allocated: a global may
  /// refer to them.
  void endCall(Loans &loans, bool hasFailed);
  /// Frees the idle blocks, and from now on each one that comes back.
  void close();

private:
  std::mutex mutex;
  /// By capacity.
  std::multimap<size_t, Block *> idle;
  uint64_t calls = 0;
  bool isClosed = false;
};

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_MEMORYPOOL_H
