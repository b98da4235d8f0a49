// Memory that ends at a page which cannot be touched, for testing generated
// code.

#ifndef RIDGE_EXECUTION_GUARDEDMEMORY_H
#define RIDGE_EXECUTION_GUARDEDMEMORY_H

#include "ridge/Execution/HostTensor.h"

namespace ridge {

/// Like malloc and free. New memory holds bytes of 0xff, which are NaNs.
void *allocateGuarded(size_t bytes);
void freeGuarded(void *memory);

/// A copy whose last element is the last before the guard.
HostTensor cloneGuarded(const HostTensor &tensor, bool isWritable);

/// Whether the bytes between a tensor in guarded memory and its guard, which
/// alignment leaves, are as they were when it was allocated.
bool isSlackIntact(const HostTensor &tensor);

} // namespace ridge

#endif // RIDGE_EXECUTION_GUARDEDMEMORY_H
