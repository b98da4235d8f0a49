// The ridge-select-encodings pass.

#include "../../Analysis/PlannedTarget.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Sparse/Encodings.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge {
#define GEN_PASS_DEF_SELECTENCODINGS
#include "ridge/Transforms/Sparse/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
struct SelectEncodings : ridge::impl::SelectEncodingsBase<SelectEncodings> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    auto sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes) {
      emitError(module.getLoc(), toString(sizes.takeError()));
      return signalPassFailure();
    }
    assembleConvertedConstants(module);
    FailureOr<EncodingPlan> plan =
        planEncodings(module, *machine,
                      {threads, signatures, strictFp, 0, review,
                       makeSizeLookup(std::move(*sizes))});
    if (failed(plan))
      return signalPassFailure();
    explainEncodings(*plan, SparseMachine(*machine, threads));
    if (failed(applyEncodings(*plan)))
      return signalPassFailure();
    recordPlannedTarget(module, target, *machine);
  }

  EncodingReview review;
};
} // namespace

std::unique_ptr<Pass>
ridge::createSelectEncodings(SelectEncodingsOptions options,
                             EncodingReview review) {
  auto pass = std::make_unique<SelectEncodings>(std::move(options));
  pass->review = std::move(review);
  return pass;
}
