// Runs a pipeline only on the modules that need it.

#include "Conditional.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {
struct ConditionalPasses
    : PassWrapper<ConditionalPasses, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConditionalPasses)

  void getDependentDialects(DialectRegistry &registry) const override {
    passes.getDependentDialects(registry);
  }

  void runOnOperation() override {
    WalkResult search = getOperation().walk([&](Operation *op) {
      return needsThem(op) ? WalkResult::interrupt() : WalkResult::advance();
    });
    if (!search.wasInterrupted())
      return markAllAnalysesPreserved();
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }

  bool (*needsThem)(Operation *) = nullptr;
  OpPassManager passes{ModuleOp::getOperationName()};
};
} // namespace

void ridge::addConditionalPasses(OpPassManager &pm,
                                 bool (*needsThem)(Operation *),
                                 function_ref<void(OpPassManager &)> build) {
  auto pass = std::make_unique<ConditionalPasses>();
  pass->needsThem = needsThem;
  build(pass->passes);
  pm.addPass(std::move(pass));
}
