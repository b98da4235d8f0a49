// Compiles one function of a module into a program's image.

#include "Compile.h"

#include "Execution/CodeGenerator.h"
#include "Lowering/Entries.h"
#include "Lowering/Triple.h"
#include "Transforms/Diagnosis/WhatIfs.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/ModuleReader.h"
#include "ridge/Lowering/Passes.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Report/Report.h"
#include "ridge/Transforms/CleanUp/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace ridge;

// The rows of each function in the stored text report.
static constexpr unsigned kReportedOps = 20;

static llvm::Error
attachWeights(MLIRContext *context,
              const llvm::StringMap<ArrayRef<char>> &weights) {
  constexpr size_t kAlignment = alignof(std::max_align_t);
  DialectResourceBlobManager &manager =
      DenseResourceElementsHandle::getManagerInterface(context)
          .getBlobManager();
  for (const auto &[name, data] : weights) {
    if (!manager.lookup(name))
      return llvm::createStringError("the module has no resource named '" +
                                     name + "'");
    manager.update(
        name,
        llvm::isAddrAligned(llvm::Align(kAlignment), data.data())
            ? UnmanagedAsmResourceBlob::allocateWithAlign(data, kAlignment)
            : HeapAsmResourceBlob::allocateAndCopyWithAlign(data, kAlignment));
  }
  return llvm::Error::success();
}

llvm::Expected<func::FuncOp> ridge::findEntry(ModuleOp module, StringRef name) {
  SmallVector<StringRef> names;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic())
      names.push_back(function.getName());
  if (names.empty())
    return llvm::createStringError("the module has no public function");
  if (name.empty())
    name = names.size() == 1 ? names.front() : "main";
  if (!llvm::is_contained(names, name))
    return llvm::createStringError("the module has no public function '" +
                                   name + "'; name one of " +
                                   llvm::join(names, ", "));
  return module.lookupSymbol<func::FuncOp>(name);
}

/// Erases the functions that the one of this `name` does not need.
static void eraseOthers(ModuleOp module, StringRef name) {
  for (bool hasErased = true; std::exchange(hasErased, false);) {
    SymbolTableCollection tables;
    SymbolUserMap users(tables, module);
    for (auto function :
         llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
      if (function.getName() != name && users.useEmpty(function)) {
        function.erase();
        hasErased = true;
      }
  }
}

/// A caller who has examples, and has not read the types, names every axis.
static void dropStaticAxes(DynamicSizes &sizes, func::FuncOp function) {
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      for (int64_t axis = 0; axis < shaped.getRank(); ++axis)
        if (!shaped.isDynamicDim(axis))
          sizes.named.erase(
              ("arg" + Twine(position) + ".dim" + Twine(axis)).str());
}

static llvm::Error describePorts(TypeRange types,
                                 std::vector<PortType> &ports) {
  for (Type type : types) {
    if (llvm::Error error = checkCallable(type))
      return error;
    PortType &port = ports.emplace_back();
    port.kind = isa<TensorType>(type)   ? "tensor"
                : isa<MemRefType>(type) ? "memref"
                                        : "scalar";
    llvm::raw_string_ostream(port.element) << getElementTypeOrSelf(type);
    port.elementBytes = getElementBytes(getElementTypeOrSelf(type));
    if (auto shaped = dyn_cast<ShapedType>(type))
      for (int64_t size : shaped.getShape())
        port.shape.push_back(ShapedType::isDynamic(size) ? -1 : size);
    if (port.shape.size() > kMaxProgramRank)
      return llvm::createStringError(
          "an argument or a result has rank " + Twine(port.shape.size()) +
          "; the limit is " + Twine(kMaxProgramRank));
  }
  return llvm::Error::success();
}

/// The extensions of `machine` that LLVM uses for ordinary code. A CPU's name
/// implies many more, as for cryptography or virtual machines, and a CPU that
/// lacks those can still stand in for it.
static std::vector<std::string>
getUsedFeatures(const llvm::TargetMachine &machine) {
  static constexpr StringLiteral prefixes[] = {
      "sse",     "ssse",     "avx",    "fma",  "f16c", "bmi",
      "lzcnt",   "movbe",    "popcnt", "gfni", "egpr", "ndd",
      "dotprod", "fullfp16", "sve",    "i8mm", "bf16"};
  std::vector<std::string> names;
  for (const llvm::SubtargetFeatureKV &feature :
       machine.getMCSubtargetInfo()->getEnabledProcessorFeatures())
    if (StringRef name = feature.Key;
        !name.contains("unaligned") &&
        llvm::any_of(prefixes,
                     [&](StringRef start) { return name.starts_with(start); }))
      names.push_back(name.str());
  return names;
}

/// Defines `kProgramEntry`, which calls the C interface of `name`.
static void addPackedEntry(llvm::Module &module, StringRef name) {
  llvm::Function *callee = module.getFunction(("_mlir_ciface_" + name).str());
  assert(callee && "a public function has a C interface");
  llvm::IRBuilder<> b(module.getContext());
  auto *entry = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), b.getPtrTy(), /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kProgramEntry, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", entry));
  auto getPointer = [&](size_t position) {
    return b.CreateLoad(
        b.getPtrTy(),
        b.CreateConstGEP1_64(b.getPtrTy(), entry->getArg(0), position));
  };
  SmallVector<llvm::Value *> arguments;
  for (llvm::Argument &parameter : callee->args())
    arguments.push_back(
        b.CreateLoad(parameter.getType(), getPointer(arguments.size())));
  llvm::Value *result = b.CreateCall(callee, arguments);
  if (!result->getType()->isVoidTy())
    b.CreateStore(result, getPointer(arguments.size()));
  b.CreateRetVoid();
}

