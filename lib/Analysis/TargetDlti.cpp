// Reads and writes a target as a module's DLTI attributes.
//
// Keys that other projects use stand on their own. The rest of the target file
// is one dictionary, so that a single reader validates both forms.

#include "ridge/Analysis/TargetDlti.h"

#include "PlannedTarget.h"

#include "ridge/Support/Json.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Target/TargetFile.h"

#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace ridge;
namespace json = llvm::json;

using Entries = ArrayRef<DataLayoutEntryInterface>;

static constexpr StringLiteral kDevice = "CPU";
static constexpr StringLiteral kOwnKey = "ridge.target";
static constexpr StringLiteral kThreadsKey = "num_threads";
static constexpr StringLiteral kWidthKey = "max_vector_op_width";
static constexpr StringLiteral kOtherWidthKey = "max_vector_width";

static std::string cacheKey(unsigned level) {
  return "L" + llvm::utostr(level + 1) + "_cache_size_in_bytes";
}

static StringRef keyOf(DataLayoutEntryInterface entry) {
  auto key = dyn_cast<StringAttr>(entry.getKey());
  return key ? key.getValue() : "";
}

static bool isReadByRidge(DataLayoutEntryInterface entry) {
  StringRef key = keyOf(entry);
  for (unsigned level = 0; level < kMaxCaches; ++level)
    if (key == cacheKey(level))
      return true;
  return key == kOwnKey || key == kThreadsKey || key == kWidthKey ||
         key == kOtherWidthKey;
}

static Entries entriesOf(Attribute attribute) {
  if (auto system = dyn_cast_or_null<TargetSystemSpecAttr>(attribute))
    return system.getEntries();
  if (auto device = dyn_cast_or_null<TargetDeviceSpecAttr>(attribute))
    return device.getEntries();
  if (auto map = dyn_cast_or_null<MapAttr>(attribute))
    return map.getEntries();
  return {};
}

static Attribute lookup(Entries entries, StringRef key) {
  for (DataLayoutEntryInterface entry : entries)
    if (keyOf(entry).equals_insensitive(key))
      return entry.getValue();
  return {};
}

static json::Value toJson(const Target &target) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printTargetFile(target, os);
  return llvm::cantFail(json::parse(text));
}

static json::Value toJson(Attribute attribute) {
  if (auto flag = dyn_cast<BoolAttr>(attribute))
    return flag.getValue();
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().roundToDouble(
        !integer.getType().isUnsignedInteger());
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValueAsDouble();
  if (auto text = dyn_cast<StringAttr>(attribute))
    return jsonText(text);
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return json::Array(
        llvm::map_range(array, [](auto x) { return toJson(x); }));
  if (auto dictionary = dyn_cast<DictionaryAttr>(attribute)) {
    json::Object result;
    for (NamedAttribute member : dictionary)
      result[jsonText(member.getName())] = toJson(member.getValue());
    return result;
  }
  return nullptr;
}

static Attribute toAttribute(const json::Value &value, Builder &builder) {
  if (std::optional<bool> flag = value.getAsBoolean())
    return builder.getBoolAttr(*flag);
  if (std::optional<int64_t> integer = value.getAsInteger())
    return builder.getI64IntegerAttr(*integer);
  if (std::optional<double> real = value.getAsNumber())
    return builder.getF64FloatAttr(*real);
  if (std::optional<StringRef> text = value.getAsString())
    return builder.getStringAttr(*text);
  if (const json::Array *array = value.getAsArray())
    return builder.getArrayAttr(llvm::map_to_vector(
        *array, [&](const json::Value &v) { return toAttribute(v, builder); }));
  NamedAttrList members;
  for (const auto &member : *value.getAsObject())
    members.append(StringRef(member.first),
                   toAttribute(member.second, builder));
  return members.getDictionary(builder.getContext());
}

