// Writes a module's optimized code to a file, with a C header beside it.

#include "Actions.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Execution/NativeCode.h"
#include "ridge/Support/AtomicFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace ridge;

llvm::Error ridge::emitModule(const RunOptions &options,
                              OwningOpRef<ModuleOp> module) {
  StringRef path = options.emit;
  if (!path.ends_with(".o") && !path.ends_with(".so"))
    return llvm::createStringError(
        "--emit takes a file that ends in .o or .so, not '" + path + "'");
  SmallString<128> headerPath = path;
  llvm::sys::path::replace_extension(headerPath, "h");
  for (StringRef each : {path, headerPath.str()})
    if (llvm::Error error = checkWritable(each))
      return error;
  FailureOr<Target> target = lookupTarget(*module, options.target);
  if (failed(target))
    return llvm::createStringError("there is no target to compile for");
  Target machine = codegenTarget(*module, *target);

  LoweringOptions lowering;
  lowering.freesWeights = true;
  auto lowered =
      LoweredModule::lower(std::move(module), options.getPipeline(), lowering);
  if (!lowered)
    return lowered.takeError();
  llvm::Expected<std::string> header = getCHeader(*lowered);
  if (!header)
    return header.takeError();
  if (llvm::Error error = writeNativeCode(std::move(*lowered), machine, path))
    return error;
  return writeFileAtomically(headerPath,
                             [&](raw_ostream &os) { os << *header; });
}