static std::map<std::string, std::string>
printReports(const Diagnosis &diagnosis) {
  std::map<std::string, std::string> reports;
  for (std::string format : {"text", "json", "csv", "html"}) {
    llvm::raw_string_ostream os(reports["report/" + format]);
    printReport(diagnosis, llvm::cantFail(parseReportFormat(format)),
                kReportedOps, os);
  }
  return reports;
}

/// Writes down what `in-place` is to do.
static llvm::Error markUpdates(func::FuncOp function,
                               ArrayRef<int64_t> updates) {
  Builder b(function);
  StringRef writable = bufferization::BufferizationDialect::kWritableAttrName;
  for (unsigned i = 0; !updates.empty() && i < function.getNumArguments(); ++i)
    function.removeArgAttr(i, writable);
  SmallVector<int64_t> destinations(function.getNumResults(), kReturned);
  for (auto [result, argument] : llvm::enumerate(updates)) {
    if (argument < 0)
      continue;
    if (result >= function.getNumResults() ||
        argument >= function.getNumArguments() ||
        llvm::count(updates, argument) > 1 ||
        !isa<RankedTensorType>(function.getResultTypes()[result]) ||
        function.getResultTypes()[result] !=
            function.getArgumentTypes()[argument])
      return llvm::createStringError("result " + Twine(result) +
                                     " cannot overwrite argument " +
                                     Twine(argument));
    function.setArgAttr(argument, writable, b.getBoolAttr(true));
    function.setResultAttr(result, kUpdatesAttrName,
                           b.getI64IntegerAttr(argument));
    destinations[result] = argument;
    // The plan and the report then price no copy of it.
    function->setAttr(kDestinationsAttrName,
                      b.getDenseI64ArrayAttr(destinations));
  }
  return llvm::Error::success();
}

/// Shows `request.rewrite` the weights that ridge-optimize would decide on.
static llvm::Error rewrite(func::FuncOp function, const ProgramRequest &request,
                           const OptimizeOptions &options,
                           std::string &optionText) {
  PassManager passes(function.getContext());
  passes.addPass(createCheckSizes());
  passes.addPass(createConvertToLinalg());
  passes.addPass(createCleanUp({options.strictFp}));
  if (failed(passes.run(function->getParentOp())))
    return llvm::createStringError("the module cannot be cleaned up");
  std::vector<std::string> sizes;
  llvm::Error error = request.rewrite(function, sizes);
  if (!sizes.empty())
    optionText += " dynamic-size=" + llvm::join(sizes, ",");
  return error;
}

