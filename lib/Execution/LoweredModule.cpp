// A module taken through a pipeline and down to the LLVM dialect.

#include "ridge/Execution/LoweredModule.h"

#include "Lowering/Entries.h"

#include "ridge/Lowering/Passes.h"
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

static FunctionType getLoweredType(const Convention &convention) {
  Builder b(convention.written.getContext());
  SmallVector<Type> inputs(convention.written.getInputs()), results;
  for (auto [type, destination] :
       llvm::zip(convention.written.getResults(), convention.destinations)) {
    if (destination == kReturned) {
      results.push_back(type);
      continue;
    }
    auto tensor = cast<RankedTensorType>(type);
    inputs.resize(std::max<size_t>(inputs.size(), destination + 1));
    inputs[destination] =
        MemRefType::get(tensor.getShape(), tensor.getElementType());
  }
  if (convention.workspaceBytes)
    inputs.push_back(MemRefType::get({ShapedType::kDynamic}, b.getI8Type()));
  return b.getFunctionType(inputs, results);
}

/// Brings `publicFunctions` up to date with what the lowering has recorded.
static void readConventions(LoweredModule &lowered) {
  SymbolTable symbols(*lowered.module);
  for (auto &[name, type] : lowered.publicFunctions) {
    Operation *entry = symbols.lookup(kEntryPrefix.str() + name);
    auto destinations =
        entry ? entry->getAttrOfType<DenseI64ArrayAttr>(kDestinationsAttrName)
              : nullptr;
    if (!destinations)
      continue;
    Convention &convention = lowered.conventions[name];
    convention = {type, llvm::to_vector(destinations.asArrayRef())};
    if (auto bytes = entry->getAttrOfType<IntegerAttr>(kWorkspaceAttrName))
      convention.workspaceBytes = bytes.getInt();
    type = getLoweredType(convention);
  }
  Builder b(lowered.module->getContext());
  for (const auto &[name, convention] : lowered.conventions)
    if (convention.workspaceBytes)
      lowered.publicFunctions[name + kWorkspaceSizeSuffix.str()] =
          b.getFunctionType({}, b.getI64Type());
}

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
  LowerToLLVMOptions lowerOptions;
  if (failed(lowerOptions.parseFromString(options.lowerOptions, messageStream)))
    return llvm::createStringError("bad options of ridge-lower-to-llvm '" +
                                   options.lowerOptions +
                                   "': " + StringRef(message).trim());
  // The functions are listed below under the names that they end up with.
  if (!lowerOptions.symbolPrefix.empty())
    optimize.addPass(createPrefixSymbols({lowerOptions.symbolPrefix}));
  lowerOptions.symbolPrefix = "";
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
  buildCustomLoweringPipeline(lower, lowerOptions);
  if (failed(lower.run(*module)))
    return llvm::createStringError("ridge-lower-to-llvm failed");
  result.module = std::move(module);
  readConventions(result);
  if (!lowerOptions.allocFunction.empty()) {
    result.allocFunction = lowerOptions.allocFunction;
    result.freeFunction = lowerOptions.freeFunction;
  }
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
