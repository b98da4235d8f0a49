// The entry points that --load-pass-plugin and --load-dialect-plugin look for.

#include "ridge/Pipelines/Registration.h"
#include "ridge/Support/Version.h"
#include "ridge/TransformOps/TransformOps.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

extern "C" LLVM_ATTRIBUTE_WEAK mlir::PassPluginLibraryInfo
mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Ridge", ridge::getVersion(),
          ridge::registerRidgePasses};
}

extern "C" LLVM_ATTRIBUTE_WEAK mlir::DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Ridge", ridge::getVersion(),
          [](mlir::DialectRegistry *registry) {
            ridge::registerTransformOps(*registry);
          }};
}
