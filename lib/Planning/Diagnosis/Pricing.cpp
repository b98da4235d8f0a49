// Turns a function's trace into priced rows and totals.
//
// A trace has a batch for each op and each set of sizes that it runs at. Every
// batch first gets its roofline time, and the plan's replaces that where there
// is one. A row shows its largest batch and sums all of them: a matmul in a
// loop over 100 rows in tiles of 32 shows 32 rows, and totals 3 x 32 + 4.

#include "Pricing.h"

#include "Analysis/Cost/SourceLocation.h"
#include "Analysis/Lowered/LoweredWork.h"
#include "Analysis/Residency.h"
#include "Dataflow.h"
#include "Planning/Kernels/PlainOps.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Support/Json.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

/// For a sparse op that is not in the plan, whose demand knows no element type.
static RooflineTime priceSparse(const OpWork &work,
                                const RooflineModel &model) {
  Demand demand = work.sparse->demand;
  demand.slots.elapsed =
      std::max(demand.slots.elapsed,
               model.computeSeconds(work.mix) / model.getMachine().slotSeconds);
  return predict(demand, model.getMachine());
}

/// Each row as a step, by its largest execution.
static std::vector<Step> getSteps(const Trace &trace) {
  std::vector<Step> steps;
  for (auto [row, op] : llvm::enumerate(trace.rows)) {
    Step &step = steps.emplace_back(Step{op});
    double largest = -1, total = 0;
    for (const Batch &batch : trace.batchesOf(row)) {
      if (!batch.work.counts.areNumbers())
        continue;
      double bytes = batch.work.counts.bytes();
      total += bytes * (batch.executions.isNumber() ? *batch.executions : 1);
      if (bytes <= largest)
        continue;
      largest = bytes;
      step.hiddenBytes = batch.callee ? bytes : 0;
      step.touches.clear();
      for (const OpWork::Use &use : batch.work.uses)
        step.touches.push_back({use.value, double(*use.bytes), use.isWrite});
    }
    step.executions = largest > 0 ? total / largest : 1;
  }
  return steps;
}

static RooflineOp describe(const OpWork &work, const Step &step) {
  RooflineOp op;
  for (auto [use, touch] : llvm::zip(work.uses, step.touches))
    op.uses.push_back({double(*use.bytes), touch.reuseDistanceBytes});
  Count steps = Count::product(work.extents);
  if (work.isContraction && steps.isNumber() && !op.uses.empty()) {
    op.contractionSteps = *steps;
    op.elementBytes = *bytesPerElement(work.uses[0].value.getType());
  }
  return op;
}

static void priceBatches(Trace &trace, const RooflineModel &model) {
  bool hasCaches = !model.target().hasOnlyRates();
  std::vector<Step> steps;
  if (hasCaches) {
    steps = getSteps(trace);
    estimateResidency(steps);
  }
  for (Batch &batch : trace.batches) {
    const OpWork &work = batch.work;
    if (!work.counts.areNumbers())
      continue;
    double bytes = work.counts.bytes();
    if (batch.callee)
      batch.time = batch.callee->time;
    else if (work.code && model.getMachine().describesCore())
      batch.time = predictLowered(work, steps[batch.row], model.getMachine());
    else if (!hasCaches)
      batch.time = model.predict(work.mix, {{{bytes, bytes}}});
    else if (tiling::isSliceInPlace(trace.rows[batch.row]))
      batch.time.emplace();
    else if (work.sparse)
      batch.time = priceSparse(work, model);
    else
      batch.time = model.predict(work.mix, describe(work, steps[batch.row]));
  }
}

static std::string reasonFor(const Count &gap, StringRef what) {
  if (gap.isUnknown())
    return gap.reason().str();
  return (what + " is dynamic; dynamic-size can give it a value").str();
}

namespace {
/// What a row adds to its function.
struct RowTotal {
  OpCounts counts;
  RooflineTime time;
  int64_t unknownOps = 0;
};
} // namespace

