// The entry point that mlir-opt's --load-pass-plugin looks for.

#include "ridge/Pipelines/Registration.h"

#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" LLVM_ATTRIBUTE_WEAK mlir::PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Ridge", RIDGE_VERSION,
          ridge::registerRidgePasses};
}
