// Makes the plan of a module, and records it.
//
// Every pass that chooses something is this one run, with some steps left out:
//
// 1. Storages. Each function is read as kernels, on which the precisions and
//    the encodings of its tensors are priced. The winners are written into the
//    IR as upstream ops and types, and the IR is read again if that changed it.
// 2. Schedules. Each function is planned once: layouts, schedules and bands.
// 3. Remarks and attributes are made from that plan, as the code will be.
//
// One planner serves all steps, so a nest that was searched to price a format
// is not searched again to schedule it.

#include "Optimize.h"

#include "CodeGen/Expectations.h"
#include "Lowering/Entries.h"
#include "Planning/Precision/CandidateTimes.h"
#include "Transforms/Checks/CheckSizes.h"
#include "Transforms/Tiling/LeftAlone.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Planning/Precision/QuantizedAttr.h"
#include "ridge/Transforms/Quantization/Quantization.h"
#include "ridge/Transforms/Sparse/Encodings.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace ridge;

/// On a module whose choices are recorded but not applied: the `dynamic-size`
/// that they are for, since it also decides where a kernel prefetches.
static constexpr StringLiteral kSizesAttrName = "ridge.dynamic_size";

namespace {
class Optimizer {
public:
  Optimizer(ModuleOp module, const Target &target, Request request);
  FailureOr<Plan> run();

private:
  LogicalResult checkRecordedSchedules();
  LogicalResult storePrecision();
  LogicalResult storeEncodings();
  void explainPrecision();
  void adoptEncodedTimes();
  /// Call when the IR has changed.
  void readAgain();

  ModuleOp module;
  const Target &target;
  Request request;
  /// For the machine that code is generated for.
  tiling::KernelPlanner planner;
  /// Knows the constants that were assembled, so they need not be read again.
  SparsityAnalysis assembled;
  Plan plan;
};
} // namespace

static bool hasOpWith(ModuleOp module, StringRef attribute) {
  return module
      .walk([&](Operation *op) {
        return op->hasAttr(attribute) ? WalkResult::interrupt()
                                      : WalkResult::advance();
      })
      .wasInterrupted();
}

Optimizer::Optimizer(ModuleOp module, const Target &target, Request asked)
    : module(module), target(target), request(std::move(asked)),
      planner(codegenTarget(module, target), request.kernels),
      assembled(module) {
  readAgain();
  remarkOnThreads(module, planner.getTarget(), request.kernels.threads);
}

void Optimizer::readAgain() {
  planner.forget();
  planner.options.getDynamicSize = makeSizeLookup(request.sizes);
}

/// The IR changes before schedules are planned, so an illegal one has to
/// be found first.
LogicalResult Optimizer::checkRecordedSchedules() {
  if (!hasOpWith(module, tiling::kScheduleAttrName))
    return success();
  llvm::SaveAndRestore onlyRecorded(planner.options.onlyRecorded, true);
  return tiling::planModule(module, planner);
}

LogicalResult Optimizer::storePrecision() {
  quantization::PrecisionOptions &options = *request.precision;
  options.sizes = request.sizes;
  options.threads = request.kernels.threads;
  options.sharesWeights = request.selects;
  options.allowsSparse = !request.kernels.strictFp;
  auto decided = quantization::planPrecision(module, target, options, planner);
  if (failed(decided))
    return failure();
  plan.precision = std::move(*decided);
  if (quantization::storeWeights(
          plan.precision, request.selects ? &planner.getMachine() : nullptr))
    readAgain();
  return success();
}

LogicalResult Optimizer::storeEncodings() {
  EncodingOptions &options = *request.encodings;
  options.threads = request.kernels.threads;
  options.strictFp = request.kernels.strictFp;
  assembleConvertedConstants(module);
  readAgain();
  options.getDynamicSize = planner.options.getDynamicSize;
  auto decided = planEncodings(module, target, options, planner);
  if (failed(decided))
    return failure();
  plan.encodings = std::move(*decided);
  if (plan.encodings.ops.empty())
    return success();
  readAgain();
  planner.options.sparsity = &assembled;
  // An op whose precision was decided may be rebuilt with its encodings.
  DenseMap<Operation *, const PlannedOp *> successors;
  for (const PlannedOp &op : plan.encodings.ops)
    successors[op.described.op] = &op;
  if (failed(applyEncodings(plan.encodings, assembled)))
    return failure();
  for (quantization::Decision &decision : plan.precision.decisions)
    for (quantization::Site &site : decision.sites)
      if (const PlannedOp *successor = successors.lookup(site.use.op))
        site.use.op = successor->described.op;
  return success();
}

