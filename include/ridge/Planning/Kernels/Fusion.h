// Groups the ops of a function into kernels. Changes no IR.

#ifndef RIDGE_PLANNING_KERNELS_FUSION_H
#define RIDGE_PLANNING_KERNELS_FUSION_H

#include "ridge/Planning/Kernels/Kernel.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <vector>

namespace ridge::tiling {

/// The extent to plan for when nothing is known of a dynamic one: enough for
/// every level of tiling to matter.
constexpr int64_t kDefaultDynamicExtent = 512;

struct FusionOptions {
  bool strictFp = false;
  /// Describes the unoptimized lowering: a scalar kernel for each op.
  bool isUnoptimized = false;
  /// The size to plan for along a dynamic axis of a value, if one is known.
  std::function<std::optional<int64_t>(mlir::Value, unsigned)> getDynamicSize;
  /// The kind of code to plan for.
  BackEnd backEnd = BackEnd::Kernels;
  /// `strictFp` forbids it too.
  bool allowsWinograd = true;
};

struct Fusion {
  /// In the program order of their last ops.
  std::vector<Kernel> kernels;
  /// The linalg ops that no kernel can do, each with the reason.
  std::vector<std::pair<mlir::Operation *, const char *>> declined;
};

/// Describes an op that a sparse kernel runs, and gives null for any other.
using SparseReader =
    llvm::function_ref<std::shared_ptr<const SparseRoot>(mlir::Operation *)>;

/// Each reduction takes the elementwise ops after it as its epilogue. A kernel
/// takes in a producer that only moves data or widens constants, and any other
/// elementwise producer if no element is then computed twice. With no
/// `readSparse`, ops with sparse operands are declined.
Fusion fuse(mlir::FunctionOpInterface function, const FusionOptions &options,
            SparseReader readSparse = nullptr);

} // namespace ridge::tiling

#endif // RIDGE_PLANNING_KERNELS_FUSION_H
