// The report as CSV: a header, then one record for each op.

#include "Views.h"
#include "ridge/Support/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

static std::string text(StringRef value) {
  // A spreadsheet would run a field that starts like a formula.
  bool isFormula = value.ltrim(' ').find_first_of("=+-@\t\r\n") == 0;
  if (!isFormula && value.find_first_of(",;\"\t\r\n") == StringRef::npos &&
      json::isUTF8(value))
    return value.str();
  std::string quoted = isFormula ? "\"'" : "\"";
  for (char c : jsonText(value))
    quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// What is not known is an empty field.
static std::string number(const Count &value) {
  return value.isNumber() ? value.str() : "";
}
static std::string real(double value) {
  return std::isfinite(value) ? shortestDecimal(value) : "";
}

/// Calls `add` with the name of each column, and with the field of `row` there.
static void forEachColumn(StringRef function, const OpDiagnosis &row,
                          const Diagnosis &diagnosis, bool compares,
                          function_ref<void(const Twine &, StringRef)> add) {
  const Target &target = diagnosis.target;
  add("function", text(function));
  add("op", text(row.name));
  add("loc", text(row.location));
  add("executions", number(row.executions));
  for (const auto &[key, field] : kCountFields)
    add(key, number(row.counts.*field));
  add("intensity", real(row.time ? row.counts.intensity() : NAN));
  add("bound", row.bound());
  add("binding_level",
      row.bindingLevel ? target.levelName(*row.bindingLevel) : "");
  add("seconds", real(row.time ? row.time->seconds : NAN));
  add("total_seconds", real(row.isKnown() ? row.totalSeconds : NAN));
  add("shape", text(row.shape));
  add("body", text(row.body));
  add("lever", row.lever ? row.lever->name() : "");
  add("max_speedup", real(row.lever ? report::maxSpeedup(row) : NAN));
  add("reason", text(row.unknownReason));
  add("formulas", text(report::describeFormulas(row.counts)));
  add("details", text(report::describeDetails(row.details)));
  for (unsigned level = 0; level < target.numLevels(); ++level)
    add("traffic_bytes_" + target.levelName(level),
        real(row.time ? std::round(row.time->levelBytes[level]) : NAN));
  if (compares) {
    Outcome outcome = row.outcome.value_or(Outcome{NAN, NAN});
    add("before_seconds", real(outcome.beforeSeconds));
    add("after_seconds", real(outcome.afterSeconds));
    add("measured_seconds", real(outcome.measuredSeconds.value_or(NAN)));
  }
  // New columns come last, so that the released ones keep their positions.
  add("name", text(row.layer));
  if (diagnosis.baselineTarget)
    add("baseline_seconds", real(row.baseline ? row.baseline->seconds : NAN));
}

void report::printCsv(const Diagnosis &diagnosis, raw_ostream &os) {
  bool compares = any_of(diagnosis.functions, [](const auto &function) {
    return function.outcome.has_value();
  });
  auto print = [&](StringRef function, const OpDiagnosis &row, bool isHeader) {
    ListSeparator comma(",");
    forEachColumn(function, row, diagnosis, compares,
                  [&](const Twine &column, StringRef field) {
                    os << comma << (isHeader ? column.str() : field.str());
                  });
    os << '\n';
  };
  print("", {}, /*isHeader=*/true);
  for (const FunctionDiagnosis &function : diagnosis.functions)
    for (const OpDiagnosis &row : function.ops)
      print(function.name, row, /*isHeader=*/false);
}
