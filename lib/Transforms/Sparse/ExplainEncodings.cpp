// Words the remarks of ridge-select-encodings.

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Support/Units.h"
#include "ridge/Transforms/Sparse/Encodings.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace ridge;

static constexpr llvm::StringLiteral kCategory = "ridge-sparse";

namespace {
/// An op that runs a sparse kernel, and the operand that a tensor is to it.
using Use = std::pair<const PlannedOp *, unsigned>;
} // namespace

static std::string describeTensor(const PlannedTensor &tensor) {
  Value value = tensor.group.values.front();
  std::string text;
  llvm::raw_string_ostream os(text);
  // A constant may be gone by now, with its arrays in its place.
  if (tensor.group.constant)
    os << "a constant";
  else if (FunctionOpInterface function = getFunctionOfArgument(value))
    os << "argument " << cast<BlockArgument>(value).getArgNumber() << " of @"
       << function.getName();
  else
    os << "an intermediate";
  os << " (";
  llvm::interleave(tensor.sparsity->getShape(), os, "x");
  os << llvm::formatv(", {0}{1:f0} nonzeros, density {2})",
                      tensor.group.constant      ? ""
                      : tensor.hasAssumedDensity ? "assumed "
                                                 : "about ",
                      tensor.sparsity->nonzeros(),
                      llvm::format("%.3g", tensor.sparsity->density()));
  return text;
}

static std::string describePrice(const PricedFormat &priced) {
  return priced.format.name() + " at " + formatSeconds(priced.seconds);
}

/// The time of each level, over all the ops that use the tensor.
static std::string describeLevels(const Format &format, ArrayRef<Use> uses,
                                  const LevelPredictors &predictors) {
  SmallVector<double> seconds(format.levels.size() + 1);
  double others = 0;
  llvm::SetVector<StringRef> kernels;
  for (auto [op, operand] : uses) {
    const NestCost &cost = *op->kernel;
    kernels.insert(kernelName(cost.kernel.kind));
    for (auto [term, share] : llvm::zip(cost.terms, cost.split(predictors)))
      (term.operand == operand && term.kind != LevelKind::Operand
           ? seconds[term.level]
           : others) += share;
  }
  std::string text = llvm::join(kernels, " and ") + " kernel; levels: ";
  for (auto [level, time] : llvm::enumerate(seconds))
    text += format.levelName(level) + " " + formatSeconds(time) + ", ";
  return text + "other operands " + formatSeconds(others);
}

static std::string describeAlternatives(const PlannedTensor &tensor) {
  std::string text;
  for (auto [rank, other] : llvm::enumerate(tensor.ranking))
    if (rank == 1 || (rank > 1 && !other.format.isEncoded()))
      text += (rank == 1 ? "; runner-up " : "; ") + describePrice(other);
  return text;
}

static void explainAdvice(const PlannedTensor &tensor) {
  const PricedFormat &advice = *tensor.advice;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "recommend " << describePrice(advice) << " for "
     << describeTensor(tensor) << ", against "
     << describePrice(tensor.ranking.front());
  if (advice.format.isEncoded())
    os << "; write "
       << getEncoding(tensor.firstUser->getContext(), advice.format);
  if (!tensor.wasEncoded())
    os << " in the public signature, or pass signatures=true";
  remarkAssumed(tensor.firstUser, kCategory, "EncodingAdvice", text);
}

/// What the remark on an encoded tensor opens with.
static std::string summarize(const PlannedTensor &tensor) {
  const PricedFormat &best = tensor.ranking.front();
  std::string text =
      llvm::formatv("{0:f0}% of this tensor is zeros, so it {1} sparse.",
                    100 * (1 - tensor.sparsity->density()),
                    tensor.wasEncoded() ? "stays" : "becomes");
  for (const PricedFormat &other : ArrayRef(tensor.ranking).drop_front())
    if (!other.format.isEncoded() && best.seconds > 0)
      text += llvm::formatv(" Its ops are then {0:f2}x as fast as dense ones.",
                            other.seconds / best.seconds);
  return text;
}

static void explainTensor(const PlannedTensor &tensor, ArrayRef<Use> uses,
                          const LevelPredictors &predictors) {
  const Format &format = tensor.format();
  std::string subject = describeTensor(tensor);
  if (!format.isEncoded()) {
    // A result that cannot be written sparse was never in question.
    bool hadChoice = !tensor.group.isComputed || tensor.ranking.size() > 1;
    if (!tensor.advice && hadChoice)
      remarkDeclined(
          tensor.firstUser, kCategory, "StaysDense",
          subject + " stays " + describePrice(tensor.ranking.front()) +
              (tensor.group.obstacle.empty() ? describeAlternatives(tensor)
                                             : ": " + tensor.group.obstacle));
  } else if (uses.empty()) {
    remarkDeclined(tensor.firstUser, kCategory, "NoKernel",
                   "no order of the loops suits the encoding of " + subject);
  } else {
    remarkChosen(
        tensor.firstUser, kCategory, "Encoding",
        summarize(tensor) + " Ridge " +
            llvm::formatv("{0} {1} for {2}, with {3}-bit positions and {4}-bit "
                          "coordinates; {5}{6}; skips zeros",
                          tensor.wasEncoded() ? "kept" : "chose",
                          describePrice(tensor.ranking.front()), subject,
                          8 * format.positionBytes(),
                          8 * format.coordinateBytes(),
                          describeLevels(format, uses, predictors),
                          describeAlternatives(tensor)));
  }
  if (tensor.advice)
    explainAdvice(tensor);
}

void ridge::explainEncodings(const EncodingPlan &plan,
                             const SparseMachine &machine) {
  std::vector<SmallVector<Use, 1>> uses(plan.tensors.size());
  for (const PlannedOp &op : plan.ops)
    for (auto [operand, tensor] : llvm::enumerate(op.tensors))
      if (tensor >= 0 && op.kernel)
        uses[tensor].emplace_back(&op, operand);
  for (auto [tensor, tensorUses] : llvm::zip_equal(plan.tensors, uses))
    explainTensor(tensor, tensorUses, machine.predictors);
  for (const PlannedOp &op : plan.ops) {
    if (op.kernel && op.kernel->convertsOperand)
      remarkAssumed(op.described.op, kCategory, "HiddenConversion",
                    "the encodings ask for opposite loop orders, so an operand "
                    "is sorted on every run");
    if (op.kernel && op.described.nest.hasDynamicSizes)
      remarkAssumed(
          op.described.op, kCategory, "AssumedSize",
          llvm::formatv("assumed that the loops have the sizes {0}",
                        llvm::interleaved(op.described.nest.loopSizes, "x")));
  }
  for (const auto &[op, reason] : plan.declined)
    remarkDeclined(op, kCategory, "Declined",
                   op->getName().getStringRef() +
                       " has a sparse input, but is left as it is: " + reason);
}
