// A compiled function, linked into this process.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_PROGRAM_H
#define RIDGE_LIB_EXECUTION_PROGRAM_PROGRAM_H

#include "Image.h"
#include "MemoryPool.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace ridge {

/// Dense row-major data. It is laid out as the C API's RidgeTensor.
struct ProgramTensor {
  void *data;
  /// Of a result, what to give to MemoryPool::release.
  void *allocation;
  int64_t shape[kMaxProgramRank];
};

/// Unlike a JitModule it needs no IR and no compiler run, reuses memory between
/// calls, and survives a failed check.
class Program {
public:
  explicit Program(ProgramImage image);
  ~Program();

  /// Fails if this machine cannot stand in for the CPU that the code is for.
  llvm::Error link();
  bool isLinked() const { return entry; }

  /// Takes as many tensors as the manifest lists. Several threads may call it.
  llvm::Error run(const ProgramTensor *arguments, ProgramTensor *results) const;

  const ProgramImage image;

private:
  std::unique_ptr<llvm::orc::LLJIT> linker;
  void (*entry)(void **) = nullptr;
  std::shared_ptr<MemoryPool> pool = std::make_shared<MemoryPool>();
};

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_PROGRAM_H
