// Writes a module as an object file or a shared library.

#include "ridge/Execution/NativeCode.h"

#include "CodeGenerator.h"
#include "Lowering/Triple.h"

#include "ridge/Support/AtomicFile.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <mutex>

using namespace llvm;
using ridge::LoweredModule;

/// The CPU to compile for. An x86 target that gives only the width of its
/// vectors gets the oldest level of the architecture that has them.
static StringRef getCpu(const ridge::Target &target, const Triple &triple) {
  if (!target.cpu.empty() || !target.features.empty() || !triple.isX86() ||
      target.vectorBits <= 128)
    return target.cpu;
  return target.vectorBits == 256 ? "x86-64-v3" : "x86-64-v4";
}

/// Whether registers hold `bits`. True for an architecture that is not known.
static bool hasVectors(const TargetMachine &machine, unsigned bits) {
  const MCSubtargetInfo &cpu = *machine.getMCSubtargetInfo();
  if (bits <= 128)
    return true;
  if (machine.getTargetTriple().isX86())
    return bits <= 512 && cpu.checkFeatures(bits == 256 ? "+avx" : "+avx512f");
  return !machine.getTargetTriple().isAArch64() || cpu.checkFeatures("+sve");
}

Expected<std::unique_ptr<TargetMachine>>
ridge::createTargetMachine(const ridge::Target &target) {
  static std::once_flag initialized;
  std::call_once(initialized, [] {
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
  });
  Triple triple = ridge::parseTriple(target.triple);
  if (Error error = ridge::checkSupported(triple))
    return error;
  std::string message;
  const llvm::Target *backend = TargetRegistry::lookupTarget(triple, message);
  if (!backend)
    return createStringError("cannot generate code for '" + triple.str() +
                             "': " + message);
  std::unique_ptr<MCSubtargetInfo> generic(
      backend->createMCSubtargetInfo(triple, "", ""));
  if (!target.cpu.empty() && !generic->isCPUStringValid(target.cpu))
    return createStringError("target '" + target.name + "' names the cpu '" +
                             target.cpu + "', which LLVM does not know for '" +
                             triple.str() + "'");
  std::unique_ptr<TargetMachine> machine(backend->createTargetMachine(
      triple, getCpu(target, triple), target.features, {}, Reloc::PIC_,
      std::nullopt, CodeGenOptLevel::Aggressive));
  if (!hasVectors(*machine, target.vectorBits))
    return createStringError("target '" + target.name + "' has vectors of " +
                             Twine(target.vectorBits) +
                             " bits, but names no cpu or features of '" +
                             triple.str() + "' that have them");
  return machine;
}

/// LLVM uses SVE for wide vectors only if it is told how wide the registers
/// are.
static void setSveWidth(Module &module, unsigned bits) {
  constexpr unsigned kUnitBits = 128, kMaxUnits = 16;
  if (!module.getTargetTriple().isAArch64() || bits <= kUnitBits)
    return;
  for (Function &function : module)
    if (!function.isDeclaration())
      function.addFnAttr(Attribute::getWithVScaleRangeArgs(
          module.getContext(), std::min(bits / kUnitBits, kMaxUnits),
          kMaxUnits));
}

/// An `index` has 64 bits on every target, but `malloc` takes a `size_t`. A
/// size that does not fit becomes one that fails, not a small one.
static void narrowMalloc(Module &module, StringRef name) {
  IRBuilder<> b(module.getContext());
  IntegerType *size = b.getIntPtrTy(module.getDataLayout());
  Function *wide = module.getFunction(name);
  if (!wide || !wide->isDeclaration() || wide->arg_size() != 1 ||
      size->getBitWidth() == 64 || !wide->getArg(0)->getType()->isIntegerTy(64))
    return;
  wide->setName("malloc.wide");
  b.SetInsertPoint(BasicBlock::Create(module.getContext(), "", wide));
  Value *bytes = b.CreateBinaryIntrinsic(Intrinsic::umin, wide->getArg(0),
                                         b.getInt64(size->getBitMask()));
  b.CreateRet(b.CreateCall(
      module.getOrInsertFunction(name, wide->getReturnType(), size),
      b.CreateTrunc(bytes, size)));
}