/// The entries of the nearest "CPU" device, or else of the nearest device that
/// has another name, is the only one, and has a key that Ridge reads.
static Entries findDevice(Operation *op) {
  for (; op; op = op->getParentOp())
    for (NamedAttribute attribute : op->getAttrs()) {
      Entries devices = entriesOf(attribute.getValue());
      if (Attribute cpu = lookup(devices, kDevice))
        return entriesOf(cpu);
      if (devices.size() != 1 || keyOf(devices[0]).contains_insensitive("gpu"))
        continue;
      Entries only = entriesOf(devices[0].getValue());
      if (llvm::any_of(only, isReadByRidge))
        return only;
    }
  return {};
}

namespace {
/// Overrides the fields of a target with the keys that other projects use.
struct SharedKeyReader {
  Entries device;
  std::string error;
  SmallVector<std::string> defaults;

  /// The value of `key`, or else `fallback`, which is 0 if the target lacks it.
  int64_t read(StringRef key, int64_t fallback, int64_t least, int64_t most) {
    Attribute attribute = lookup(device, key);
    if (!attribute) {
      if (fallback)
        defaults.push_back((key + " = " + Twine(fallback)).str());
      return fallback;
    }
    json::Value value = toJson(attribute);
    int64_t number = value.getAsInteger().value_or(0);
    if (std::optional<StringRef> text = value.getAsString())
      if (text->trim().getAsInteger(10, number))
        number = 0;
    if (number >= least && number <= most)
      return number;
    error = ("key '" + key + "' must be a whole number from " + Twine(least) +
             " to " + Twine(most))
                .str();
    return fallback;
  }

  void readCaches(Target &target) {
    std::vector<Cache> caches;
    for (unsigned level = 0; level < kMaxCaches; ++level) {
      Cache cache;
      cache.bandwidth = target.memory;
      if (level < target.caches.size())
        cache = target.caches[level];
      // A default level that would add no room is left out.
      if (!caches.empty() && cache.capacityBytes <= caches.back().capacityBytes)
        cache.capacityBytes = 0;
      cache.capacityBytes = read(cacheKey(level), cache.capacityBytes,
                                 cache.lineBytes, int64_t(1) << 40);
      if (cache.capacityBytes)
        caches.push_back(cache);
    }
    target.caches = std::move(caches);
  }

  void readInto(Target &target) {
    readCaches(target);
    StringRef widthKey =
        lookup(device, kOtherWidthKey) && !lookup(device, kWidthKey)
            ? kOtherWidthKey
            : kWidthKey;
    // The key is an upper limit, so a width between powers of two rounds down.
    target.vectorBits =
        llvm::bit_floor<uint64_t>(read(widthKey, target.vectorBits, 64, 4096));
    if (target.vectorBits && !target.vectorRegisters)
      target.vectorRegisters = detectHost().vectorRegisters;

    unsigned oldCores = target.cores;
    target.cores = read(kThreadsKey, target.cores, 1, 1 << 20);
    for (Cache &cache : target.caches)
      if (target.cores != oldCores && cache.sharedByCores == 1)
        cache.bandwidth.allCoresBytesPerSecond =
            cache.bandwidth.oneCoreBytesPerSecond * target.cores;
  }
};
} // namespace

FailureOr<Target> ridge::readDltiTarget(ModuleOp module) {
  SharedKeyReader reader{findDevice(module)};
  if (reader.device.empty()) {
    FailureOr<std::vector<Target>> planned = readPlannedTargets(module);
    if (failed(planned))
      return failure();
    return planned->empty() ? detectHost() : planned->back();
  }

  Attribute own = lookup(reader.device, kOwnKey);
  llvm::Expected<Target> target =
      own ? targetFromJson(toJson(own)) : detectHost();
  if (!target)
    return emitError(module.getLoc()) << "DLTI entry '" << kOwnKey
                                      << "': " << toString(target.takeError());
  if (!own || target->name.empty())
    target->name = "dlti";
  if (!own)
    target->source = "The module's DLTI, with the host's estimated rates.";
  reader.readInto(*target);
  if (!reader.error.empty())
    return emitError(module.getLoc()) << "DLTI " << reader.error;
  if (!own) {
    reader.defaults.push_back("rates, registers and triple");
    remarkAssumed(module, "ridge-target", "DltiDefaults",
                  "taken from the host, because the module's DLTI leaves them "
                  "out: " +
                      llvm::join(reader.defaults, ", "));
  }
  return std::move(*target);
}

