// Makes Ridge's passes and pipelines available by name.

#include "ridge/Pipelines/Registration.h"

#include "ridge/Transforms/Diagnosis/Passes.h"
#include "ridge/Transforms/Lowering/Passes.h"
#include "ridge/Transforms/Quantization/Passes.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

#include <mutex>

void ridge::registerRidgePasses() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    registerDiagnosisPasses();
    registerLoweringPasses();
    registerQuantizationPasses();
    registerSparsePasses();
    registerTilingPasses();
  });
}
