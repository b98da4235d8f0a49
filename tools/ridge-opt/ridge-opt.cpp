// mlir-opt with all upstream dialects and passes, and Ridge's.

#include "ridge/Pipelines/Registration.h"
#include "ridge/Support/Version.h"
#include "ridge/TransformOps/TransformOps.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

int main(int argc, char **argv) {
  llvm::cl::SetVersionPrinter(ridge::printVersion);
  // Hundreds of upstream passes and LLVM options would bury Ridge's.
  if (llvm::any_of(llvm::ArrayRef(argv, argc), [](llvm::StringRef argument) {
        return argument == "--help" || argument == "-help" || argument == "-h";
      }))
    llvm::cl::HideUnrelatedOptions(
        llvm::ArrayRef<const llvm::cl::OptionCategory *>());
  else
    mlir::registerAllPasses();
  ridge::registerRidgePasses();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  ridge::registerTransformOps(registry);
  return mlir::asMainReturnCode(mlir::MlirOptMain(
      argc, argv,
      "mlir-opt with Ridge's passes. Start with --ridge-roofline and "
      "--ridge-optimize.\n--help-hidden adds upstream's passes and LLVM's "
      "options.\n",
      registry));
}