/// This waits for the schedules, since they settle the times.
void Optimizer::explainPrecision() {
  // The encodings may have replaced an op since its precision was decided.
  DenseSet<Operation *> present;
  module.walk([&](linalg::LinalgOp op) { present.insert(op); });
  llvm::erase_if(plan.precision.declined, [&](const auto &entry) {
    return !present.contains(entry.first);
  });
  for (quantization::Decision &decision : plan.precision.decisions) {
    for (const tiling::KernelPlan &function : plan.functions)
      if (Machine(target).describesCore())
        quantization::adoptPlannedTimes(decision, function, planner);
    for (auto [index, site] : llvm::enumerate(decision.sites))
      if (present.contains(site.use.op) &&
          site.use.op->hasAttr(quantization::kQuantizedAttrName))
        site.use.op->setAttr(quantization::kQuantizedAttrName,
                             recordDecision(decision, index));
  }
  quantization::explainPrecision(plan.precision, request.precision->policy);
}

/// Gives the ops that read encoded tensors the times of their final kernels.
void Optimizer::adoptEncodedTimes() {
  // An earlier ridge-quantize priced its ops while these tensors were dense.
  bool hasStaleRecords = !request.precision && !plan.encodings.ops.empty();
  for (const tiling::KernelPlan &function : plan.functions) {
    adoptPlannedTimes(plan.encodings, function);
    if (hasStaleRecords)
      quantization::updateRecordedTimes(function, planner);
  }
}

FailureOr<Plan> Optimizer::run() {
  if ((request.precision || request.encodings || request.emits) &&
      failed(checkRecordedSchedules()))
    return failure();
  // Storing a tensor in another way rebuilds the ops that use it.
  if (request.precision || request.encodings)
    trackExpectations(module);
  recordUpdatedArguments(module);
  // A call of a kernel no longer says which sizes must agree.
  if (request.emits && request.kernels.backEnd == tiling::BackEnd::Kernels)
    insertSizeChecks(module);
  if ((request.precision && failed(storePrecision())) ||
      (request.encodings && failed(storeEncodings())))
    return failure();

  // Kernels for the host say nothing of times on a target with only rates.
  bool adoptsTimes = Machine(target).describesCore();
  if (request.selects || request.emits ||
      (adoptsTimes &&
       (!plan.precision.decisions.empty() || !plan.encodings.ops.empty()))) {
    auto functions = tiling::planModule(module, planner, request.review);
    if (failed(functions))
      return failure();
    plan.functions = std::move(*functions);
  }

  if (request.precision)
    explainPrecision();
  if (adoptsTimes)
    adoptEncodedTimes();
  explainEncodings(plan.encodings,
                   SparseMachine(target, request.kernels.threads));
  if (request.selects) {
    tiling::explainSchedules(plan.functions, request.kernels.search);
    tiling::explainOpsLeftAlone(module, plan.functions);
  }
  if (request.log)
    tiling::printChoices(plan.functions, *request.log);
  if (request.selects)
    tiling::recordSchedules(module, plan.functions, request.kernels.strictFp);
  plan.target = planner.getTarget();
  return std::move(plan);
}

static llvm::Expected<DynamicSizes> readSizes(Attribute recorded) {
  auto list = dyn_cast<ArrayAttr>(recorded);
  if (!list || !llvm::all_of(list, llvm::IsaPred<StringAttr>))
    return llvm::createStringError("it must be an array of strings");
  std::vector<std::string> entries;
  for (StringRef entry : list.getAsValueRange<StringAttr>())
    entries.push_back(entry.str());
  return DynamicSizes::parse(entries);
}

static ArrayAttr toAttribute(const DynamicSizes &sizes, Builder b) {
  std::vector<std::string> entries = sizes.getEntries();
  return b.getStrArrayAttr(
      SmallVector<StringRef>(entries.begin(), entries.end()));
}

FailureOr<Plan> ridge::optimize(ModuleOp module, const Target &target,
                                Request request) {
  ArrayAttr sizes = toAttribute(request.sizes, Builder(module));
  if (Attribute recorded = module->getAttr(kSizesAttrName);
      recorded && sizes.empty())
    if (llvm::Error error = readSizes(recorded).moveInto(request.sizes))
      return emitError(module.getLoc()) << "illegal " << kSizesAttrName << ": "
                                        << toString(std::move(error));
  bool emits = request.emits;
  bool choosesAll = request.selects && request.encodings;
  FailureOr<Plan> plan = Optimizer(module, target, std::move(request)).run();
  if (succeeded(plan) && emits)
    module->removeAttr(kSizesAttrName);
  else if (succeeded(plan) && choosesAll && !sizes.empty())
    module->setAttr(kSizesAttrName, sizes);
  return plan;
}
