// Decides the encodings of a module's tensors, without changing it.

#include "ridge/Planning/Encodings/EncodingPlan.h"

#include "Analysis/Residency.h"
#include "DenseBaseline.h"
#include "TensorGroups.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace ridge;

// A user's own encoding draws advice when another is this many times as fast.
static constexpr double kAdviceGain = 1.5;

namespace {

class Planner {
public:
  Planner(ModuleOp module, const Target &target, const EncodingOptions &options)
      : module(module), options(options), machine(target, options.threads),
        analysis(module) {}

  FailureOr<EncodingPlan> run();

private:
  void addOp(linalg::LinalgOp op);
  void addTensors();
  /// With `advising`, tensors that Ridge may not change are free too.
  FormatProblem makeProblem(bool advising) const;
  void solve(const FormatProblem &problem);
  bool review(FormatProblem &problem) const;
  void advise();

  ModuleOp module;
  const EncodingOptions &options;
  SparseMachine machine;
  SparsityAnalysis analysis;
  EncodingPlan plan;
  std::vector<TensorFacts> facts;
};

} // namespace

/// The op's loop sizes under `dynamic-size`. None if the statistics of a sparse
/// operand rest on an assumed size, or if the nest is not just the op's.
static SmallVector<int64_t> getPlannedSizes(const SparseOp &described,
                                            const EncodingOptions &options) {
  linalg::LinalgOp op = described.op;
  if (!options.getDynamicSize || !described.nest.hasDynamicSizes ||
      described.nest.loopSizes.size() != op.getNumLoops())
    return {};
  for (auto [operand, nested] :
       llvm::zip(described.operands, described.nest.operands))
    if (nested.sparsity &&
        !cast<ShapedType>(operand.value.getType()).hasStaticShape())
      return {};
  SmallVector<int64_t> sizes = op.getStaticLoopRanges();
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    Value value;
    unsigned axis;
    if (ShapedType::isDynamic(size) &&
        succeeded(op.mapIterationSpaceDimToOperandDim(loop, value, axis)))
      size = std::max<int64_t>(
          1, options.getDynamicSize(value, axis).value_or(kAssumedSparseSize));
  }
  return sizes;
}

static bool usesFloats(linalg::LinalgOp op) {
  auto isFloating = [](Type type) { return isa<FloatType, ComplexType>(type); };
  return llvm::any_of(op.getBlock()->getArgumentTypes(), isFloating) ||
         llvm::any_of(*op.getBlock(), [&](Operation &scalarOp) {
           return llvm::any_of(scalarOp.getResultTypes(), isFloating);
         });
}

void Planner::addOp(linalg::LinalgOp op) {
  if (getRearrangedInput(op) || !hasSparseInput(op, analysis))
    return;
  if (op->hasAttr(tiling::kScheduleAttrName)) {
    plan.declined.emplace_back(op, "it has a dense schedule already");
    return;
  }
  if (options.strictFp && usesFloats(op)) {
    plan.declined.emplace_back(
        op, "strict-fp forbids skipping zeros, which changes 0 x Inf");
    return;
  }
  llvm::Expected<SparseOp> described = op->hasAttr(kSparseKernelAttrName)
                                           ? describeEncodedOp(op, analysis)
                                           : describeCandidateOp(op, analysis);
  if (!described) {
    plan.declined.emplace_back(op, llvm::toString(described.takeError()));
    return;
  }
  if (SmallVector<int64_t> sizes = getPlannedSizes(*described, options);
      !sizes.empty() && !op->hasAttr(kSparseKernelAttrName))
    described = cantFail(describeCandidateOp(op, analysis, sizes));
  plan.ops.push_back({std::move(*described)});
}

