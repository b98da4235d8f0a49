// The sizes that the `dynamic-size` option implies for a module's values.

#include "ridge/Analysis/Cost/SizeLookup.h"

#include "SizeEvaluator.h"

using namespace mlir;
using namespace ridge;

std::function<std::optional<int64_t>(Value, unsigned)>
ridge::makeSizeLookup(DynamicSizes sizes) {
  struct State {
    DynamicSizes sizes;
    DenseMap<Operation *, std::unique_ptr<cost::SizeEvaluator>> evaluators;
  };
  auto state = std::make_shared<State>();
  state->sizes = std::move(sizes);
  return [state](Value value, unsigned axis) -> std::optional<int64_t> {
    auto function =
        value.getParentRegion()->getParentOfType<FunctionOpInterface>();
    auto &evaluator = state->evaluators[function];
    if (!evaluator)
      evaluator = std::make_unique<cost::SizeEvaluator>(function, state->sizes,
                                                        nullptr);
    Count size = evaluator->size(value, axis);
    return size.isNumber() ? std::optional(*size) : std::nullopt;
  };
}
