// Reads an earlier report, and finds each op's match in it.
//
// A change may rename layers, resize them, or turn a matmul into a generic. So
// ops are matched in rounds, from the surest key to the least sure, and each
// round sees only the ops of both sides that are still unmatched.

#include "Baseline.h"

#include "Support/ReadFile.h"
#include "ridge/Report/Report.h"
#include "ridge/Support/Json.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"

#include <deque>
#include <numeric>

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

// A report of 50,000 ops has about 25 MiB.
static constexpr size_t kMaxMebibytes = 128;

/// `total_seconds` and the like are null for what is unknown.
static bool isTime(std::optional<double> seconds, json::Path path) {
  if (seconds.value_or(0) < 0)
    path.report("a time is negative");
  return seconds.value_or(0) >= 0;
}

namespace ridge::report {
static bool fromJSON(const json::Value &value, Baseline::Op &op,
                     json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("op", op.name) &&
         keys.mapOptional("shape", op.shape) && keys.map("name", op.layer) &&
         keys.map("body", op.body) && keys.map("seconds", op.seconds) &&
         keys.map("total_seconds", op.totalSeconds) &&
         isTime(op.seconds, path) && isTime(op.totalSeconds, path);
}

static bool fromJSON(const json::Value &value, Baseline::Function &function,
                     json::Path path) {
  json::ObjectMapper keys(value, path);
  if (!keys || !keys.map("name", function.name) ||
      !keys.map("ops", function.ops))
    return false;
  const json::Object *total = value.getAsObject()->getObject("total");
  std::optional<double> seconds =
      total ? total->getNumber("seconds") : std::nullopt;
  if (!seconds)
    path.field("total").report("expected its seconds");
  function.seconds = seconds.value_or(0);
  return seconds && isTime(seconds, path);
}
} // namespace ridge::report

Expected<Baseline> Baseline::parse(StringRef text) {
  auto isNoReport = [](const Twine &why) {
    return createStringError("it is not a report (" + why +
                             "); ridge-roofline{format=json} writes one");
  };
  Expected<json::Value> value = parseJsonText(text);
  if (!value)
    return isNoReport(toString(value.takeError()));
  const json::Object *object = value->getAsObject();
  if (!object || !object->getInteger("schema") || !object->getObject("target"))
    return isNoReport("it has no schema, or no target");
  if (int64_t schema = *object->getInteger("schema");
      schema < 1 || schema > kReportSchema)
    return createStringError("it has schema " + Twine(schema) +
                             ", and this Ridge reads up to " +
                             Twine(kReportSchema));
  Baseline baseline;
  json::Path::Root root("report");
  if (!json::ObjectMapper(*value, root).map("functions", baseline.functions))
    return isNoReport(toString(root.getError()));
  baseline.target = object->getObject("target")->getString("name").value_or("");
  return baseline;
}

Expected<Baseline> Baseline::read(StringRef path) {
  Expected<std::string> text = readFile(path, kMaxMebibytes);
  Expected<Baseline> baseline = text ? parse(*text) : text.takeError();
  if (baseline)
    return baseline;
  return createStringError("bad baseline '" + path +
                           "': " + toString(baseline.takeError()));
}

namespace {
/// The fields that two ops must agree in.
enum Field { kLayer = 1, kName = 2, kBody = 4, kShape = 8 };
} // namespace

static constexpr unsigned kRounds[] = {kLayer | kName | kBody | kShape,
                                       kLayer | kName | kBody, kLayer,
                                       kName | kBody | kShape, kName | kShape};

/// Nothing if the op cannot take part in a round with these `fields`.
static std::optional<std::string> getKey(const Baseline::Op &op,
                                         unsigned fields) {
  if (!op.seconds || !op.totalSeconds || (fields & kLayer && !op.layer))
    return std::nullopt;
  return (fields & kLayer ? *op.layer : "") + '\0' +
         (fields & kName ? op.name : "") + '\0' +
         (fields & kBody ? op.body.value_or("") : "") + '\0' +
         (fields & kShape ? op.shape : "");
}

/// As the JSON report would have it.
static Baseline::Op asWritten(const OpDiagnosis &row) {
  Baseline::Op op{jsonText(row.name), row.shape, {}, jsonText(row.body)};
  if (!row.layer.empty())
    op.layer = jsonText(row.layer);
  if (row.isKnown())
    op.seconds = op.totalSeconds = row.totalSeconds;
  return op;
}

/// Ops of one key pair up in program order. Those that share only a layer are
/// of any kind, so there the dearest goes with the dearest.
static std::vector<size_t> getOrder(ArrayRef<Baseline::Op> ops,
                                    unsigned fields) {
  std::vector<size_t> order(ops.size());
  std::iota(order.begin(), order.end(), 0);
  if (fields == kLayer)
    stable_sort(order, [&](size_t a, size_t b) {
      return ops[a].totalSeconds > ops[b].totalSeconds;
    });
  return order;
}

static void matchOps(ArrayRef<Baseline::Op> earlier,
                     MutableArrayRef<OpDiagnosis> rows) {
  auto ops = map_to_vector(rows, asWritten);
  std::vector<bool> isTaken(earlier.size());
  for (unsigned fields : kRounds) {
    StringMap<std::deque<size_t>> waiting;
    for (size_t index : getOrder(earlier, fields))
      if (auto key = getKey(earlier[index], fields); key && !isTaken[index])
        waiting[*key].push_back(index);
    for (size_t index : getOrder(ops, fields)) {
      auto key = getKey(ops[index], fields);
      auto found = key ? waiting.find(*key) : waiting.end();
      if (rows[index].baseline || found == waiting.end() ||
          found->second.empty())
        continue;
      size_t match = found->second.front();
      found->second.pop_front();
      isTaken[match] = true;
      rows[index].baseline = {*earlier[match].seconds,
                              *earlier[match].totalSeconds};
    }
  }
}

void Baseline::addTo(Diagnosis &diagnosis) const {
  diagnosis.baselineTarget = target;
  StringMap<const Function *> byName;
  for (const Function &function : functions)
    byName.try_emplace(function.name, &function);
  bool arePairs = functions.size() == 1 && diagnosis.functions.size() == 1;
  for (FunctionDiagnosis &function : diagnosis.functions)
    if (const Function *earlier =
            arePairs ? &functions[0] : byName.lookup(jsonText(function.name))) {
      function.baselineSeconds = earlier->seconds;
      matchOps(earlier->ops, function.ops);
    }
}
