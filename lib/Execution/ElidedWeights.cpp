// Finds the weights that an export left out, and makes up values for them.

#include "ridge/Execution/ElidedWeights.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Execution/HostTensor.h"

#include <cmath>

using namespace mlir;
using namespace ridge;

/// Constants and globals of every upstream dialect use one of these names.
static constexpr StringLiteral kValueNames[] = {"value", "values",
                                                "initial_value"};

static void forEachElided(
    ModuleOp module,
    function_ref<void(Operation *, StringRef, RankedTensorType)> visit) {
  module.walk([&](Operation *op) {
    for (StringRef name : kValueNames)
      if (auto elements = op->getAttrOfType<DenseResourceElementsAttr>(name))
        if (auto type = dyn_cast<RankedTensorType>(elements.getType());
            type && !hasData(elements))
          visit(op, name, type);
  });
}

Operation *ridge::findElidedWeights(ModuleOp module) {
  Operation *first = nullptr;
  forEachElided(module, [&](Operation *op, StringRef, RankedTensorType) {
    first = first ? first : op;
  });
  return first;
}

void ridge::fillElidedWeights(ModuleOp module, uint64_t seed) {
  forEachElided(module, [&](Operation *op, StringRef name,
                            RankedTensorType type) {
    if (!getElementBytes(type.getElementType()))
      return;
    // A vector may be a variance, so it stays positive. Anything else is a
    // layer's weights, with the outputs along its first axis.
    bool isVector = llvm::count_if(type.getShape(),
                                   [](int64_t size) { return size != 1; }) <= 1;
    double mean = 0.5, deviation = 0.05;
    if (!isVector) {
      mean = 0;
      deviation =
          1 /
          std::sqrt(ShapedType::getNumElements(type.getShape().drop_front()));
    }
    op->setAttr(
        name, createElements(type, "seeded", [&](MutableArrayRef<char> bytes) {
          // Wide integers index tables, for which only 0 is sure to do.
          if (!type.getElementType().isInteger(64) &&
              !type.getElementType().isIndex())
            fillSeeded(bytes, type.getElementType(), ++seed, mean, deviation);
        }));
  });
}
