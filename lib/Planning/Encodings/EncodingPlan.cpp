// Decides the encodings of a module's tensors, without changing it.
//
// 1. Describe each op that has an input with many zeros as a sparse nest.
// 2. Ask the kernel planner what the op takes as a dense kernel, what would be
//    in the caches, and what its epilogue is.
// 3. Group the values that must share a type, and search the groups' formats.
//
// For `relu(W @ x)` with a pruned W, the dense kernel and every sparse one are
// priced with the relu, and with W coming from as far as the function's working
// set makes it. The winner is then written into the IR, and read again as a
// kernel with a sparse storage.

#include "ridge/Planning/Encodings/EncodingPlan.h"

#include "Analysis/Residency.h"
#include "Planning/Kernels/SparseKernels.h"
#include "Planning/Kernels/Steps.h"
#include "TensorGroups.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Model/Cost/Roofline.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace ridge;

// A user's own encoding draws advice when another is this many times as fast.
static constexpr double kAdviceGain = 1.5;

namespace {

class Planner {
public:
  Planner(ModuleOp module, const Target &target, const EncodingOptions &options,
          tiling::KernelPlanner &kernels)
      : module(module), options(options), kernels(kernels),
        machine(target, options.threads), analysis(module) {}

  FailureOr<EncodingPlan> run();

private:
  void addOp(linalg::LinalgOp op);
  tiling::KernelPlan readWithSparseConstants(FunctionOpInterface function);
  void priceDenseOps();
  void addTensors();
  bool isKept(const PlannedTensor &tensor) const;
  FormatProblem keepWhatIsWritten() const;
  void solve(const FormatProblem &problem);
  bool review(FormatProblem &problem) const;
  void advise();

  ModuleOp module;
  const EncodingOptions &options;
  tiling::KernelPlanner &kernels;
  SparseMachine machine;
  SparsityAnalysis analysis;
  EncodingPlan plan;
  /// What could be chosen, had the user written no encoding and no kernel.
  FormatProblem free;
  DenseMap<Operation *, SparseKernel> recorded;
};

} // namespace

/// Whether the op can be planned for the sizes of `dynamic-size`. It cannot if
/// the statistics of a sparse operand rest on an assumed size, or if the nest
/// is not just the op's.
static bool takesPlannedSizes(const SparseOp &described) {
  linalg::LinalgOp op = described.op;
  return described.nest.hasDynamicSizes &&
         described.nest.loopSizes.size() == op.getNumLoops() &&
         llvm::all_of_zip(described.operands, described.nest.operands,
                          [](auto &operand, auto &nested) {
                            return !nested.sparsity ||
                                   cast<ShapedType>(operand.value.getType())
                                       .hasStaticShape();
                          });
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
  auto describe =
      recorded.contains(op) ? describeEncodedOp : describeCandidateOp;
  llvm::Expected<SparseOp> described = describe(op, analysis, {});
  if (described && takesPlannedSizes(*described))
    described = describe(op, analysis,
                         tiling::getPlannedSizes(op, options.getDynamicSize));
  if (described)
    plan.ops.push_back({std::move(*described)});
  else
    plan.declined.emplace_back(op, llvm::toString(described.takeError()));
}

/// The op that does most of the work if the operands stay dense.
static linalg::LinalgOp getDenseRoot(const PlannedOp &op) {
  return op.described.sampled ? op.described.sampled : op.described.op;
}

/// The `cost` of `nest`, at the dynamic sizes that `op` is for.
static double getSeconds(const PlannedOp &op, const tiling::LoopNest &nest,
                         const tiling::ScheduleCost &cost) {
  return cost.seconds * llvm::product_of(op.described.nest.loopSizes, 1.0) /
         nest.countIterations(~tiling::LoopMask(0));
}

