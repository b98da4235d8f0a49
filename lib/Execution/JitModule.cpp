// Compiles a module for this machine.

#include "ridge/Execution/JitModule.h"

#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Pipelines/Registration.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/DynamicLibrary.h"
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
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerOpenMPDialectTranslation(registry);
  return std::make_unique<MLIRContext>(registry);
}

JitModule::JitModule() = default;
JitModule::JitModule(JitModule &&) = default;
JitModule &JitModule::operator=(JitModule &&) = default;
JitModule::~JitModule() = default;

/// Makes the symbols of one of LLVM's runtime libraries visible to the JIT.
/// The library stays loaded: OpenMP's threads outlive any one module.
static llvm::Error loadRuntime(StringRef name) {
  std::string path = (RIDGE_LLVM_LIBRARY_DIR "/" + name).str(), message;
  if (llvm::sys::DynamicLibrary::LoadLibraryPermanently(path.c_str(), &message))
    return llvm::createStringError("cannot load " + name + ": " + message);
  return llvm::Error::success();
}

static llvm::Error loadRuntimes(ModuleOp lowered) {
  bool usesOpenMP = false;
  lowered.walk([&](Operation *op) {
    usesOpenMP |= op->getName().getDialectNamespace() == "omp";
  });
  if (usesOpenMP)
    if (llvm::Error error = loadRuntime("libomp.so"))
      return error;
  return loadRuntime("libmlir_c_runner_utils.so");
}

namespace {
/// Calls `inspect` once, before the first pass that generates kernels.
struct Inspector : PassInstrumentation {
  explicit Inspector(function_ref<void(ModuleOp)> &inspect)
      : inspect(inspect) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    StringRef name = pass->getArgument();
    if ((name.starts_with("ridge-emit-") || name == "ridge-apply-tiles") &&
        inspect)
      std::exchange(inspect, nullptr)(cast<ModuleOp>(op));
  }

  function_ref<void(ModuleOp)> &inspect;
};
} // namespace

llvm::Expected<JitModule>
JitModule::compile(ModuleOp module, StringRef pipeline,
                   function_ref<void(ModuleOp)> inspect) {
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager optimize(module.getContext()), lower(module.getContext());
  std::string message;
  llvm::raw_string_ostream messageStream(message);
  if (failed(parsePassPipeline(pipeline, optimize, messageStream)))
    return llvm::createStringError("bad pipeline '" + pipeline +
                                   "': " + StringRef(message).trim());
  optimize.addInstrumentation(std::make_unique<Inspector>(inspect));
  if (failed(optimize.run(*copy)))
    return llvm::createStringError("'" + pipeline + "' failed");

  if (inspect)
    inspect(*copy);

  JitModule jit;
  for (auto function : copy->getOps<func::FuncOp>())
    if (function.isPublic())
      jit.publicFunctions[function.getName()] = function.getFunctionType();
  buildLowerToLLVMPipeline(lower);
  if (failed(lower.run(*copy)))
    return llvm::createStringError("ridge-lower-to-llvm failed");
  if (llvm::Error error = loadRuntimes(*copy))
    return error;

  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  builder->setCodeGenOptLevel(llvm::CodeGenOptLevel::Aggressive);
  auto machine = builder->createTargetMachine();
  if (!machine)
    return machine.takeError();
  auto transformer = makeOptimizingTransformer(3, 0, machine->get());
  ExecutionEngineOptions options;
  options.transformer = transformer;
  // Each listener would keep its own copy of the weights.
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(*copy, options, std::move(*machine));
  if (!engine)
    return engine.takeError();
  jit.engine = std::move(*engine);
  return jit;
}

llvm::Expected<JitModule>
JitModule::compile(MLIRContext &context, StringRef source, StringRef pipeline) {
  auto module = parseSourceString<ModuleOp>(source, &context);
  if (!module)
    return llvm::createStringError("the MLIR text does not parse");
  return compile(*module, pipeline);
}

llvm::Expected<JitFunction> JitModule::lookup(StringRef name) const {
  JitFunction function;
  function.type = publicFunctions.lookup(name);
  if (!function.type)
    return llvm::createStringError("no public function '" + name + "'");
  for (Type type : llvm::concat<const Type>(function.type.getInputs(),
                                            function.type.getResults()))
    if (llvm::Error error = checkCallable(type))
      return error;
  auto entry = engine->lookupPacked(("_mlir_ciface_" + name).str());
  if (!entry)
    return entry.takeError();
  function.entry = *entry;
  return function;
}
