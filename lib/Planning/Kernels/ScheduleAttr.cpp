// Schedules and bands as attributes.

#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

DictionaryAttr tiling::toAttribute(const Schedule &schedule,
                                   MLIRContext *context) {
  Builder b(context);
  NamedAttrList keys;
  auto setList = [&](StringRef key, ArrayRef<int64_t> list) {
    if (!list.empty())
      keys.set(key, b.getI64ArrayAttr(list));
  };
  keys.set("order", b.getI64ArrayAttr(schedule.order));
  keys.set("registers", b.getI64ArrayAttr(schedule.registers));
  setList("pack", schedule.packed);
  setList("layout", schedule.layout);
  setList("collapse",
          llvm::filter_to_vector(llvm::seq<int64_t>(kMaxLoops), [&](int64_t d) {
            return has(schedule.collapsed, d);
          }));
  if (schedule.vectorLoop >= 0)
    keys.set("vector", b.getI64IntegerAttr(schedule.vectorLoop));
  if (!schedule.tiles.empty())
    keys.set("tiles", b.getArrayAttr(llvm::map_to_vector(
                          schedule.tiles, [&](const auto &level) -> Attribute {
                            return b.getI64ArrayAttr(level);
                          })));
  if (schedule.algorithm != Algorithm::Direct)
    keys.set("algorithm", b.getStringAttr(getModel(schedule.algorithm).name));
  if (schedule.getThreadCount() > 1)
    keys.set("threads", b.getI64ArrayAttr(schedule.threads));
  return keys.getDictionary(context);
}

static std::optional<int64_t> parseInteger(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

static bool parseList(Attribute attribute, SmallVectorImpl<int64_t> &list) {
  list.clear();
  if (auto dense = dyn_cast<DenseI64ArrayAttr>(attribute)) {
    llvm::append_range(list, dense.asArrayRef());
    return true;
  }
  auto array = dyn_cast<ArrayAttr>(attribute);
  return array && llvm::all_of(array, [&](Attribute entry) {
           std::optional<int64_t> value = parseInteger(entry);
           list.push_back(value.value_or(0));
           return value.has_value();
         });
}

/// Returns what the value of `key` should have been, or null if it was.
static const char *parseKey(StringRef key, Attribute value,
                            Schedule &schedule) {
  if (auto *list = llvm::StringSwitch<SmallVectorImpl<int64_t> *>(key)
                       .Case("order", &schedule.order)
                       .Case("registers", &schedule.registers)
                       .Case("threads", &schedule.threads)
                       .Case("pack", &schedule.packed)
                       .Case("layout", &schedule.layout)
                       .Default(nullptr))
    return parseList(value, *list) ? nullptr : "a list of integers";
  if (key == "algorithm") {
    auto name = dyn_cast<StringAttr>(value);
    for (const AlgorithmModel *row : getAlgorithms())
      if (name && name == row->name) {
        schedule.algorithm = row->algorithm;
        return nullptr;
      }
    return R"("direct", "widen", "blocks", "pairs", "words", "bytes", )"
           R"("staged", "nonzeros", )"
           R"("winograd-4", "winograd-2x2", "winograd-4x2" or "winograd-4x4")";
  }
  if (key == "vector") {
    int64_t loop = parseInteger(value).value_or(-1);
    schedule.vectorLoop = std::min<int64_t>(loop, INT32_MAX);
    return loop >= 0 ? nullptr : "the number of a loop";
  }
  if (key == "tiles") {
    auto levels = dyn_cast<ArrayAttr>(value);
    bool parsed = levels && llvm::all_of(levels, [&](Attribute level) {
                    return parseList(level, schedule.tiles.emplace_back());
                  });
    return parsed ? nullptr
                  : "a list of integers for each level, as [[64, 0, 256]]";
  }
  SmallVector<int64_t> loops;
  if (!parseList(value, loops))
    return "a list of integers";
  for (uint64_t loop : loops) {
    if (loop >= schedule.order.size() || loop >= kMaxLoops)
      return "a list of loops";
    schedule.collapsed |= bit(loop);
  }
  return nullptr;
}

llvm::Expected<Schedule> tiling::parseSchedule(Attribute attribute,
                                               unsigned numLoops) {
  static constexpr StringLiteral kKeys[] = {
      "algorithm", "collapse", "layout", "order", "pack",
      "registers", "threads",  "tiles",  "vector"};
  auto keys = dyn_cast<DictionaryAttr>(attribute);
  if (!keys)
    return llvm::createStringError("it must be a dictionary");
  Schedule schedule = Schedule::getTrivial(numLoops);
  for (NamedAttribute entry : keys) {
    StringRef key = entry.getName();
    if (!llvm::is_contained(kKeys, key))
      return llvm::createStringError(
          "unknown key '" + key + "'; the keys are " +
          llvm::join(std::begin(kKeys), std::end(kKeys), ", "));
    if (const char *expected = parseKey(key, entry.getValue(), schedule))
      return llvm::createStringError("'" + key + "' must be " + expected);
  }
  return schedule;
}

DictionaryAttr tiling::toAttribute(const Band &band, MLIRContext *context) {
  Builder b(context);
  NamedAttrList keys;
  keys.set("block", b.getI64ArrayAttr(band.block));
  keys.set("stages", b.getI64IntegerAttr(band.last - band.first + 1));
  if (band.threads > 1)
    keys.set("threads", b.getI64IntegerAttr(band.threads));
  return keys.getDictionary(context);
}

llvm::Expected<Band> tiling::parseBand(Attribute attribute, size_t last) {
  auto keys = dyn_cast<DictionaryAttr>(attribute);
  if (!keys || !keys.contains("block") || !keys.contains("stages") ||
      keys.size() != 2U + keys.contains("threads"))
    return llvm::createStringError(
        "it must be a dictionary of block, stages and, if you like, threads");
  Band band;
  if (!parseList(keys.get("block"), band.block) || band.block.empty() ||
      *llvm::min_element(band.block) < 1)
    return llvm::createStringError(
        "'block' must be a list of positive integers");
  int64_t stages = parseInteger(keys.get("stages")).value_or(0);
  if (stages < 2 || static_cast<uint64_t>(stages) > last + 1)
    return llvm::createStringError("'stages' must be at least 2, and at most "
                                   "the number of kernels up to this one");
  if (Attribute threads = keys.get("threads"))
    band.threads = parseInteger(threads).value_or(0);
  if (band.threads < 1 || band.threads > kMaxThreads)
    return llvm::createStringError("'threads' must run from 1 to " +
                                   Twine(kMaxThreads));
  band.first = last + 1 - stages;
  band.last = last;
  return band;
}
