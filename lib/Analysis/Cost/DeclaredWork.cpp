// Counts an op that describes its own work.

#include "OpWork.h"

#include "ridge/Analysis/Cost/CostInterface.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

#include "ridge/Analysis/Cost/CostInterface.cpp.inc"

namespace {
struct Collector final : WorkBuilder {
  explicit Collector(SizeEvaluator &sizes) : sizes(sizes) {}

  Count getSize(Value value, unsigned axis) override {
    return sizes.size(value, axis);
  }
  Count getElements(Value value) override { return sizes.elements(value); }
  void read(Value value, const Count &elements) override {
    work.read(value, elements);
  }
  void write(Value value, const Count &elements) override {
    work.write(value, elements);
    work.extents = sizes.shape(value);
  }
  void compute(ScalarClass kind, Type elementType,
               const Count &operations) override {
    ScalarMix mix;
    mix.add(kind, peakKindOf(elementType), operations);
    work.compute(mix, 1);
  }

  SizeEvaluator &sizes;
  OpWork work;
};
} // namespace

std::optional<OpWork> OpCounter::countDeclared(Operation *op) {
  auto declared = dyn_cast<CostOpInterface>(op);
  if (!declared)
    return std::nullopt;
  Collector collector(sizes);
  declared.describeWork(collector);
  trackFills(op);
  return collector.work;
}
