// The loop nests that upstream's sparsifier crashes on or gets wrong.
//
// For each loop, the sparsifier lists which operands can be present together (a
// merge lattice), and emits a loop for each case. `a[i] * b[i]` has one case.
// `a[i] + b[i]` has three: both, only a, and only b. A lone encoded factor just
// drives its loops, which works for nearly any format. The limits are in
// merging, and in renumbering the loops for blocks.

#include "UpstreamLimits.h"

#include "ridge/Model/Sparse/LoopOrder.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge;
using llvm::SmallVector;

/// Whether the body can be nonzero when just the inputs that satisfy
/// `isPresent` are.
static bool
isNonzeroWith(const SparseNest &nest,
              llvm::function_ref<bool(const NestOperand &)> isPresent) {
  SmallVector<double> chances;
  for (const NestOperand &input : nest.inputs())
    chances.push_back(isPresent(input));
  return nest.support.chance(chances) > 0;
}

/// Whether a loop over a sparse level must also run where no operand that it
/// indexes is present, as j must in `a[i, j] * x[i, j] + 0.5` and in
/// `a[i, j] + b[i]`. The sparsifier then uses an iterator that it never set up.
/// It does set it up for one input and a constant, as in `a[i, j] + 0.5`.
/// Any level of the `transposed` input may end up sparse.
static bool addsInvariantTerm(const SparseNest &nest,
                              const NestOperand *transposed) {
  if (nest.inputs().size() == 1)
    return false;
  for (const NestOperand &input : nest.inputs())
    for (const Level &level : input.format.levels)
      if ((level.isSparse() || &input == transposed) &&
          isNonzeroWith(nest, [&](const NestOperand &other) {
            return !llvm::is_contained(other.loops, input.loops[level.dim]);
          }))
        return true;
  return false;
}

/// The sparsifier replaces a blocked operand's loops by its levels, through an
/// inverse map that lists the whole dimensions first and the split ones last.
/// That is right only if the loops are numbered in the same order.
static bool invertsBlocksRightly(const NestOperand &operand) {
  SmallVector<int> whole, split;
  for (const Level &level : operand.format.levels)
    if (!level.modulus)
      (level.divisor > 1 ? split : whole).push_back(operand.loops[level.dim]);
  llvm::sort(split);
  return llvm::is_sorted(llvm::to_vector(llvm::concat<int>(whole, split)));
}

static bool canSplitLoopsFor(const NestOperand &blocked,
                             const SparseNest &nest) {
  // The loop over one single block is folded away, and then has no bounds.
  auto isOneBlock = [&](const Level &level) {
    return level.divisor > 1 &&
           nest.loopSizes[blocked.loops[level.dim]] == level.divisor;
  };
  return invertsBlocksRightly(blocked) &&
         llvm::none_of(blocked.format.levels, isOneBlock) &&
         llvm::all_of(nest.operands, [&](const NestOperand &other) {
           return !other.format.isEncoded() ||
                  (other.format.levels == blocked.format.levels &&
                   other.loops == blocked.loops);
         });
}

static bool hasDenseUnderSparse(const Format &format) {
  return !std::is_partitioned(
      format.levels.begin(), format.levels.end(),
      [](const Level &level) { return !level.isSparse(); });
}

static std::optional<llvm::StringRef>
findInputLimit(const SparseNest &nest, unsigned index, bool isUnsorted) {
  const NestOperand &input = nest.operands[index];
  const Format &format = input.format;
  if (format.isBlocked() && !canSplitLoopsFor(input, nest))
    return "upstream's sparsifier cannot split these loops into its blocks";
  bool isFactor = !isNonzeroWith(
      nest, [&](const NestOperand &other) { return &other != &input; });
  if (isFactor && nest.countEncoded() == 1)
    return std::nullopt;
  if (isUnsorted)
    return "levels that are not sorted cannot be merged";
  if (!isFactor && (hasDenseUnderSparse(format) || format.isBlocked()))
    return "upstream's sparsifier cannot add blocks, or a dense level that "
           "lies under a sparse one";
  if (format.has(LevelKind::TwoOfFour))
    return "upstream's sparsifier cannot merge 2:4 levels";
  return std::nullopt;
}

std::optional<UpstreamLimit> ridge::findUpstreamLimit(const SparseNest &nest,
                                                      unsigned unsortedInputs) {
  std::optional<SparseLoopOrder> order = orderSparseLoops(nest);
  if (addsInvariantTerm(nest, order && order->convertedOperand
                                  ? &nest.operands[*order->convertedOperand]
                                  : nullptr))
    return UpstreamLimit{"it adds a constant term or a broadcast one", {}};
  for (auto [index, input] : llvm::enumerate(nest.inputs()))
    if (input.format.isEncoded())
      if (auto reason =
              findInputLimit(nest, index, unsortedInputs >> index & 1))
        return UpstreamLimit{*reason, static_cast<unsigned>(index)};
  if (nest.output().format.isBlocked() &&
      !canSplitLoopsFor(nest.output(), nest))
    return UpstreamLimit{"upstream's sparsifier cannot split these loops into "
                         "the blocks of its result",
                         {}};
  if (!order)
    return UpstreamLimit{"no order of its loops suits all its encodings", {}};
  return std::nullopt;
}
