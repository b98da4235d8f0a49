// Describes a machine from what its system says, so that tests can make one up.

#ifndef RIDGE_LIB_TARGET_HOST_H
#define RIDGE_LIB_TARGET_HOST_H

#include "ridge/Target/Target.h"

#include "llvm/ADT/StringMap.h"

namespace ridge {

struct HostFacts {
  /// As LLVM detects them.
  std::string triple, cpu;
  llvm::StringMap<bool> features;
  /// The physical cores that the process may run on.
  unsigned cores = 1;
  /// The folder that holds Linux's `proc` and `sys`; empty for the real ones.
  std::string root;
};

Target describeHost(const HostFacts &facts);

} // namespace ridge

#endif // RIDGE_LIB_TARGET_HOST_H
