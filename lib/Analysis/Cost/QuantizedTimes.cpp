// Prices quantized products as the kernels that they become.

#include "QuantizedTimes.h"

#include "SourceLocation.h"
#include "ridge/Analysis/Quantization/QuantizedAttr.h"
#include "ridge/Support/Json.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;
using namespace ridge::quant;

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
  if (decision.get("activations"))
    os << " with int8 activations";
  if (std::optional<double> bits = decision.getNumber("bits_per_weight"))
    os << llvm::format(", %.3g bits", *bits);
  if (std::optional<double> error = decision.getNumber("error"))
    os << llvm::format(", error %.2g", *error);
  return text;
}

/// The bytes of the constants and arguments that one call reads.
static double lastingBytes(const Trace &trace) {
  DenseMap<Value, int64_t> touched;
  for (const Batch &batch : trace.batches)
    for (const OpWork::Use &use : batch.work.uses) {
      Value storage = storageOf(use.value);
      Operation *producer = storage.getDefiningOp();
      if (!use.isWrite && use.bytes.isNumber() &&
          (!producer || !producer->getNumOperands()))
        touched[storage] = std::max<int64_t>(touched[storage], *use.bytes);
    }
  double bytes = 0;
  for (int64_t each : llvm::make_second_range(touched))
    bytes += each;
  return bytes;
}

static void priceKernel(Batch &batch, const QuantizedProduct &quantized,
                        double workingSet, const RooflineModel &model) {
  ProductShape shape = quantized.product.shape();
  shape.rows = 1;
  for (unsigned loop : quantized.product.rows)
    shape.rows *= std::max<int64_t>(*batch.work.extents[loop], 1);
  const WeightLayout &layout = quantized.format->layout;
  ProductSchedule schedule =
      scheduleProduct(shape, layout, quantized.roundsActivations,
                      model.target(), model.threads());
  double weights = packedBytes(shape, layout, schedule);
  double others =
      4.0 * shape.batches * shape.rows * (shape.depth + shape.columns);
  double bytes = weights + others;
  RooflineTime time = RooflineModel(model.target(), schedule.threads)
                          .predict({}, {{{weights, std::max(workingSet, bytes)},
                                         {others, others}}});
  CandidateTime kernel = priceProduct(
      shape, layout, schedule, {time.seconds, time.seconds, bytes, weights},
      model.target());
  time.seconds = kernel.seconds;
  time.computeSeconds = kernel.computeSeconds;
  batch.time = time;
  batch.kernelBytes = bytes;
}

void cost::priceQuantizedOps(Trace &trace, MutableArrayRef<OpDiagnosis> rows,
                             const RooflineModel &model) {
  std::optional<double> workingSet;
  for (auto [row, op] : llvm::enumerate(trace.rows)) {
    Attribute record = op->getAttr(kQuantizedAttrName);
    if (!record)
      continue;
    std::optional<QuantizedProduct> quantized = QuantizedProduct::get(op);
    MutableArrayRef<Batch> batches = trace.batchesOf(row);
    if (quantized && !model.target().hasOnlyRates() &&
        model.target().vectorBits &&
        llvm::all_of(batches, [](const Batch &batch) {
          return batch.time.has_value();
        })) {
      if (!workingSet)
        workingSet = lastingBytes(trace);
      for (Batch &batch : batches)
        priceKernel(batch, *quantized, *workingSet, model);
      rows[row].details.clear();
      for (Operation *part = quantized->product.weights->get().getDefiningOp();;
           part = part->getOperand(0).getDefiningOp()) {
        if (auto found = trace.rowsOf.find(part); found != trace.rowsOf.end()) {
          for (Batch &batch : trace.batchesOf(found->second.first)) {
            batch.time.emplace();
            batch.kernelRoot = &batches.front();
          }
          rows[found->second.first].details = {
              {"fused_into", jsonText((op->getName().getStringRef() + " at " +
                                       describeLocation(op->getLoc()))
                                          .str())}};
        }
        if (part == quantized->dequantize)
          break;
      }
    }
    llvm::json::Value decision = toJson(record);
    if (const llvm::json::Object *fields = decision.getAsObject())
      rows[row].details.emplace_back("quantized", summarize(*fields));
    rows[row].details.emplace_back("precision", std::move(decision));
  }
}
