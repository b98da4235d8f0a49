// Writes a module's optimized code to a file, with a C header beside it.

#include "Actions.h"

#include "Analysis/PlannedTarget.h"
#include "Lowering/Triple.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Execution/NativeCode.h"
#include "ridge/Support/AtomicFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace ridge;

/// Whether code for one triple suits the other. Vendors do not matter.
static bool agree(const llvm::Triple &a, const llvm::Triple &b) {
  return a.getArch() == b.getArch() &&
         (a.getOS() == b.getOS() || a.isOSUnknown() || b.isOSUnknown() ||
          (a.isMacOSX() && b.isMacOSX()));
}

/// A target without caches or vectors borrows the host's. If it names another
/// system, that is still the one to compile for.
static Target getMachine(ModuleOp module, const Target &target) {
  return agree(parseTriple(target.triple), parseTriple(""))
             ? codegenTarget(module, target)
             : target;
}

/// The one machine that the optimized `module` was planned for.
static llvm::Expected<Target> findPlannedMachine(ModuleOp module) {
  FailureOr<std::vector<Target>> planned = readPlannedTargets(module);
  FailureOr<Target> last = failure();
  if (succeeded(planned))
    last =
        planned->empty() ? lookupTarget(module, "") : Target(planned->back());
  if (failed(last))
    return llvm::createStringError("there is no target to compile for");
  Target machine = getMachine(module, *last);
  auto key = [](const Target &target) {
    return std::tie(target.triple, target.cpu, target.features,
                    target.vectorBits);
  };
  for (const Target &other : *planned)
    if (key(other) != key(*last) &&
        key(getMachine(module, other)) != key(machine))
      return llvm::createStringError(
          "the module is planned for two different targets, '" + other.name +
          "' and '" + last->name + "'; name the same one everywhere");

  if (auto own = module->getAttrOfType<StringAttr>(kTripleAttrName)) {
    if (machine.triple.empty())
      machine.triple = own.str();
    else if (!agree(parseTriple(own), parseTriple(machine.triple)))
      return llvm::createStringError(
          "the module's triple is '" + own.getValue() + "', but target '" +
          machine.name + "' has the triple '" + machine.triple +
          "'; pass a --target that has the module's");
  }
  return machine;
}

/// Makes `module` list every target that is named from now on, --target first.
static LogicalResult listTargets(ModuleOp module, StringRef option) {
  if (failed(readPlannedTargets(module)))
    return failure();
  if (!module->hasAttr(kPlannedForAttrName))
    module->setAttr(kPlannedForAttrName,
                    ArrayAttr::get(module.getContext(), {}));
  if (option.empty())
    return success();
  FailureOr<Target> target = lookupTarget(module, option);
  if (succeeded(target))
    recordPlannedTarget(module, option, *target);
  return target;
}

static std::string getEmitPipeline(const RunOptions &options) {
  SmallVector<std::string> passes;
  // So that --target wins over the module's DLTI in the user's passes too.
  if (options.pipeline.getNumOccurrences() && !options.target.empty())
    passes.push_back("ridge-attach-target{target=\"" + options.target + "\"}");
  if (std::string own = options.getPipeline(options.getSizes());
      !StringRef(own).trim().empty())
    passes.push_back(own);
  passes.push_back("ridge-prefix-symbols");
  if (!options.symbolPrefix.empty())
    passes.back() += "{prefix=\"" + options.symbolPrefix + "\"}";
  return llvm::join(passes, ",");
}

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
  if (failed(listTargets(*module, options.target)))
    return llvm::createStringError("there is no target to compile for");

  Target machine;
  llvm::Error conflict = llvm::Error::success();
  LoweringOptions lowering;
  lowering.freesWeights = true;
  lowering.lowerOptions = options.lowerOptions;
  lowering.afterPipeline = [&](ModuleOp optimized) {
    conflict = joinErrors(std::move(conflict),
                          findPlannedMachine(optimized).moveInto(machine));
    setTriple(optimized, parseTriple(machine.triple));
  };
  auto lowered = LoweredModule::lower(std::move(module),
                                      getEmitPipeline(options), lowering);
  if (llvm::Error error = joinErrors(std::move(conflict), lowered.takeError()))
    return error;
  llvm::Expected<std::string> header = getCHeader(*lowered);
  if (!header)
    return header.takeError();
  if (llvm::Error error = writeNativeCode(std::move(*lowered), machine, path))
    return error;
  return writeFileAtomically(headerPath,
                             [&](raw_ostream &os) { os << *header; });
}
