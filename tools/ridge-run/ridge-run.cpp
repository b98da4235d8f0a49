// Optimizes a module, then runs it or writes it as native code.

#include "Actions.h"

#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/LoweredModule.h"
#include "ridge/Execution/ModuleReader.h"
#include "ridge/Support/Version.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace ridge;

static int fail(const Twine &message) {
  llvm::outs().flush();
  llvm::WithColor::error(llvm::errs(), "ridge-run") << message << '\n';
  return 1;
}

/// LLVM gives up this way on what it cannot compile, such as an intrinsic that
/// the machine lacks. Left to itself, it would abort.
static void failInLLVM(void *, const char *reason, bool) {
  std::_Exit(fail("LLVM cannot go on: " + Twine(reason)));
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::install_fatal_error_handler(failInLLVM);
  // libLLVM has an option of this name, for link-time optimization.
  if (auto *taken = llvm::cl::getRegisteredOptions().lookup("threads"))
    taken->removeArgument();
  llvm::cl::SetVersionPrinter(printVersion);
  RunOptions options;
  llvm::cl::HideUnrelatedOptions({&options.run, &options.optimize});
  llvm::cl::ParseCommandLineOptions(
      argc, argv, "Optimizes, runs, checks and times MLIR functions\n");

  std::string message;
  auto buffer = openInputFile(options.file, &message);
  if (!buffer)
    return fail(message);
  // The check may need the module again, and a pipe can be read only once.
  std::optional<std::string> piped;
  if (options.check && options.emit.empty() &&
      (options.file == "-" || !llvm::sys::fs::is_regular_file(options.file)))
    piped = buffer->getBuffer().str();
  auto reread = [&](MLIRContext *other) -> OwningOpRef<ModuleOp> {
    auto again = piped ? llvm::MemoryBuffer::getMemBuffer(*piped)
                       : openInputFile(options.file);
    if (!again)
      return nullptr;
    other->allowUnregisteredDialects();
    llvm::SourceMgr otherSources;
    auto module = readModule(std::move(again), otherSources, other);
    if (module && options.fillElided)
      fillElidedWeights(*module, options.seed);
    return module;
  };
  llvm::SourceMgr sources;
  std::unique_ptr<MLIRContext> context = createContext();
  context->printOpOnDiagnostic(false);
  // Exports carry attributes of their frontend's dialects.
  context->allowUnregisteredDialects();
  SourceMgrDiagnosticHandler diagnostics(sources, context.get());
  if (options.explain)
    (void)remark::enableOptimizationRemarks(
        *context, nullptr, std::make_unique<remark::RemarkEmittingPolicyAll>(),
        {"ridge.*", "", "", "", ""}, /*printAsEmitRemarks=*/true);

  std::unique_ptr<llvm::MemoryBuffer> source;
  if (!options.calibrate.empty())
    source = std::exchange(buffer, llvm::MemoryBuffer::getMemBuffer(*buffer));
  auto module = readModule(std::move(buffer), sources, context.get());
  if (!module)
    return 1;
  if (options.fillElided)
    fillElidedWeights(*module, options.seed);
  if (findElidedWeights(*module))
    return fail(
        "the module's weights are elided; export it with its weights, or pass "
        "--fill-elided to run it on seeded values");
  if (llvm::Error error = source ? calibrateModule(options, *module, *source)
                          : options.emit.empty()
                              ? runModule(options, std::move(module), reread)
                              : emitModule(options, std::move(module)))
    return fail(llvm::toString(std::move(error)));
  return 0;
}
