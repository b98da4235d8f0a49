// The work, bytes and time of a linalg op whose operands are already encoded.

#ifndef RIDGE_ANALYSIS_SPARSE_SPARSECOST_H
#define RIDGE_ANALYSIS_SPARSE_SPARSECOST_H

#include "ridge/Analysis/Sparse/SparsityAnalysis.h"
#include "ridge/Model/Cost/Demand.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

struct SparseCost {
  /// How often the body runs, zeros stored in blocks included.
  double iterations = 0;
  /// For each operand of the op that is encoded: the bytes of its values,
  /// positions and coordinates.
  llvm::SmallVector<std::optional<double>> storedBytes;
  /// With the kernel that the op records, or else the one Ridge would choose.
  double seconds = 0;
  /// Whether transfers take longer than the work in the core.
  bool isMemoryBound = false;
  /// Such as "CSR, slices kernel".
  std::string description;
  /// What `seconds` follows from.
  Demand demand;
};

/// Share one `analysis` between the ops of a module. `loopSizes` is needed if
/// the op has dynamic ones. The error says why the cost is unknown.
llvm::Expected<SparseCost>
getSparseCost(mlir::linalg::LinalgOp op, SparsityAnalysis &analysis,
              const Target &target, unsigned threads,
              llvm::ArrayRef<int64_t> loopSizes = {});

} // namespace ridge

#endif // RIDGE_ANALYSIS_SPARSE_SPARSECOST_H
