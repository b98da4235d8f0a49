// The record that ridge-quantize leaves on an op.

#include "ridge/Planning/Precision/QuantizedAttr.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

/// Four digits keep the attribute readable.
static Attribute getShort(Builder &b, double value) {
  if (std::isfinite(value))
    StringRef(llvm::formatv("{0:e3}", value).str()).getAsDouble(value);
  return b.getF64FloatAttr(value);
}

DictionaryAttr quantization::recordDecision(const Decision &decision,
                                            size_t index) {
  const Site &site = decision.sites[index];
  Builder b(site.use.op->getContext());
  auto describe = [&](const Candidate &candidate) {
    NamedAttrList entry;
    entry.set("format",
              b.getStringAttr(candidate.format ? candidate.format->name
                                               : "original"));
    if (candidate.roundsAt(site))
      entry.set("activations",
                b.getStringAttr(candidate.format->layout.isWords() ? "int16"
                                                                   : "int8"));
    if (candidate.isSparse)
      entry.set("sparse", b.getBoolAttr(true));
    if (candidate.isUnsafe)
      entry.set("unsafe", b.getBoolAttr(true));
    entry.set("bits_per_weight", getShort(b, candidate.bitsPerWeight));
    entry.set("error", getShort(b, candidate.errors[index]));
    if (decision.statistics && std::isfinite(candidate.modelError))
      entry.set("model_error", getShort(b, candidate.modelError));
    if (candidate.basis != Candidate::Measured)
      entry.set("error_is",
                b.getStringAttr(candidate.basis == Candidate::Nominal
                                    ? "nominal"
                                    : "estimated"));
    if (site.bound != Bound::Unknown)
      entry.set("seconds", getShort(b, candidate.times[index].seconds));
    return entry;
  };
  NamedAttrList record = describe(decision.candidates[decision.choice]);
  SmallVector<Attribute> candidates;
  for (const Candidate &candidate : decision.candidates)
    if (candidate.roundsAt(site) == candidate.roundsActivations)
      candidates.push_back(b.getDictionaryAttr(describe(candidate)));
  record.set("candidates", b.getArrayAttr(candidates));
  if (site.bound != Bound::Unknown) {
    record.set(
        "bound",
        b.getStringAttr(site.bound == Bound::Memory ? "memory" : "compute"));
    record.set("lever", b.getStringAttr(site.lever));
  }
  if (site.use.product && ShapedType::isDynamicShape(site.use.product->extents))
    record.set("rows", b.getI64IntegerAttr(site.shape.rows));
  return b.getDictionaryAttr(record);
}

void quantization::updateRecordedTime(Operation *op, double seconds) {
  auto record = op->getAttrOfType<DictionaryAttr>(kQuantizedAttrName);
  if (!record || !record.contains("seconds"))
    return;
  Builder b(op->getContext());
  auto update = [&](Attribute attribute) -> Attribute {
    auto entry = dyn_cast<DictionaryAttr>(attribute);
    for (StringRef key : {"format", "activations", "sparse"})
      if (!entry || entry.get(key) != record.get(key))
        return attribute;
    NamedAttrList updated(entry);
    updated.set("seconds", getShort(b, seconds));
    return b.getDictionaryAttr(updated);
  };
  NamedAttrList updated(cast<DictionaryAttr>(update(record)));
  if (auto candidates = record.getAs<ArrayAttr>("candidates"))
    updated.set("candidates",
                b.getArrayAttr(llvm::map_to_vector(candidates, update)));
  op->setAttr(kQuantizedAttrName, b.getDictionaryAttr(updated));
}
