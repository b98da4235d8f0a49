// A compiler that embeds Ridge: TOSA in, a diagnosis and the results out.
//
// usage: tiny-compiler model.mlir

#include "ridge/Execution/JitModule.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Planning/Analyses.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Format.h"

using namespace mlir;

namespace {
/// A pass of this compiler's own, which reads one of Ridge's analyses.
struct ListProducts : PassWrapper<ListProducts, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ListProducts)

  void runOnOperation() override {
    const auto &costs = getAnalysis<ridge::CostAnalysis>();
    getOperation().walk([&](linalg::BatchMatmulOp op) {
      if (const ridge::OpDiagnosis *row = costs.lookup(op))
        llvm::outs() << row->name << ' ' << row->shape << ": "
                     << row->counts.flops.str() << " flops, " << row->bound()
                     << "-bound\n";
    });
    markAllAnalysesPreserved();
  }
};
} // namespace

static LogicalResult optimize(ModuleOp module) {
  PassManager pm(module.getContext());
  pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalgNamed());
  pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalg());
  pm.addPass(createTosaToArithPass());
  pm.addPass(createTosaToTensorPass());
  pm.addPass(std::make_unique<ListProducts>());

  ridge::OptimizeOptions options;
  options.threads = 1;
  ridge::Reviews reviews;
  reviews.tiles = [](const ridge::tiling::PlannedKernel &planned,
                     ridge::tiling::Schedule &schedule) {
    llvm::outs() << planned.kernel.root->getName() << ": "
                 << schedule.describe() << '\n';
    return true;
  };
  ridge::buildReviewedPipeline(pm, options, reviews);
  return pm.run(module);
}

/// Calls @main with every element of every argument set to 1.
static llvm::Error run(ModuleOp module) {
  auto jit = ridge::JitModule::compile(module, /*pipeline=*/"");
  if (!jit)
    return jit.takeError();
  auto function = jit->lookup("main");
  if (!function)
    return function.takeError();
  std::vector<ridge::HostTensor> arguments;
  for (Type input : function->getType().getInputs()) {
    auto type = dyn_cast<RankedTensorType>(input);
    if (!type || !type.hasStaticShape() || !type.getElementType().isF32())
      return llvm::createStringError(
          "arguments must be f32 tensors of static shape");
    auto &tensor =
        arguments.emplace_back(type.getShape(), type.getElementType());
    std::fill_n(tensor.getData<float>(), tensor.getNumElements(), 1.0F);
  }
  for (const ridge::HostTensor &result : (*function)(arguments))
    llvm::outs() << llvm::format("sum of the result: %.1f\n",
                                 llvm::sum_of(result.toDoubles()));
  return llvm::Error::success();
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: tiny-compiler model.mlir\n";
    return 1;
  }
  std::unique_ptr<MLIRContext> context = ridge::createContext();
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[1], context.get());
  if (!module || failed(optimize(*module)))
    return 1;
  if (llvm::Error error = run(*module)) {
    llvm::errs() << "error: " << toString(std::move(error)) << '\n';
    return 1;
  }
  return 0;
}