/// The demand of `op` on dense operands, where it has no loops of its own in
/// a plan: it is fused, or encoded already, or the target gives only rates.
static Demand getRooflineDemand(const PlannedOp &op,
                                const RooflineModel &model) {
  const SparseNest &nest = op.described.nest;
  double points = llvm::product_of(nest.loopSizes, 1.0), bytes = 0;
  for (const NestOperand &operand : nest.operands)
    bytes += operand.elements() * operand.elementBytes;
  Demand demand = model.getDemand({}, {{{bytes, bytes}}});
  ElementKind kind = nest.output().elementBytes > sizeof(float)
                         ? ElementKind::F64
                         : ElementKind::F32;
  demand.operations[static_cast<unsigned>(kind)] =
      points * (getDenseRoot(op).getBlock()->getOperations().size() - 1);
  return demand;
}

/// The function's kernels, with the reuse distances that they have once all its
/// constants with many zeros are stored sparse. Layers are alike, so if one
/// takes an encoding, so will the others. Its plain ops are priced as dense.
tiling::KernelPlan
Planner::readWithSparseConstants(FunctionOpInterface function) {
  // A coordinate rarely needs more or fewer bytes.
  constexpr double kCoordinateBytes = 2;
  tiling::KernelPlan read = kernels.read(function);
  tiling::priceWhatIsLeft(function, read, kernels);
  for (tiling::PlannedKernel &planned : read.kernels)
    for (auto [operand, access] :
         llvm::zip_equal(planned.kernel.operands, planned.nest.accesses)) {
      if (!operand.constant || !analysis.getPattern(operand.value).constant)
        continue;
      access.storage.kind = Storage::Sparse;
      access.storage.sparseBytes = std::min<double>(
          access.elementBytes, analysis.getSparsity(operand.value)->density() *
                                   (access.elementBytes + kCoordinateBytes));
    }
  tiling::setResidency(function, read, kernels);
  return read;
}

/// Sets the time that each op's encodings have to beat.
void Planner::priceDenseOps() {
  RooflineModel model(machine.target, machine.threads);
  const Machine &hardware = model.getMachine();
  FunctionOpInterface current;
  tiling::KernelPlan sparser;
  for (PlannedOp &op : plan.ops) {
    linalg::LinalgOp root = getDenseRoot(op);
    auto function = root->getParentOfType<FunctionOpInterface>();
    bool hasKernels = function && hardware.describesCore();
    if (hasKernels && function != std::exchange(current, function))
      sparser = readWithSparseConstants(function);
    const tiling::PlannedKernel *planned =
        hasKernels ? kernels.read(function).lookup(root) : nullptr;
    bool isRoot = planned && planned->kernel.root == root;
    bool isDense = op.described.nest.countEncoded() == 0;
    if (isRoot)
      tiling::addSurroundings(op.described, *sparser.lookup(root), hardware);
    // The dense kernel's epilogue applies the mask, which the nest takes in.
    if (op.described.sampled)
      op.described.nest.epilogueSlots = op.described.nest.epilogueBytes = 0;
    auto plain = llvm::find_if(
        sparser.plainOps, [&](const auto &other) { return other.op == root; });
    if (isRoot && isDense)
      op.denseSeconds =
          getSeconds(op, planned->nest, kernels.search(planned->nest).cost);
    else if (plain != sparser.plainOps.end())
      op.denseSeconds = getSeconds(op, plain->nest, plain->cost);
    else
      op.denseSeconds = predict(getRooflineDemand(op, model), hardware).seconds;
  }
}

void Planner::addTensors() {
  GroupFinder finder(plan.ops, analysis);
  DenseMap<Value, int> indices;
  for (PlannedOp &op : plan.ops) {
    for (auto [operand, described] :
         llvm::zip_equal(op.described.operands, op.described.nest.operands)) {
      op.tensors.push_back(
          described.sparsity
              ? indices.lookup_or(operand.value, plan.tensors.size())
              : -1);
      if (op.tensors.back() != int(plan.tensors.size()))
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
      FormatProblem::Tensor &open = free.tensors.emplace_back();
      open.facts = {described.sparsity, described.elementBytes,
                    operand.constant || isOneConstant,
                    !cast<ShapedType>(operand.value.getType()).hasStaticShape(),
                    group.isComputed};
      open.keepsDenseCopy = group.constant && !described.format.isEncoded();
      if (operand.hasAssumedDensity || !group.obstacle.empty())
        open.fixed = described.format;
      PlannedTensor &tensor = plan.tensors.emplace_back();
      tensor = {std::move(group), described.sparsity, op.described.op};
      tensor.hasAssumedDensity = operand.hasAssumedDensity;
      tensor.hadEncoding = described.format.isEncoded();
    }
    free.ops.push_back({op.described.nest, op.tensors, op.denseSeconds,
                        countExecutions(op.described.op)});
  }
}

