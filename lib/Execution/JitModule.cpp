// Compiles a module for this machine.

#include "ridge/Execution/JitModule.h"

#include "CodeGenerator.h"
#include "Lowering/Triple.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Execution/GuardedMemory.h"
#include "ridge/Lowering/Passes.h"
#include "ridge/Target/Target.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;
using namespace ridge;

JitModule::JitModule() = default;
JitModule::JitModule(JitModule &&) = default;
JitModule &JitModule::operator=(JitModule &&) = default;
JitModule::~JitModule() = default;

llvm::StringMap<AsmResourceBlob> ridge::takeWeights(LoweredModule &lowered) {
  llvm::MapVector<DialectResourceBlobManager::BlobEntry *,
                  SmallVector<LLVM::GlobalOp, 1>>
      users;
  for (auto global : lowered.module->getOps<LLVM::GlobalOp>())
    if (auto resource = dyn_cast_or_null<DenseResourceElementsAttr>(
            global.getValueOrNull()))
      users[resource.getRawHandle().getResource()].push_back(global);
  llvm::StringMap<AsmResourceBlob> weights;
  for (auto &[resource, globals] : users) {
    LLVM::GlobalOp global = globals.front();
    if (globals.size() > 1 || !global.getConstant() ||
        !hasData(cast<ElementsAttr>(global.getValueAttr())))
      continue;
    weights[global.getName()] = HeapAsmResourceBlob::allocateAndCopyWithAlign(
        resource->getBlob()->getData(),
        std::max<uint64_t>(kBufferAlignment,
                           global.getAlignment().value_or(1)));
    global.removeValueAttr();
    global.setLinkage(LLVM::Linkage::External);
    if (lowered.freesWeights)
      resource->setBlob(AsmResourceBlob());
  }
  return weights;
}

/// Gives the heap's functions other names, of which LLVM assumes nothing.
static llvm::StringMap<llvm::orc::ExecutorAddr>
useGuardedHeap(ModuleOp module) {
  llvm::StringMap<llvm::orc::ExecutorAddr> replacements;
  SymbolTable symbols(module);
  auto replace = [&](StringRef name, auto *function) {
    std::string other = ("ridge_guarded_" + name).str();
    if (Operation *declaration = symbols.lookup(name);
        declaration && succeeded(symbols.rename(declaration, other)))
      replacements[other] = llvm::orc::ExecutorAddr::fromPtr(function);
  };
  replace("malloc", allocateGuarded);
  replace("free", freeGuarded);
  return replacements;
}

llvm::Expected<JitModule> JitModule::compile(LoweredModule lowered,
                                             bool isGuarded) {
  return compile(std::move(lowered), isGuarded, nullptr);
}

llvm::Expected<JitModule> JitModule::compile(LoweredModule lowered,
                                             bool isGuarded,
                                             FailureHandler onFailure) {
  // The libraries stay loaded: OpenMP's threads outlive any one module.
  for (const std::string &path : lowered.getRuntimeLibraries())
    if (std::string message; llvm::sys::DynamicLibrary::LoadLibraryPermanently(
            path.c_str(), &message))
      return llvm::createStringError("cannot load " + path + ": " + message);

  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  builder->setFeatures(detectHost().features);
  builder->setCodeGenOptLevel(llvm::CodeGenOptLevel::Aggressive);
  auto machine = builder->createTargetMachine();
  if (!machine)
    return machine.takeError();
  if (llvm::Error error =
          fitToMachine(*lowered.module, **machine, "this machine"))
    return error;
  auto transformer = [optimize = makeOptimizingTransformer(
                          3, 0, machine->get())](llvm::Module *module) {
    llvm::Error error = optimize(module);
    defineFloatConversions(*module);
    return error;
  };
  ExecutionEngineOptions options;
  options.transformer = transformer;
  // Each listener would keep its own copy of the code.
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  JitModule jit;
  jit.isGuarded = isGuarded;
  jit.weights = takeWeights(lowered);
  llvm::StringMap<llvm::orc::ExecutorAddr> addresses;
  if (isGuarded)
    addresses = useGuardedHeap(*lowered.module);
  if (auto fail =
          lowered.module->lookupSymbol<LLVM::LLVMFuncOp>(kFailureFunctionName);
      fail && onFailure) {
    fail.eraseBody();
    fail.setLinkage(LLVM::Linkage::External);
    addresses[kFailureFunctionName] =
        llvm::orc::ExecutorAddr::fromPtr(onFailure);
  }
  for (const auto &entry : jit.weights)
    addresses[entry.getKey()] =
        llvm::orc::ExecutorAddr::fromPtr(entry.getValue().getData().data());
  auto engine =
      ExecutionEngine::create(*lowered.module, options, std::move(*machine));
  if (!engine)
    return engine.takeError();
  lowered.release();
  jit.engine = std::move(*engine);
  jit.engine->registerSymbols([&](llvm::orc::MangleAndInterner mangle) {
    llvm::orc::SymbolMap symbols;
    for (const auto &entry : addresses)
      symbols[mangle(entry.getKey())] = {entry.getValue(),
                                         llvm::JITSymbolFlags::Exported};
    return symbols;
  });
  jit.publicFunctions = std::move(lowered.publicFunctions);
  return jit;
}

llvm::Expected<JitModule>
JitModule::compile(ModuleOp module, StringRef pipeline,
                   function_ref<void(ModuleOp)> inspect) {
  LoweringOptions options;
  if (inspect)
    options.afterChoices = inspect;
  options.afterPipeline = [](ModuleOp code) {
    setTriple(code, parseTriple(""));
  };
  auto lowered = LoweredModule::lower(module.clone(), pipeline, options);
  if (!lowered)
    return lowered.takeError();
  return compile(std::move(*lowered));
}

llvm::Expected<JitModule>
JitModule::compile(MLIRContext &context, StringRef source, StringRef pipeline) {
  auto module = parseSourceString<ModuleOp>(source, &context);
  if (!module)
    return llvm::createStringError("the MLIR text does not parse");
  return compile(*module, pipeline);
}

llvm::Expected<JitFunction> JitModule::lookup(StringRef name) const {
  auto found = publicFunctions.find(name.str());
  if (found == publicFunctions.end())
    return llvm::createStringError("no public function '" + name + "'");
  JitFunction function;
  function.type = found->second;
  if (llvm::Error error = checkCallable(function.type))
    return error;
  auto entry = engine->lookupPacked(("_mlir_ciface_" + name).str());
  if (!entry)
    return entry.takeError();
  function.entry = *entry;
  if (isGuarded)
    function.release = freeGuarded;
  return function;
}