/// The batch that the row shows: the first unknown one, or else the largest.
static const Batch &representative(ArrayRef<Batch> batches) {
  auto size = [](const Batch &batch) {
    const OpCounts &counts = batch.work.counts;
    bool runs = !batch.executions.is(0);
    return batch.time ? std::tuple(runs, counts.operations(), counts.bytes())
                      : std::tuple(runs, HUGE_VAL, HUGE_VAL);
  };
  return *llvm::max_element(batches, [&](const Batch &a, const Batch &b) {
    return size(a) < size(b);
  });
}

static llvm::json::Value toJson(Attribute attribute) {
  if (auto text = dyn_cast<StringAttr>(attribute))
    return jsonText(text.str());
  if (auto flag = dyn_cast<BoolAttr>(attribute))
    return flag.getValue();
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().getLimitedValue();
  if (auto real = dyn_cast<FloatAttr>(attribute);
      real && real.getValue().isFinite())
    return real.getValueAsDouble();
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return llvm::json::Array(llvm::map_range(array, toJson));
  auto dictionary = dyn_cast<DictionaryAttr>(attribute);
  if (!dictionary)
    return nullptr;
  llvm::json::Object object;
  for (NamedAttribute entry : dictionary)
    object[jsonText(entry.getName().str())] = toJson(entry.getValue());
  return object;
}

/// The choice in one line, for the formats that show no nested details.
static std::string summarize(const llvm::json::Object &decision) {
  std::string text = decision.getString("format").value_or("").str();
  llvm::raw_string_ostream os(text);
  if (std::optional<StringRef> activations = decision.getString("activations"))
    os << " with " << *activations << " activations";
  if (std::optional<double> bits = decision.getNumber("bits_per_weight"))
    os << llvm::format(", %.3g bits", *bits);
  if (std::optional<double> error = decision.getNumber("error"))
    os << llvm::format(", error %.2g", *error);
  return text;
}

/// For an op that is no kernel's root, and so is all there is to its loops.
static KernelTime describeAlone(const Batch &batch,
                                const RooflineModel &model) {
  const RooflineTime &time = *batch.time;
  KernelTime whole{time.seconds, batch.work.counts.operations(),
                   getPeakSeconds(batch.work.mix, model)};
  whole.compulsoryBytes = batch.work.counts.bytes();
  whole.parts = {{"core", time.computeSeconds}};
  for (unsigned level = 0; level < model.target().numLevels(); ++level) {
    whole.parts.emplace_back(model.target().levelName(level),
                             time.levelSeconds[level]);
    // The first counts what only passes through, and the second counts stalls.
    whole.bytes[level] =
        std::min(time.levelBytes[level],
                 time.levelSeconds[level] * model.bytesPerSecond(level));
  }
  return whole;
}

/// The type that most of the arithmetic is in.
static ElementKind getMainKind(const ScalarMix &mix) {
  std::pair<int64_t, ElementKind> most{0, ElementKind::F32};
  for (const ScalarMix::Entry &entry : mix.entries)
    if (entry.scalarClass != ScalarClass::Move && entry.count.isNumber())
      most = std::max(most, {*entry.count, entry.kind});
  return most.second;
}

