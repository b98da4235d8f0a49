// Predicts the time of an op with its weights in each candidate format.
//
// A format is a storage of the op's ordinary kernel. To price it, this takes
// the kernel's loop nest, changes how the weights' access is stored, and asks
// the planner for the best schedule, as it will once the weights are rewritten.
// For a 4096x4096 matvec in int8-g32, the access shrinks from 67 MB to 18 MB,
// and the search finds the algorithm that decodes it in registers.
//
// An op with no kernel, and any op on a target that describes no core, is
// priced by its roofline, with fewer bytes and the operations that unpack them.

#include "CandidateTimes.h"

#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Planning/Precision/QuantizedAttr.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

static CandidateTime summarize(const RooflineTime &time) {
  return {time.seconds, time.computeSeconds,
          *llvm::max_element(time.levelSeconds)};
}

static Storage getStorage(const Site &site, const WeightFormat &format,
                          bool rounds, const Machine &machine) {
  if (!format.layout.isInteger())
    return {};
  return {Storage::Coded, format.layout, site.use.matrix.depth(),
          rounds ? machine.findDotUnit(format.layout.bits) : DotUnit::None};
}

/// Stores the weights of `product` as ridge-quantize does: channel by channel.
static void storeByChannel(tiling::LoopNest &nest, tiling::Access &weights,
                           const Product &product) {
  llvm::fill(weights.strides, 0);
  int64_t stride = 1;
  for (const auto *loops : {&product.depth, &product.columns, &product.batch})
    for (unsigned d : llvm::reverse(*loops))
      weights.strides[d] = std::exchange(stride, stride * product.extents[d]);
  for (unsigned d = 0; d < nest.loops.size(); ++d)
    if (int next = nest.getNextLoop(d);
        next >= 0 &&
        weights.strides[d] != weights.strides[next] * nest.loops[next].extent)
      nest.collapsible &= ~tiling::bit(d);
}

/// The nest of the site's kernel with the weights in `format`, which is null
/// for the original. Nothing if no kernel would read them so.
std::optional<tiling::LoopNest>
CandidateTimes::getNest(const Site &site, const WeightFormat *format,
                        bool rounds) {
  auto function = site.use.op->getParentOfType<FunctionOpInterface>();
  if (!site.use.product || !function)
    return std::nullopt;
  const tiling::KernelPlan &plan = planner.read(function);
  const tiling::PlannedKernel *planned = plan.lookup(site.use.op);
  if (!planned || planned->kernel.root != site.use.op)
    return std::nullopt;
  tiling::LoopNest nest = planned->nest;
  if (!format)
    return nest;
  const Product &product = *site.use.product;
  // The inputs of the reduction come first, in the order of the op's.
  size_t inputs =
      llvm::count_if(nest.accesses, [](const tiling::Access &access) {
        return access.role == tiling::Access::Role::Stream;
      });
  if (!inputs || site.use.matrix.channels() == 1)
    return std::nullopt;
  size_t position = product.weights->getOperandNumber() ? inputs - 1 : 0;
  tiling::Access &weights = nest.accesses[position];
  double before = weights.getSpanBytes(nest.loops);
  storeByChannel(nest, weights, product);
  weights.isConstant = weights.isAligned = true;
  weights.dynamicStrides = 0;
  if (nest.factors && nest.factors->weights != static_cast<int>(position))
    nest.factors = {nest.factors->weights, nest.factors->activations};
  weights.storage = getStorage(site, *format, rounds, planner.getMachine());
  if (nest.factors && format->layout.isInteger())
    nest.factors->density = 1;
  if (!format->layout.isInteger() && weights.elementBytes > 2) {
    weights.elementBytes = 2;
    nest.work.push_back({weights.getLoops(), planner.getMachine().moveSlots,
                         /*isInReduction=*/true, static_cast<int>(position),
                         /*onlyMoves=*/true});
  }

  // Layers are alike, so take the function's other weights to shrink alike.
  auto [known, isNew] = weightBytes.try_emplace(function, 0);
  DenseSet<Value> seen;
  for (const tiling::PlannedKernel &other :
       isNew ? ArrayRef(plan.kernels) : ArrayRef<tiling::PlannedKernel>())
    for (auto [operand, access] :
         llvm::zip_equal(other.kernel.operands, other.nest.accesses))
      if (operand.isWeights() && seen.insert(operand.value).second)
        known->second += access.getSpanBytes(other.nest.loops);
  double saved = std::max(known->second, before) *
                 (1 - weights.getSpanBytes(nest.loops) / before);
  for (tiling::Access &access : nest.accesses)
    if (access.reuseDistanceBytes >= plan.workingSetBytes)
      access.reuseDistanceBytes =
          std::max(0.0, access.reuseDistanceBytes - saved);
  return nest;
}

bool CandidateTimes::canRound(const Site &site, const WeightFormat &format) {
  if (!format.layout.isInteger() ||
      planner.getMachine().findDotUnit(format.layout.bits) == DotUnit::None)
    return false;
  std::optional<tiling::LoopNest> nest = getNest(site, &format, true);
  return nest && tiling::getModel(tiling::getRoundingAlgorithm(format.layout))
                     .canRun(*nest);
}

