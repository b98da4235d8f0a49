// The loop nests that upstream's sparsifier crashes on or gets wrong.
//
// This is the one description of them. The format search chooses no encodings
// that meet a limit, and the lowering converts written encodings that do.

#ifndef RIDGE_LIB_MODEL_SPARSE_UPSTREAMLIMITS_H
#define RIDGE_LIB_MODEL_SPARSE_UPSTREAMLIMITS_H

#include "ridge/Model/Sparse/SparseNest.h"

namespace ridge {

struct UpstreamLimit {
  /// Completes "the op is converted, because ...".
  llvm::StringRef reason;
  /// The input that gets past the limit if all its levels are made compressed
  /// and sorted. If there is none, the op must run on dense copies.
  std::optional<unsigned> input;
};

/// The first limit that `nest` meets. Reads only the sizes of the loops, the
/// support, and each operand's format and loops. `unsortedInputs` has a bit for
/// each input with a `nonordered` level, which a Format does not record.
std::optional<UpstreamLimit> findUpstreamLimit(const SparseNest &nest,
                                               unsigned unsortedInputs = 0);

} // namespace ridge

#endif // RIDGE_LIB_MODEL_SPARSE_UPSTREAMLIMITS_H