static RowTotal fillRow(OpDiagnosis &row, ArrayRef<Batch> batches,
                        const RooflineModel &model) {
  const Batch &shown = representative(batches);
  row.name = row.op->getName().getStringRef();
  row.location = describeLocation(row.op->getLoc());
  row.layer = getLayerName(row.op->getLoc());
  row.body = shown.work.body;
  if (shown.callee)
    row.body = cast<CallOpInterface>(row.op)
                   .getCallableForCallee()
                   .dyn_cast<SymbolRefAttr>()
                   .getLeafReference();
  for (const Count &extent : shown.work.extents) {
    row.shape += row.shape.empty() ? "" : "x";
    row.shape += extent.isNumber() ? extent.str() : "?";
  }
  row.counts = shown.work.counts;
  row.time = shown.time;
  if (shown.work.sparse)
    row.details.emplace_back("sparse", shown.work.sparse->description);
  if (Attribute record = row.op->getAttr(quantization::kQuantizedAttrName)) {
    llvm::json::Value decision = toJson(record);
    if (const llvm::json::Object *fields = decision.getAsObject())
      row.details.emplace_back("quantized", summarize(*fields));
    row.details.emplace_back("precision", std::move(decision));
  }

  RowTotal total;
  for (const Batch &batch : batches) {
    row.executions += batch.executions;
    total.counts.add(batch.work.counts, batch.executions);
    if (batch.time && batch.executions.isNumber())
      total.time.add(*batch.time, *batch.executions);
    if (batch.callee)
      total.unknownOps = std::max(total.unknownOps, batch.callee->unknownOps);
  }
  if (const Count *gap = row.counts.firstGap())
    row.unknownReason = reasonFor(*gap, "a size");
  else if (!row.executions.isNumber())
    row.unknownReason = reasonFor(row.executions, "a trip count");
  else if (const Count *gap = total.counts.firstGap())
    row.unknownReason = reasonFor(*gap, "a size");
  if (!row.isKnown()) {
    total.time = {};
    total.unknownOps = std::max<int64_t>(total.unknownOps, 1);
    return total;
  }

  if (total.unknownOps)
    row.details.emplace_back("unknown_ops_in_callee", total.unknownOps);
  row.totalSeconds = total.time.seconds;
  if (shown.kernelRoot) {
    row.host = shown.kernelRoot->row;
    row.isFused = true;
    row.bindingLevel = shown.kernelRoot->time->bindingLevel();
    return total;
  }
  row.bindingLevel = row.time->bindingLevel();
  if (!row.kernel && !shown.callee)
    row.kernel = describeAlone(shown, model);
  if (row.kernel && row.kernel->peakName.empty())
    row.kernel->peakName = elementKindName(getMainKind(shown.work.mix));
  // An op that computes nothing is not bound by computing, even if it is free.
  if (!row.bindingLevel && row.counts.operations() == 0 && !row.time->seconds)
    row.bindingLevel = 0;
  if (row.time->seconds > 0 && !shown.callee)
    row.lever =
        model.lever(*row.time, shown.kernelBytes.value_or(row.counts.bytes()));
  return total;
}

FunctionDiagnosis cost::priceFunction(FunctionOpInterface function, Trace trace,
                                      SizeEvaluator &sizes,
                                      const RooflineModel &model,
                                      PlannedTimes &planned) {
  FunctionDiagnosis result;
  result.op = function;
  result.name = function.getName().str();
  result.sizes = sizes.namedSizes();
  for (const Batch &batch : trace.batches)
    if (batch.callee)
      for (const NamedSize &size : batch.callee->sizes)
        if (llvm::none_of(result.sizes, [&](const NamedSize &other) {
              return other.name == size.name;
            }))
          result.sizes.push_back(size);
  findPeakBytes(function, trace, sizes, result);
  priceBatches(trace, model);

  result.ops.resize(trace.rows.size());
  planned.apply(function, trace, sizes, result.ops);

  std::vector<bool> untaken = findUntakenRows(function, trace);
  Count unknownOps;
  for (auto [index, row] : llvm::enumerate(result.ops)) {
    row.op = trace.rows[index];
    RowTotal total = fillRow(row, trace.batchesOf(index), model);
    // An unknown op may be the dearer one, on whichever side it is.
    unknownOps += total.unknownOps;
    if (untaken[index] && row.isKnown()) {
      row.executions = 0;
      row.totalSeconds = 0;
      row.details.emplace_back("not_taken", "another branch is dearer");
      continue;
    }
    result.fullCounts.add(total.counts, 1);
    if (!row.isKnown())
      continue;
    if (total.unknownOps)
      result.fullCounts = OpCounts::unknown("the callee has unknown ops");
    result.counts.add(total.counts, 1);
    result.time.add(total.time, 1);
  }
  result.unknownOps = unknownOps.isNumber() ? *unknownOps : INT64_MAX;
  findCriticalPath(function, trace, result);
  return result;
}
