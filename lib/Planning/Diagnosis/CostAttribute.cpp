// The `ridge.cost` attribute.

#include "ridge/Planning/Diagnosis/CostAttribute.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace ridge;

DictionaryAttr ridge::buildCostAttribute(const OpDiagnosis &row) {
  Builder builder(row.op->getContext());
  NamedAttrList fields;
  auto add = [&](StringRef key, const Count &count) {
    if (count.isNumber())
      fields.append(key, builder.getI64IntegerAttr(*count));
    else if (count.isFormula())
      fields.append(key, builder.getStringAttr(count.str()));
  };
  for (const auto &[key, field] : kCountFields)
    add(key, row.counts.*field);
  if (row.counts.areNumbers())
    fields.append("intensity", builder.getF64FloatAttr(row.counts.intensity()));
  if (!row.isKnown())
    fields.append("unknown", builder.getStringAttr(row.unknownReason));
  return fields.getDictionary(builder.getContext());
}