void CandidateTimes::priceOriginal(Site &site) {
  if (site.bound == Bound::Unknown || !model.getMachine().describesCore())
    return;
  std::optional<tiling::LoopNest> nest = getNest(site, nullptr, false);
  if (!nest)
    return;
  RooflineTime time = planner.search(*nest).getRooflineTime(
      *nest, model.getMachine(), model.threads());
  site.bound = time.bindingLevel() ? Bound::Memory : Bound::Compute;
  site.lever = model.lever(time, nest->getCompulsoryBytes()).name();
  site.baseline.seconds = time.seconds;
  site.baseline.memorySeconds = site.bound == Bound::Memory
                                    ? time.seconds
                                    : summarize(time).memorySeconds;
}

Demand CandidateTimes::getRooflineDemand(const Site &site,
                                         const Candidate &candidate) const {
  const WeightLayout &layout = candidate.format->layout;
  const Machine &machine = model.getMachine();
  int64_t depth = site.use.matrix.depth();
  double weights = site.use.product ? double(site.use.matrix.channels()) * depth
                                    : site.shape.rows;
  Storage storage = getStorage(site, *candidate.format,
                               candidate.roundsActivations && site.mayRound,
                               planner.getMachine());
  // On a target that gives only rates, casts are free, as in its reports.
  double casts = machine.hasOnlyRates() || storage.dot != DotUnit::None ? 0 : 2;
  double operations = storage.countUnpackOps() + casts;
  if (site.use.product) {
    operations *= llvm::divideCeil(site.shape.rows, Machine::kRowsPerUnpacking);
    operations += 2 * site.shape.rows * storage.countMultiplyOps();
  } else if (layout.isInteger()) {
    // A gather scales each weight, and indexes each narrow plane on its own.
    // Only a loop that reads one scale and whole bytes becomes vector code.
    operations =
        casts + 2 + (layout.bits < 8 ? 5 * layout.planeBits().size() : 0);
    if (layout.groupSize && machine.describesCore())
      operations *= 2 * machine.getLanes(32);
  }
  Demand demand{site.use.product ? model.threads() : 1};
  demand.operations[static_cast<unsigned>(ElementKind::F32)] =
      weights * operations;

  // The narrow weights come from as far away as the original ones. A pinned op
  // with no diagnosis is still ranked, by its bytes.
  double narrow = weights * layout.channelBytes(depth) / depth;
  const Baseline &baseline = site.baseline;
  demand.bytes[machine.caches.size()] = narrow;
  if (site.bound != Bound::Unknown)
    for (auto [bytes, original] :
         llvm::zip_equal(demand.bytes, site.rooflineBytes))
      bytes = original * (baseline.bytes - baseline.weightBytes + narrow) /
              baseline.bytes;
  return demand;
}

CandidateTime CandidateTimes::price(const Site &site,
                                    const Candidate &candidate) {
  if (candidate.isSparse) {
    double seconds =
        candidate.format ? *site.narrowSparseSeconds : *site.sparseSeconds;
    return {seconds, 0, seconds};
  }
  const Baseline &baseline = site.baseline;
  if (!candidate.format)
    return {baseline.seconds,
            site.bound == Bound::Compute ? baseline.seconds : 0,
            baseline.memorySeconds};
  const Machine &machine = model.getMachine();
  if (machine.describesCore()) {
    if (auto nest = getNest(site, candidate.format, candidate.roundsAt(site)))
      return summarize(planner.search(*nest).getRooflineTime(*nest, machine,
                                                             model.threads()));
  }
  CandidateTime time =
      summarize(predict(getRooflineDemand(site, candidate), machine));
  // With no kernel to read them, all weights are widened before the op starts.
  if (machine.describesCore() && site.use.product)
    time.seconds += baseline.seconds;
  return time;
}

static CandidateTime getPlannedTime(const tiling::PlannedKernel &planned,
                                    const tiling::KernelPlanner &planner) {
  const Machine &machine = planner.getMachine();
  return summarize(planned.choice.getRooflineTime(
      planned.nest, machine, machine.limitThreads(planner.options.threads)));
}

void quantization::adoptPlannedTimes(Decision &decision,
                                     const tiling::KernelPlan &plan,
                                     const tiling::KernelPlanner &planner) {
  const Machine &machine = planner.getMachine();
  Candidate &chosen =
      decision.candidates[decision.isAdvice() ? 0 : decision.choice];
  for (auto [site, time] : llvm::zip_equal(decision.sites, chosen.times)) {
    // Until the weights are encoded, the plan has no time for a sparse kernel.
    if (chosen.isSparse && !sparse_tensor::hasAnySparseOperand(site.use.op))
      continue;
    for (const tiling::PlainOp &plain : plan.plainOps)
      if (plain.op == site.use.op)
        time = summarize(predict(plain.cost.loopDemand, machine));
    const tiling::PlannedKernel *planned = plan.lookup(site.use.op);
    if (!planned || planned->kernel.root != site.use.op)
      continue;
    time = getPlannedTime(*planned, planner);
    site.fusedOps = tiling::describeFusedWork(planned->kernel);
  }
}

void quantization::updateRecordedTimes(const tiling::KernelPlan &plan,
                                       const tiling::KernelPlanner &planner) {
  for (const tiling::PlainOp &plain : plan.plainOps)
    updateRecordedTime(
        plain.op, predict(plain.cost.loopDemand, planner.getMachine()).seconds);
  for (const tiling::PlannedKernel &planned : plan.kernels)
    updateRecordedTime(planned.kernel.root,
                       getPlannedTime(planned, planner).seconds);
}
