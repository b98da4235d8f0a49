// The triple that a module is lowered for.

#include "Triple.h"

#include "Analysis/PlannedTarget.h"

#include "llvm/TargetParser/Host.h"

using namespace mlir;
using llvm::Triple;

Triple ridge::parseTriple(StringRef text) {
  return Triple(text.empty() ? llvm::sys::getProcessTriple()
                             : Triple::normalize(text));
}

/// The dictionary that describes the module's target, or null. The rest of the
/// target is not read, so that a DLTI which Ridge cannot plan for still lowers.
static Attribute findTarget(ModuleOp module) {
  auto planned = module->getAttrOfType<ArrayAttr>(ridge::kPlannedForAttrName);
  if (planned && !planned.empty())
    return planned.getValue().back();
  TargetSystemSpecInterface system = module.getTargetSystemSpec();
  if (!system)
    return {};
  MLIRContext *context = module.getContext();
  auto cpu = system.getDeviceSpecForDeviceID(StringAttr::get(context, "CPU"));
  if (!cpu)
    return {};
  DataLayoutEntryInterface entry =
      cpu->getSpecForIdentifier(StringAttr::get(context, "ridge.target"));
  return entry ? entry.getValue() : Attribute();
}

Triple ridge::getTriple(ModuleOp module) {
  auto text = module->getAttrOfType<StringAttr>(kTripleAttrName);
  if (auto target = dyn_cast_or_null<DictionaryAttr>(findTarget(module));
      target && !text)
    text = target.getAs<StringAttr>("triple");
  return parseTriple(text ? text.getValue() : "");
}

void ridge::setTriple(ModuleOp module, const Triple &triple) {
  module->setAttr(kTripleAttrName,
                  StringAttr::get(module.getContext(), triple.str()));
}

llvm::Error ridge::checkSupported(const Triple &triple) {
  auto refuse = [&](StringRef cause) {
    return llvm::createStringError("cannot generate code for '" + triple.str() +
                                   "': " + cause);
  };
  if (triple.getArch() == Triple::UnknownArch)
    return refuse("LLVM knows no such architecture");
  // Constants are emitted as bytes, and quantized weights are unpacked by
  // reading bytes as words.
  if (!triple.isLittleEndian())
    return refuse("big-endian targets are not supported");
  if (triple.isArch16Bit())
    return refuse("targets with 16-bit pointers are not supported");
  return llvm::Error::success();
}
