// Recognizes the sliding windows of a convolution.

#include "Windows.h"

#include "Analysis/DataMovement.h"
#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/Planning/Kernels/LinearIndex.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

using namespace mlir;
using namespace ridge;

bool ridge::isDenseProduct(linalg::LinalgOp op) {
  return quantization::Product::hasBody(op) &&
         !op->hasAttr(tiling::kScheduleAttrName) &&
         llvm::all_of(op->getOperandTypes(), [](Type type) {
           auto tensor = dyn_cast<RankedTensorType>(type);
           return tensor && !tensor.getEncoding();
         });
}

std::optional<Window> ridge::findWindow(linalg::LinalgOp op, unsigned input,
                                        unsigned axis) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap weights = maps[1 - input], output = maps[2];
  if (!tiling::isLinear(maps[input]) || !weights.isProjectedPermutation() ||
      !output.isProjectedPermutation())
    return std::nullopt;
  SmallVector<int64_t, 8> factors = getCoefficients(maps[input], axis);
  Window window;
  window.offset = factors.pop_back_val();
  for (auto [d, factor] : llvm::enumerate(factors)) {
    if (!factor)
      continue;
    AffineExpr loop = getAffineDimExpr(d, op.getContext());
    std::optional<unsigned> inWeights = weights.getResultPosition(loop),
                            inOutput = output.getResultPosition(loop);
    auto reads = [d = d](AffineExpr index) { return index.isFunctionOfDim(d); };
    if (factor < 0 || inWeights.has_value() == inOutput.has_value() ||
        llvm::count_if(maps[input].getResults(), reads) > 1 ||
        std::exchange(inOutput ? window.stride : window.dilation, factor))
      return std::nullopt;
    (inOutput ? window.outputLoop : window.tapLoop) = d;
    (inOutput ? window.outputAxis : window.weightsAxis) =
        inOutput ? *inOutput : *inWeights;
  }
  if (!window.stride || !window.dilation)
    return std::nullopt;
  window.taps = op.getShape(&op->getOpOperand(1 - input))[window.weightsAxis];
  return window.taps > 0 ? std::optional(window) : std::nullopt;
}
