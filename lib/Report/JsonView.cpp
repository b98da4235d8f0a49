// The report as JSON, with one op on each line.

#include "Views.h"
#include "ridge/Support/Json.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

namespace {
/// Appends an object to a string. With json::OStream, which escapes each key a
/// character at a time, writing a row takes longer than counting its op.
class Object {
public:
  /// Members go on lines of their own if `indent` is not 0.
  explicit Object(std::string &out, unsigned indent = 0)
      : out(out), indent(indent) {
    out += '{';
  }
  ~Object() { out += '}'; }

  /// Starts a member, whose value the caller appends. `name` needs no escapes.
  std::string &key(StringRef name) {
    if (!std::exchange(isEmpty, false))
      out += ',';
    if (indent)
      (out += '\n').append(indent, ' ');
    (out += '"').append(name.data(), name.size());
    return out += indent ? "\": " : "\":";
  }
  void value(StringRef name, const json::Value &value) {
    raw_string_ostream(key(name)) << value;
  }
  void text(StringRef name, StringRef text) {
    auto isPlain = [](char c) {
      return c >= ' ' && c <= '~' && c != '"' && c != '\\';
    };
    if (all_of(text, isPlain))
      (key(name) += '"').append(text.data(), text.size()) += '"';
    else
      value(name, jsonText(text));
  }
  void count(StringRef name, const Count &count) {
    key(name) += count.isNumber() ? std::to_string(*count) : "null";
  }
  void number(StringRef name, double number) {
    key(name) += std::isfinite(number) ? shortestDecimal(number) : "null";
  }
  /// An array with each element of `range` on a line of its own.
  template <typename Range, typename Writer>
  void array(StringRef name, const Range &range, unsigned memberIndent,
             Writer write) {
    key(name) += '[';
    bool isFirst = true;
    for (const auto &element : range) {
      (out += std::exchange(isFirst, false) ? "\n" : ",\n")
          .append(indent + 1, ' ');
      Object object(out, memberIndent);
      write(object, element);
    }
    out += ']';
  }

private:
  std::string &out;
  unsigned indent;
  bool isEmpty = true;
};
} // namespace

static void writeCounts(Object &json, const OpCounts &counts) {
  for (const auto &[key, field] : kCountFields)
    json.count(key, counts.*field);
}

static void writeFormulas(Object &json, const OpCounts &counts,
                          const Count &executions) {
  auto isFormula = [&](const auto &f) {
    return (counts.*f.second).isFormula();
  };
  if (!executions.isFormula() && none_of(kCountFields, isFormula))
    return;
  Object formulas(json.key("formulas"));
  if (executions.isFormula())
    formulas.text("executions", executions.str());
  for (const auto &field : make_filter_range(kCountFields, isFormula))
    formulas.text(field.first, (counts.*field.second).str());
}

static void writeTraffic(Object &json, const RooflineTime &time,
                         const Target &target) {
  if (target.hasOnlyRates())
    return;
  Object traffic(json.key("traffic_bytes"));
  for (unsigned level = 0; level < target.numLevels(); ++level)
    traffic.number(target.levelName(level), std::round(time.levelBytes[level]));
}

static void writeOutcome(Object &json, const std::optional<Outcome> &outcome) {
  if (!outcome)
    return;
  json.number("before_seconds", outcome->beforeSeconds);
  json.number("after_seconds", outcome->afterSeconds);
  if (outcome->measuredSeconds)
    json.number("measured_seconds", *outcome->measuredSeconds);
  if (report::isFarOff(*outcome))
    json.value("far_from_prediction", true);
}

static void writeOp(Object &json, const OpDiagnosis &row,
                    const Target &target) {
  json.text("op", row.name);
  json.text("loc", row.location);
  json.count("executions", row.executions);
  writeCounts(json, row.counts);
  json.number("intensity", row.time ? row.counts.intensity() : NAN);
  json.text("bound", row.bound());
  if (row.bindingLevel)
    json.text("binding_level", target.levelName(*row.bindingLevel));
  else
    json.key("binding_level") += "null";
  json.number("seconds", row.time ? row.time->seconds : NAN);
  json.number("total_seconds", row.isKnown() ? row.totalSeconds : NAN);
  writeOutcome(json, row.outcome);
  if (row.baseline) {
    json.number("baseline_seconds", row.baseline->seconds);
    json.number("baseline_total_seconds", row.baseline->totalSeconds);
  }
  json.text("shape", row.shape);
  if (row.layer.empty())
    json.key("name") += "null";
  else
    json.text("name", row.layer);
  if (!row.body.empty())
    json.text("body", row.body);
  if (row.time)
    writeTraffic(json, *row.time, target);
  if (row.lever) {
    json.text("lever", row.lever->name());
    json.number("max_speedup", report::maxSpeedup(row));
  }
  if (!row.isKnown()) {
    json.text("reason", row.unknownReason);
    writeFormulas(json, row.counts, row.executions);
  }
  if (row.details.empty())
    return;
  Object details(json.key("details"));
  for (const auto &[key, value] : row.details)
    details.value(key, value);
}

