// Cuts a kernel's loops where its guards change, so that most code needs none.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_SEAMS_H
#define RIDGE_LIB_CODEGEN_KERNELS_SEAMS_H

#include "Frame.h"

#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

class Seams {
public:
  /// `loops` are the kernel's, collapsed.
  Seams(const Kernel &kernel, llvm::ArrayRef<Loop> loops);

  bool empty() const { return guards.empty(); }
  /// The pieces [begin, end) of the static `loop` inside `outer`. Each is whole
  /// register tiles, or else the remainder.
  llvm::SmallVector<std::pair<int64_t, int64_t>> cut(const Frame &outer,
                                                     unsigned loop) const;
  /// Whether no guard changes along these `iterations` of `loop`.
  bool areSettled(unsigned loop, Interval iterations) const;

private:
  llvm::SmallVector<Guard, 0> guards;
  llvm::ArrayRef<Loop> loops;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_SEAMS_H
