// A module taken through a pipeline and down to the LLVM dialect.

#include "ridge/Execution/LoweredModule.h"

#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Pipelines/Registration.h"
#include "ridge/TransformOps/TransformOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/TargetSelect.h"

#include <mutex>

using namespace mlir;
using namespace ridge;

std::unique_ptr<MLIRContext> ridge::createContext() {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    registerAllPasses();
    registerRidgePasses();
  });
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerTransformOps(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerOpenMPDialectTranslation(registry);
  return std::make_unique<MLIRContext>(registry);
}

/// Frees the data of the resources that `module`, which may be null, does not
/// use.
static void freeUnusedWeights(MLIRContext *context, ModuleOp module) {
  llvm::StringSet<> used;
  AttrTypeWalker walker;
  walker.addWalk([&](DenseResourceElementsAttr weights) {
    used.insert(weights.getRawHandle().getKey());
  });
  if (module)
    module.walk([&](Operation *op) { walker.walk(op->getAttrDictionary()); });

  DialectResourceBlobManager &manager =
      DenseResourceElementsHandle::getManagerInterface(context)
          .getBlobManager();
  SmallVector<StringRef> unused;
  manager.getBlobMap([&](const auto &entries) {
    for (StringRef name : entries.keys())
      if (!used.contains(name))
        unused.push_back(name);
  });
  for (StringRef name : unused)
    manager.update(name, AsmResourceBlob());
}

namespace {
/// Acts between the passes of the user's pipeline.
struct Observer : PassInstrumentation {
  explicit Observer(LoweringOptions &options) : options(options) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    auto module = dyn_cast<ModuleOp>(op);
    if (!module || module->getParentOp())
      return;
    if (options.freesWeights)
      freeUnusedWeights(op->getContext(), module);
    StringRef name = pass->getArgument();
    if ((name.starts_with("ridge-emit-") || name == "ridge-apply-tiles") &&
        options.afterChoices)
      std::exchange(options.afterChoices, nullptr)(module);
  }

  LoweringOptions &options;
};
} // namespace

llvm::Expected<LoweredModule>
LoweredModule::lower(OwningOpRef<ModuleOp> module, StringRef pipeline,
                     const LoweringOptions &options) {
  MLIRContext *context = module->getContext();
  PassManager optimize(context), lower(context);
  std::string message;
  llvm::raw_string_ostream messageStream(message);
  if (failed(parsePassPipeline(pipeline, optimize, messageStream)))
    return llvm::createStringError("bad pipeline '" + pipeline +
                                   "': " + StringRef(message).trim());
  LoweringOptions pending = options;
  optimize.addInstrumentation(std::make_unique<Observer>(pending));
  if (failed(optimize.run(*module)))
    return llvm::createStringError("'" + pipeline + "' failed");
  if (pending.afterChoices)
    pending.afterChoices(*module);
  if (options.afterPipeline)
    options.afterPipeline(*module);
  if (options.freesWeights)
    freeUnusedWeights(context, *module);

  LoweredModule result;
  result.freesWeights = options.freesWeights;
  for (auto function : module->getOps<func::FuncOp>())
    if (function.isPublic())
      result.publicFunctions[function.getName().str()] =
          function.getFunctionType();
  buildLowerToLLVMPipeline(lower);
  if (failed(lower.run(*module)))
    return llvm::createStringError("ridge-lower-to-llvm failed");
  result.module = std::move(module);
  return result;
}

std::vector<std::string> LoweredModule::getRuntimeLibraries() const {
  bool usesOpenMP = false;
  module.get().walk([&](Operation *op) {
    usesOpenMP |= op->getName().getDialectNamespace() == "omp";
  });
  std::vector<std::string> paths;
  if (usesOpenMP)
    paths.push_back(RIDGE_LLVM_LIBRARY_DIR "/libomp.so");
  paths.push_back(RIDGE_LLVM_LIBRARY_DIR "/libmlir_c_runner_utils.so");
  return paths;
}

void LoweredModule::release() {
  MLIRContext *context = module->getContext();
  module = nullptr;
  if (freesWeights)
    freeUnusedWeights(context, nullptr);
}