static void writeTarget(Object &&json, const Diagnosis &diagnosis) {
  const Target &target = diagnosis.target;
  RooflineModel model = diagnosis.model();
  double peak = model.opsPerSecond(ElementKind::F32);
  double bandwidth = model.bytesPerSecond(target.numLevels() - 1);
  json.text("name", target.name);
  json.number("peak_gflops", peak / 1e9);
  json.number("bandwidth_gbs", bandwidth / 1e9);
  json.number("ridge_point", peak / bandwidth);
  json.count("threads", diagnosis.threads);
  json.value("estimates", target.ratesAreEstimates);
  json.array("levels", seq(target.numLevels()), 0,
             [&](Object &line, unsigned level) {
               line.text("name", target.levelName(level));
               if (level < target.caches.size())
                 line.count("size_bytes", target.caches[level].capacityBytes);
               line.number("bandwidth_gbs", model.bytesPerSecond(level) / 1e9);
             });
  Object peaks(json.key("peak_gflops_by_type"));
  for (unsigned kind = 0; kind < kNumElementKinds; ++kind)
    peaks.number(elementKindName(ElementKind(kind)),
                 model.opsPerSecond(ElementKind(kind)) / 1e9);
}

static void writeTotal(Object &&json, const FunctionDiagnosis &function,
                       const Target &target) {
  writeCounts(json, function.counts);
  json.number("seconds", function.time.seconds);
  json.count("unknown_ops", function.unknownOps);
  writeOutcome(json, function.outcome);
  if (function.baselineSeconds)
    json.number("baseline_seconds", *function.baselineSeconds);
  json.number("critical_path_seconds", function.criticalPathSeconds);
  json.count("peak_live_bytes", function.peakLiveBytes);
  writeTraffic(json, function.time, target);
  if (const Count *gap = function.counts.firstGap())
    json.text("reason", gap->reason());
  writeFormulas(json, function.fullCounts, 1);
}

static void writeSize(Object &json, const NamedSize &size) {
  json.text("name", size.name);
  json.text("meaning", size.meaning);
  json.value("value", size.value);
}

static void writeVersion(Object &json, const FunctionDiagnosis &version) {
  json.value("sizes", version.range.sizes);
  json.count("least", version.range.least);
  json.value("most", version.range.most);
  json.count("planned", version.range.planned);
  json.number("seconds", version.time.seconds);
  json.number("memory_bound_share", version.getMemoryBoundShare());
  json.text("dearest_schedule", report::getDearestSchedule(version));
}

static void writeSweepPoint(Object &json, const SweepPoint &point) {
  json.count("size", point.size);
  json.number("seconds", point.seconds);
  json.number("memory_bound_share", point.memoryBoundShare);
  if (point.unknownOps)
    json.count("unknown_ops", point.unknownOps);
}

void report::printJson(const Diagnosis &diagnosis, raw_ostream &os) {
  std::string out;
  auto writeFunction = [&](Object &json, const FunctionDiagnosis &function) {
    json.text("name", function.name);
    writeTotal(Object(json.key("total"), 4), function, diagnosis.target);
    json.array("dynamic_sizes", function.sizes, 0, writeSize);
    if (!function.versions.empty())
      json.array("versions", function.versions, 0, writeVersion);
    if (!function.sweep.empty())
      json.array("sweep", function.sweep, 0, writeSweepPoint);
    json.value("critical_path", json::Array(function.criticalPath));
    json.array("ops", function.ops, 0,
               [&](Object &line, const OpDiagnosis &row) {
                 writeOp(line, row, diagnosis.target);
                 os << out;
                 out.clear();
               });
  };
  {
    Object json(out, 1);
    json.count("schema", kReportSchema);
    writeTarget(Object(json.key("target"), 2), diagnosis);
    if (diagnosis.baselineTarget)
      json.text("baseline_target", *diagnosis.baselineTarget);
    json.array("functions", diagnosis.functions, 3, writeFunction);
  }
  os << out << '\n';
}