Attribute ridge::buildDltiSpec(ModuleOp module, const Target &target) {
  Builder builder(module.getContext());
  SmallVector<DataLayoutEntryInterface> devices, entries;
  for (DataLayoutEntryInterface device :
       entriesOf(module->getAttr(DLTIDialect::kTargetSystemDescAttrName))) {
    if (keyOf(device).equals_insensitive(kDevice))
      llvm::copy_if(entriesOf(device.getValue()), std::back_inserter(entries),
                    std::not_fn(isReadByRidge));
    else
      devices.push_back(device);
  }
  auto entry = [&](StringRef key, Attribute value) {
    return DataLayoutEntryAttr::get(builder.getStringAttr(key), value);
  };
  for (auto [level, cache] : llvm::enumerate(target.caches))
    entries.push_back(
        entry(cacheKey(level), builder.getI64IntegerAttr(cache.capacityBytes)));
  if (target.vectorBits)
    entries.push_back(
        entry(kWidthKey, builder.getI64IntegerAttr(target.vectorBits)));
  entries.push_back(
      entry(kThreadsKey, builder.getI64IntegerAttr(target.cores)));
  entries.push_back(entry(kOwnKey, toAttribute(toJson(target), builder)));
  devices.push_back(
      entry(kDevice, TargetDeviceSpecAttr::get(builder.getContext(), entries)));
  return TargetSystemSpecAttr::get(builder.getContext(), devices);
}

/// Whether `module` would be compiled wrongly if `target` were forgotten.
static bool dependsOnTarget(ModuleOp module, const Target &target) {
  llvm::Triple triple(llvm::Triple::normalize(target.triple)),
      host(llvm::sys::getProcessTriple());
  if (!target.triple.empty() &&
      (triple.getArch() != host.getArch() || triple.getOS() != host.getOS()))
    return true;
  auto findKernel = [](Operation *op) {
    return op->hasAttr("ridge.kernel") || op->hasAttr("ridge.sparse")
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return module.walk(findKernel).wasInterrupted();
}

void ridge::recordPlannedTarget(ModuleOp module, StringRef option,
                                const Target &target) {
  auto list = module->getAttrOfType<ArrayAttr>(kPlannedForAttrName);
  if (option.empty() || (!list && !dependsOnTarget(module, target)))
    return;
  Builder builder(module.getContext());
  Attribute latest = toAttribute(toJson(target), builder);
  SmallVector<Attribute> targets;
  if (list)
    llvm::append_range(targets, list);
  llvm::erase(targets, latest);
  targets.push_back(latest);
  module->setAttr(kPlannedForAttrName, builder.getArrayAttr(targets));
}

FailureOr<std::vector<Target>> ridge::readPlannedTargets(ModuleOp module) {
  std::vector<Target> targets;
  Attribute list = module->getAttr(kPlannedForAttrName);
  if (!list)
    return targets;
  if (!isa<ArrayAttr>(list))
    return emitError(module.getLoc())
           << "'" << kPlannedForAttrName << "' must be an array of targets";
  for (Attribute entry : cast<ArrayAttr>(list))
    if (llvm::Error error =
            targetFromJson(toJson(entry)).moveInto(targets.emplace_back()))
      return emitError(module.getLoc()) << "'" << kPlannedForAttrName
                                        << "': " << toString(std::move(error));
  return targets;
}