void Planner::addTensors() {
  GroupFinder finder(plan.ops, analysis);
  DenseMap<Value, int> indices;
  for (PlannedOp &op : plan.ops) {
    for (auto [operand, described] :
         llvm::zip_equal(op.described.operands, op.described.nest.operands)) {
      if (!described.sparsity) {
        op.tensors.push_back(-1);
        continue;
      }
      auto known = indices.find(operand.value);
      op.tensors.push_back(known == indices.end() ? plan.tensors.size()
                                                  : known->second);
      if (known != indices.end())
        continue;
      TensorGroup group{{operand.value}, operand.constant};
      if (described.format.isEncoded())
        group.isComputed = !operand.use;
      else if (!operand.constant)
        group = finder.find(operand.value);
      for (Value value : group.values)
        indices[value] = plan.tensors.size();

      // One constant that is passed along is known as well as one that is read.
      bool isOneConstant = group.feeds.size() == 1 && !group.isComputed &&
                           !group.isInPublicSignature &&
                           described.sparsity == group.feeds.front().second;
      facts.push_back(
          {described.sparsity, described.elementBytes,
           operand.constant || isOneConstant,
           !cast<ShapedType>(operand.value.getType()).hasStaticShape(),
           group.isComputed});
      PlannedTensor &tensor = plan.tensors.emplace_back();
      tensor = {std::move(group), described.sparsity, op.described.op};
      tensor.hasAssumedDensity = operand.hasAssumedDensity;
      tensor.hadEncoding = described.format.isEncoded();
    }
  }
}

FormatProblem Planner::makeProblem(bool advising) const {
  FormatProblem problem;
  for (auto [tensor, known] : llvm::zip_equal(plan.tensors, facts)) {
    const TensorGroup &group = tensor.group;
    bool isKept = tensor.wasEncoded() ||
                  (group.isInPublicSignature && !options.signatures);
    FormatProblem::Tensor &added = problem.tensors.emplace_back();
    added.facts = known;
    added.keepsDenseCopy = group.constant && !tensor.wasEncoded();
    if ((isKept && !advising) || tensor.hasAssumedDensity ||
        !group.obstacle.empty())
      added.fixed = getFormat(group.values.front().getType());
  }
  for (const PlannedOp &op : plan.ops)
    problem.ops.push_back({op.described.nest, op.tensors, op.denseSeconds,
                           countExecutions(op.described.op)});
  return problem;
}

void Planner::advise() {
  auto isKept = [&](const PlannedTensor &tensor) {
    return tensor.wasEncoded()
               ? !tensor.hasAssumedDensity
               : tensor.group.isInPublicSignature && !options.signatures;
  };
  if (llvm::none_of(plan.tensors, isKept))
    return;
  FormatSolution free = searchFormats(makeProblem(true), machine);
  for (auto [tensor, ranking] : llvm::zip_equal(plan.tensors, free.rankings)) {
    const PricedFormat &best = ranking.front();
    double gain = tensor.ranking.front().seconds / best.seconds;
    if (isKept(tensor) && !(best.format == tensor.format()) &&
        (!tensor.wasEncoded() || gain >= kAdviceGain))
      tensor.advice = best;
  }
}

void Planner::solve(const FormatProblem &problem) {
  FormatSolution solution = searchFormats(problem, machine);
  for (auto [tensor, ranking] :
       llvm::zip_equal(plan.tensors, solution.rankings))
    tensor.ranking = std::move(ranking);
  for (auto [op, kernel] : llvm::zip_equal(plan.ops, solution.kernels))
    op.kernel = std::move(kernel);
}

/// Fixes the formats that the review changes, and returns whether there are
/// any.
bool Planner::review(FormatProblem &problem) const {
  bool changed = false;
  for (auto [tensor, open] : llvm::zip_equal(plan.tensors, problem.tensors)) {
    std::optional<size_t> wanted = open.fixed ? 0 : options.review(tensor);
    if (wanted && (*wanted == 0 || *wanted >= tensor.ranking.size()))
      continue;
    open.fixed = wanted ? tensor.ranking[*wanted].format
                        : getFormat(tensor.group.values.front().getType());
    changed = true;
  }
  return changed;
}

FailureOr<EncodingPlan> Planner::run() {
  bool valid = succeeded(analysis.verifyHints());
  module.walk([&](linalg::LinalgOp op) {
    if (op->hasAttr(kSparseKernelAttrName))
      valid &= succeeded(readRecordedKernel(op, analysis));
    if (valid)
      addOp(op);
  });
  if (!valid || failed(priceDenseOps(plan.ops, machine, options.strictFp)))
    return failure();
  for (PlannedOp &op : plan.ops)
    for (NestOperand &operand : op.described.nest.operands)
      if (operand.isConstant && options.constantValueBytes)
        operand.elementBytes = options.constantValueBytes;
  addTensors();
  FormatProblem problem = makeProblem(false);
  solve(problem);
  if (options.review && review(problem))
    solve(problem);
  advise();
  return std::move(plan);
}

FailureOr<EncodingPlan> ridge::planEncodings(ModuleOp module,
                                             const Target &target,
                                             const EncodingOptions &options) {
  return Planner(module, target, options).run();
}
