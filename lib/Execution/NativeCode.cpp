// Writes a module as an object file or a shared library.

#include "ridge/Execution/NativeCode.h"

#include "ridge/Support/AtomicFile.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using ridge::LoweredModule;

static Expected<std::unique_ptr<TargetMachine>>
createMachine(const ridge::Target &target) {
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  Triple triple(target.triple.empty() ? sys::getProcessTriple()
                                      : target.triple);
  std::string message;
  const Target *backend = TargetRegistry::lookupTarget(triple, message);
  if (!backend)
    return createStringError("cannot generate code for '" + triple.str() +
                             "': " + message);
  return std::unique_ptr<TargetMachine>(backend->createTargetMachine(
      triple, target.cpu, target.features, {}, Reloc::PIC_, std::nullopt,
      CodeGenOptLevel::Aggressive));
}

static Error writeObject(LoweredModule &lowered, const ridge::Target &target,
                         raw_pwrite_stream &os) {
  auto machine = createMachine(target);
  if (!machine)
    return machine.takeError();
  LLVMContext context;
  std::unique_ptr<Module> module =
      mlir::translateModuleToLLVMIR(*lowered.module, context);
  if (!module)
    return createStringError("the translation to LLVM IR failed");
  lowered.release();
  module->setTargetTriple((*machine)->getTargetTriple());
  module->setDataLayout((*machine)->createDataLayout());
  // Frontends call their function main, and so does the program that links it.
  for (GlobalValue &value : module->global_values())
    if (!value.isDeclaration() &&
        !value.getName().starts_with("_mlir_ciface_") &&
        !value.getName().starts_with("llvm."))
      value.setLinkage(GlobalValue::InternalLinkage);
  if (Error error =
          mlir::makeOptimizingTransformer(3, 0, machine->get())(module.get()))
    return error;
  legacy::PassManager passes;
  if ((*machine)->addPassesToEmitFile(passes, os, nullptr,
                                      CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot write object files for '" +
                             target.triple + "'");
  passes.run(*module);
  return Error::success();
}

static Error link(StringRef object, ArrayRef<std::string> runtimes,
                  StringRef output) {
  std::string name = sys::Process::GetEnv("CC").value_or("cc");
  ErrorOr<std::string> compiler = sys::findProgramByName(name);
  if (!compiler)
    return createStringError("cannot find the C compiler '" + name +
                             "' to link with; set CC");
  SmallVector<StringRef> command = {*compiler, "-shared",         object, "-o",
                                    output,    "-Wl,--as-needed", "-lm"};
  for (const std::string &path : runtimes)
    command.append(
        {path, "-Xlinker", "-rpath", "-Xlinker", sys::path::parent_path(path)});
  if (sys::ExecuteAndWait(*compiler, command) != 0)
    return createStringError("linking with '" + name + "' failed");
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
    if (Error error = link(object, runtimes, library))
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
