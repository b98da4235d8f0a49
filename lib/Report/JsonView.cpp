// The report as JSON, with one op on each line.

#include "Views.h"
#include "ridge/Support/Json.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

static void writeCount(json::OStream &json, StringRef key, const Count &count) {
  if (count.isNumber())
    json.attribute(key, *count);
  else
    json.attribute(key, nullptr);
}

static void writeCounts(json::OStream &json, const OpCounts &counts) {
  for (const auto &[key, field] : kCountFields)
    writeCount(json, key, counts.*field);
}

static void writeFormulas(json::OStream &json, const OpCounts &counts,
                          const Count &executions) {
  auto isFormula = [&](const auto &f) {
    return (counts.*f.second).isFormula();
  };
  if (!executions.isFormula() && none_of(kCountFields, isFormula))
    return;
  json.attributeObject("formulas", [&] {
    if (executions.isFormula())
      writeJsonText(json, "executions", executions.str());
    for (const auto &field : make_filter_range(kCountFields, isFormula))
      writeJsonText(json, field.first, (counts.*field.second).str());
  });
}

static void writeTraffic(json::OStream &json, const RooflineTime &time,
                         const Target &target) {
  if (target.hasOnlyRates())
    return;
  json.attributeObject("traffic_bytes", [&] {
    for (unsigned level = 0; level < target.numLevels(); ++level)
      writeJsonNumber(json, target.levelName(level),
                      std::round(time.levelBytes[level]));
  });
}

static void writeOp(json::OStream &json, const OpDiagnosis &row,
                    const Target &target) {
  writeJsonText(json, "op", row.name);
  writeJsonText(json, "loc", row.location);
  writeCount(json, "executions", row.executions);
  writeCounts(json, row.counts);
  writeJsonNumber(json, "intensity", row.time ? row.counts.intensity() : NAN);
  json.attribute("bound", row.bound());
  if (row.bindingLevel)
    json.attribute("binding_level", target.levelName(*row.bindingLevel));
  else
    json.attribute("binding_level", nullptr);
  writeJsonNumber(json, "seconds", row.time ? row.time->seconds : NAN);
  writeJsonNumber(json, "total_seconds",
                  row.isKnown() ? row.totalSeconds : NAN);
  json.attribute("shape", StringRef(row.shape));
  if (!row.body.empty())
    writeJsonText(json, "body", row.body);
  if (row.time)
    writeTraffic(json, *row.time, target);
  if (row.lever) {
    json.attribute("lever", row.lever->name());
    writeJsonNumber(json, "max_speedup", report::maxSpeedup(row));
  }
  if (!row.isKnown()) {
    writeJsonText(json, "reason", row.unknownReason);
    writeFormulas(json, row.counts, row.executions);
  }
  if (!row.details.empty())
    json.attributeObject("details", [&] {
      for (const auto &[key, value] : row.details)
        json.attribute(key, value);
    });
}

static void writeTarget(json::OStream &json, const Diagnosis &diagnosis) {
  const Target &target = diagnosis.target;
  RooflineModel model = diagnosis.model();
  double peak = model.opsPerSecond(ElementKind::F32);
  double bandwidth = model.bytesPerSecond(target.numLevels() - 1);
  writeJsonText(json, "name", target.name);
  writeJsonNumber(json, "peak_gflops", peak / 1e9);
  writeJsonNumber(json, "bandwidth_gbs", bandwidth / 1e9);
  writeJsonNumber(json, "ridge_point", peak / bandwidth);
  json.attribute("threads", diagnosis.threads);
  json.attribute("estimates", target.ratesAreEstimates);
  json.attributeObject("peak_gflops_by_type", [&] {
    for (unsigned kind = 0; kind < kNumElementKinds; ++kind)
      writeJsonNumber(json, elementKindName(ElementKind(kind)),
                      model.opsPerSecond(ElementKind(kind)) / 1e9);
  });
  json.attributeArray("levels", [&] {
    for (unsigned level = 0; level < target.numLevels(); ++level)
      json.object([&] {
        json.attribute("name", target.levelName(level));
        if (level < target.caches.size())
          json.attribute("size_bytes", target.caches[level].capacityBytes);
        writeJsonNumber(json, "bandwidth_gbs",
                        model.bytesPerSecond(level) / 1e9);
      });
  });
}

static void writeTotal(json::OStream &json, const FunctionDiagnosis &function,
                       const Target &target) {
  writeCounts(json, function.counts);
  writeJsonNumber(json, "seconds", function.time.seconds);
  json.attribute("unknown_ops", function.unknownOps);
  writeJsonNumber(json, "critical_path_seconds", function.criticalPathSeconds);
  writeCount(json, "peak_live_bytes", function.peakLiveBytes);
  writeTraffic(json, function.time, target);
  if (const Count *gap = function.counts.firstGap())
    writeJsonText(json, "reason", gap->reason());
  writeFormulas(json, function.fullCounts, 1);
}

/// Writes an object on one line, whatever the indentation of `outer`.
static void writeLine(json::OStream &outer,
                      function_ref<void(json::OStream &)> members) {
  outer.rawValue([&](raw_ostream &os) {
    json::OStream json(os);
    json.object([&] { members(json); });
  });
}

static void writeFunction(json::OStream &json,
                          const FunctionDiagnosis &function,
                          const Target &target) {
  writeJsonText(json, "name", function.name);
  json.attributeObject("total", [&] { writeTotal(json, function, target); });
  json.attributeArray("dynamic_sizes", [&] {
    for (const NamedSize &size : function.sizes)
      writeLine(json, [&](json::OStream &line) {
        writeJsonText(line, "name", size.name);
        writeJsonText(line, "meaning", size.meaning);
        line.attribute("value", size.value);
      });
  });
  json.attributeBegin("critical_path");
  json.rawValue([&](raw_ostream &os) {
    os << '[';
    interleave(function.criticalPath, os, ",");
    os << ']';
  });
  json.attributeEnd();
  json.attributeArray("ops", [&] {
    for (const OpDiagnosis &row : function.ops)
      writeLine(json, [&](json::OStream &line) { writeOp(line, row, target); });
  });
}

void report::printJson(const Diagnosis &diagnosis, raw_ostream &os) {
  json::OStream json(os, /*IndentSize=*/1);
  json.object([&] {
    json.attribute("schema", kReportSchema);
    json.attributeObject("target", [&] { writeTarget(json, diagnosis); });
    json.attributeArray("functions", [&] {
      for (const FunctionDiagnosis &function : diagnosis.functions)
        json.object([&] { writeFunction(json, function, diagnosis.target); });
    });
  });
  os << '\n';
}