Error ridge::writeObject(LoweredModule &lowered, const ridge::Target &target,
                         raw_pwrite_stream &os,
                         function_ref<void(Module &)> adjust) {
  auto machine = createTargetMachine(target);
  if (!machine)
    return machine.takeError();
  if (Error error = ridge::fitToMachine(*lowered.module, **machine,
                                        "target '" + target.name + "'"))
    return error;
  LLVMContext context;
  std::unique_ptr<Module> module =
      mlir::translateModuleToLLVMIR(*lowered.module, context);
  if (!module)
    return createStringError("the translation to LLVM IR failed");
  lowered.release();
  module->setTargetTriple((*machine)->getTargetTriple());
  module->setDataLayout((*machine)->createDataLayout());
  if (adjust)
    adjust(*module);
  setSveWidth(*module, target.vectorBits);
  narrowMalloc(*module, lowered.allocFunction);
  // Frontends call their function main, and so does the program that links it.
  for (GlobalValue &value : module->global_values())
    if (!value.isDeclaration() &&
        !value.getName().starts_with("_mlir_ciface_") &&
        !value.getName().starts_with("llvm."))
      value.setLinkage(GlobalValue::InternalLinkage);
  if (Error error =
          mlir::makeOptimizingTransformer(3, 0, machine->get())(module.get()))
    return error;
  ridge::defineFloatConversions(*module);
  legacy::PassManager passes;
  if ((*machine)->addPassesToEmitFile(passes, os, nullptr,
                                      CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot write object files for '" +
                             target.triple + "'");
  passes.run(*module);
  return Error::success();
}

static Error link(StringRef object, ArrayRef<std::string> runtimes,
                  const Triple &triple, StringRef output) {
  std::string name = sys::Process::GetEnv("CC").value_or("cc");
  ErrorOr<std::string> compiler = sys::findProgramByName(name);
  if (!compiler)
    return createStringError("cannot find the C compiler '" + name +
                             "' to link with; set CC");
  SmallVector<StringRef> command = {*compiler, "-shared",         object, "-o",
                                    output,    "-Wl,--as-needed", "-lm"};
  // The runtimes beside LLVM are for the host. A cross compiler brings its own.
  bool isForeign = triple.getArch() != ridge::parseTriple("").getArch();
  for (const std::string &path : runtimes)
    if (!isForeign)
      command.append({path, "-Xlinker", "-rpath", "-Xlinker",
                      sys::path::parent_path(path)});
    else if (sys::path::stem(path) == "libomp")
      command.push_back("-lomp");
  if (sys::ExecuteAndWait(*compiler, command) != 0)
    return createStringError(
        "linking with '" + name + "' failed" +
        (isForeign ? "; set CC to a compiler for '" + triple.str() + "'" : ""));
  return Error::success();
}

Error ridge::writeNativeCode(LoweredModule lowered, const Target &target,
                             StringRef path) {
  SmallString<128> object, library;
  int descriptor = -1;
  if (std::error_code code =
          sys::fs::createTemporaryFile("ridge", "o", descriptor, object))
    return createStringError("cannot create a temporary file: " +
                             code.message());
  FileRemover removeObject(object), removeLibrary;
  std::vector<std::string> runtimes = lowered.getRuntimeLibraries();
  raw_fd_ostream os(descriptor, /*shouldClose=*/true);
  Error error = writeObject(lowered, target, os);
  os.close();
  if (std::error_code code = os.error()) {
    os.clear_error();
    error = joinErrors(std::move(error), createFileError(object, code));
  }
  if (error)
    return error;

  if (path.ends_with(".so")) {
    if (std::error_code code =
            sys::fs::createTemporaryFile("ridge", "so", library))
      return createStringError("cannot create a temporary file: " +
                               code.message());
    removeLibrary.setFile(library);
    if (Error error =
            link(object, runtimes, parseTriple(target.triple), library))
      return error;
  }
  StringRef made = library.empty() ? object : library;
  auto bytes = MemoryBuffer::getFile(made, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!bytes)
    return createFileError(made, bytes.getError());
  return writeFileAtomically(
      path, [&](raw_ostream &os) { os << (*bytes)->getBuffer(); });
}