static llvm::Expected<ProgramImage>
compileModule(OwningOpRef<ModuleOp> module, const ProgramRequest &request,
              const OptimizeOptions &options) {
  if (llvm::Error error = attachWeights(module->getContext(), request.weights))
    return error;
  if (findElidedWeights(*module))
    return llvm::createStringError(
        "the module's weights are elided, or have the wrong size; export it "
        "with its weights");
  llvm::Expected<func::FuncOp> function = findEntry(*module, request.function);
  if (!function)
    return function.takeError();
  std::string name = function->getName().str();
  eraseOthers(*module, name);
  if (llvm::Error error = markUpdates(*function, request.updates))
    return error;
  std::string optionText = request.options.str();
  if (request.rewrite)
    if (llvm::Error error = rewrite(*function, request, options, optionText))
      return error;
  auto sizes = DynamicSizes::parse(options.dynamicSize);
  if (!sizes)
    return sizes.takeError();
  dropStaticAxes(*sizes, *function);
  FailureOr<Target> target = lookupTarget(*module, options.target);
  if (failed(target))
    return llvm::createStringError("there is no target to compile for");
  Target cpu = codegenTarget(*module, *target);
  llvm::Triple triple = parseTriple(cpu.triple);
  // Only AMD has this, and it gains too little to tie a file to one maker.
  if (triple.isX86() && !cpu.features.empty())
    cpu.features += ",-sse4a";
  auto machine = createTargetMachine(cpu);
  if (!machine)
    return machine.takeError();

  request.onStep("Optimizing");
  std::map<std::string, std::string> reports;
  LoweringOptions lowering;
  lowering.freesWeights = true;
  lowering.lowerOptions = !request.updates.empty() ? "in-place=true" : "";
  lowering.afterChoices = [&](ModuleOp chosen) {
    if (request.rewrite)
      return;
    if (auto diagnosis = llvm::expectedToOptional(
            diagnose(chosen, *target, options.threads, *sizes))) {
      addAdvice(*diagnosis, chosen, *sizes,
                UsedOptions{options.quantizes(), options.narrowCompute});
      reports = printReports(*diagnosis);
    }
  };
  lowering.afterPipeline = [&](ModuleOp code) {
    request.onStep("Lowering");
    setTriple(code, triple);
  };
  auto lowered = LoweredModule::lower(
      std::move(module), "ridge-optimize{" + optionText + "}", lowering);
  if (!lowered)
    return lowered.takeError();
  Manifest manifest{triple.str(), cpu.cpu, getUsedFeatures(**machine)};
  FunctionType type = lowered->publicFunctions[name];
  if (llvm::Error error = describePorts(type.getInputs(), manifest.arguments))
    return error;
  if (llvm::Error error = describePorts(type.getResults(), manifest.results))
    return error;

  request.onStep("Generating code");
  llvm::StringMap<AsmResourceBlob> weights = takeWeights(*lowered);
  SmallString<0> code;
  llvm::raw_svector_ostream os(code);
  if (llvm::Error error = writeObject(*lowered, cpu, os, [&](llvm::Module &ir) {
        addPackedEntry(ir, name);
        // The runtime has its own, which does not abort.
        if (llvm::Function *fail = ir.getFunction(kFailureFunctionName))
          fail->deleteBody();
      }))
    return error;
  ProgramImage::Sections sections(reports.begin(), reports.end());
  sections["code"] = code;
  for (const auto &[symbol, blob] : weights)
    sections[("weights/" + symbol).str()] = {blob.getData().data(),
                                             blob.getData().size()};
  return ProgramImage::create(manifest, sections);
}

/// "file:line:column: message", or the message alone where there is no place.
static std::string describeDiagnostic(Diagnostic &diagnostic) {
  auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  if (!place || !place.getLine())
    return diagnostic.str();
  return (place.getFilename().getValue() + ":" + Twine(place.getLine()) + ":" +
          Twine(place.getColumn()) + ": " + diagnostic.str())
      .str();
}

llvm::Error ridge::parseOptions(StringRef text, OptimizeOptions &options) {
  std::string errors;
  llvm::raw_string_ostream errorStream(errors);
  if (succeeded(options.parseFromString(text, errorStream)))
    return llvm::Error::success();
  return llvm::createStringError("bad options '" + text + "'" +
                                 (errors.empty() ? "" : ": ") +
                                 StringRef(errors).trim());
}

llvm::Expected<ProgramImage> ridge::compileProgram(ProgramRequest request) {
  OptimizeOptions options;
  if (llvm::Error error = parseOptions(request.options, options))
    return error;
  std::string errors;
  llvm::raw_string_ostream errorStream(errors);

  llvm::SourceMgr sources;
  std::unique_ptr<MLIRContext> context = createContext();
  context->printOpOnDiagnostic(false);
  // Exports carry attributes of their frontend's dialects.
  context->allowUnregisteredDialects();
  ScopedDiagnosticHandler handler(context.get(), [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      errorStream << describeDiagnostic(diagnostic) << '\n';
    else if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
      request.onWarning(describeDiagnostic(diagnostic));
  });
  OwningOpRef<ModuleOp> module =
      readModule(std::move(request.source), sources, context.get());
  llvm::Expected<ProgramImage> image =
      module ? compileModule(std::move(module), request, options)
             : llvm::createStringError("the source is not a valid module");
  if (image || errors.empty())
    return image;
  // A diagnostic names the cause, and the error only the step that failed.
  llvm::consumeError(image.takeError());
  return llvm::createStringError(StringRef(errors).trim());
}