/// Whether the tensor's type is the user's, so that Ridge may only advise.
bool Planner::isKept(const PlannedTensor &tensor) const {
  return tensor.wasEncoded() ||
         (tensor.group.isInPublicSignature && !options.signatures);
}

FormatProblem Planner::keepWhatIsWritten() const {
  FormatProblem problem = free;
  for (auto [tensor, open] : llvm::zip_equal(plan.tensors, problem.tensors))
    if (isKept(tensor))
      open.fixed = getFormat(tensor.group.values.front().getType());
  for (auto [op, open] : llvm::zip_equal(plan.ops, problem.ops))
    if (recorded.contains(op.described.op) && open.nest.countEncoded())
      open.kernel = recorded.at(op.described.op);
  return problem;
}

void Planner::advise() {
  if (llvm::none_of(plan.tensors, [&](auto &each) { return isKept(each); }))
    return;
  FormatSolution solution = searchFormats(free, machine);
  for (auto [tensor, ranking] :
       llvm::zip_equal(plan.tensors, solution.rankings)) {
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
    if (op->hasAttr(kSparseKernelAttrName)) {
      auto read = readRecordedKernel(op, analysis);
      valid &= succeeded(read);
      if (succeeded(read))
        recorded[op] = read->second;
    }
    if (valid)
      addOp(op);
  });
  if (!valid)
    return failure();
  llvm::SaveAndRestore shared(kernels.options.sparsity, &analysis);
  priceDenseOps();
  for (PlannedOp &op : plan.ops)
    for (NestOperand &operand : op.described.nest.operands)
      if (operand.isConstant && options.constantValueBytes)
        operand.elementBytes = options.constantValueBytes;
  addTensors();
  FormatProblem problem = keepWhatIsWritten();
  solve(problem);
  if (options.review && review(problem))
    solve(problem);
  advise();
  return std::move(plan);
}

FailureOr<EncodingPlan> ridge::planEncodings(ModuleOp module,
                                             const Target &target,
                                             const EncodingOptions &options) {
  tiling::KernelPlanner kernels(target, {});
  kernels.options.threads = options.threads;
  kernels.options.strictFp = options.strictFp;
  kernels.options.getDynamicSize = options.getDynamicSize;
  return planEncodings(module, target, options, kernels);
}

FailureOr<EncodingPlan> ridge::planEncodings(ModuleOp module,
                                             const Target &target,
                                             const EncodingOptions &options,
                                             tiling::KernelPlanner &kernels) {
  return Planner(module, target, options, kernels).run();
}

void ridge::adoptPlannedTimes(EncodingPlan &plan,
                              const tiling::KernelPlan &kernels) {
  for (PlannedOp &op : plan.ops) {
    const tiling::PlannedKernel *planned = kernels.lookup(getDenseRoot(op));
    if (!planned || planned->kernel.root != getDenseRoot(op) ||
        op.kernel.has_value() != bool(planned->choice.sparse))
      continue;
    double before = op.seconds();
    (op.kernel ? op.kernel->seconds : op.denseSeconds) =
        getSeconds(op, planned->nest, planned->choice.cost);
    for (int tensor : llvm::SetVector<int>(llvm::from_range, op.tensors))
      if (tensor >= 0)
        plan.tensors[tensor].ranking.front().seconds +=
            (op.seconds() - before) * countExecutions(op.described.op);
  }
}
