// Makes Ridge's passes and pipelines available by name.

#include "ridge/Pipelines/Registration.h"

#include "ridge/Lowering/Passes.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Diagnosis/Passes.h"
#include "ridge/Transforms/Quantization/Passes.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

#include "mlir/Pass/PassRegistry.h"

#include <mutex>

void ridge::registerRidgePasses() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    registerCleanUpPasses();
    registerDiagnosisPasses();
    registerLoweringPasses();
    registerOptimizePasses();
    registerQuantizationPasses();
    registerSparsePasses();
    registerTilingPasses();
    mlir::PassPipelineRegistration<OptimizeOptions>(
        "ridge-optimize", "Choose and apply encodings, precision and tiles",
        buildOptimizePipeline);
    mlir::PassPipelineRegistration<LowerToLLVMOptions>(
        "ridge-lower-to-llvm",
        "Lower optimized and untouched ops to the LLVM dialect",
        buildCustomLoweringPipeline);
  });
}
