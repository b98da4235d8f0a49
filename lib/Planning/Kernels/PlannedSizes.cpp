// The sizes that a plan assumes, where the IR leaves them open.

#include "PlannedSizes.h"

#include "Analysis/Cost/ScalarWork.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static std::optional<int64_t> findSize(Value value, unsigned axis,
                                       const FusionOptions &options) {
  auto type = cast<ShapedType>(value.getType());
  if (!type.isDynamicDim(axis))
    return type.getDimSize(axis);
  return options.getDynamicSize ? options.getDynamicSize(value, axis)
                                : std::nullopt;
}

SmallVector<int64_t> tiling::getPlannedShape(Value value,
                                             const FusionOptions &options) {
  SmallVector<int64_t> shape(cast<ShapedType>(value.getType()).getRank());
  for (auto [axis, size] : llvm::enumerate(shape))
    size = findSize(value, axis, options).value_or(kDefaultDynamicExtent);
  return shape;
}

int64_t tiling::getPlannedElementBytes(Value value) {
  Count bytes = cost::bytesPerElement(value.getType());
  return bytes.isNumber() ? std::max<int64_t>(1, *bytes) : 1;
}

double tiling::getPlannedBytes(Value value, const FusionOptions &options) {
  return llvm::product_of(getPlannedShape(value, options),
                          double(getPlannedElementBytes(value)));
}

SmallVector<std::pair<Value, unsigned>> tiling::getLoopSources(Operation *op) {
  if (isa<linalg::LinalgOp>(op))
    return getExtentSources(op);
  Value value = isa<tensor::PadOp>(op) ? op->getOperand(0) : op->getResult(0);
  auto type = cast<ShapedType>(value.getType());
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  return llvm::map_to_vector(
      llvm::seq<unsigned>(type.getRank()), [&](unsigned axis) {
        // Asking the result would keep the op alive.
        bool asksPiece =
            concat && axis != concat.getDim() && type.isDynamicDim(axis);
        return std::pair(asksPiece ? op->getOperand(0) : value, axis);
      });
}

SmallVector<Loop> tiling::getPlannedLoops(Operation *op,
                                          const FusionOptions &options,
                                          std::optional<int64_t> iterations) {
  SmallVector<Loop> loops;
  for (auto [value, axis] : getLoopSources(op)) {
    std::optional<int64_t> size = findSize(value, axis, options);
    if (!size && iterations)
      size = std::exchange(*iterations, 1);
    Loop &loop = loops.emplace_back();
    loop.isDynamic = cast<ShapedType>(value.getType()).isDynamicDim(axis);
    loop.extent =
        std::max<int64_t>(size.value_or(kDefaultDynamicExtent), loop.isDynamic);
  }
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    for (auto [loop, kind] :
         llvm::zip(loops, structured.getIteratorTypesArray()))
      loop.isReduction = kind == utils::IteratorType::reduction;
  return loops;
}
