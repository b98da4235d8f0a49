// The report as CSV: a header, then one record for each op.

#include "Views.h"
#include "ridge/Support/Json.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

namespace {
/// One record. What is not known is an empty field.
class Record {
public:
  explicit Record(raw_ostream &os) : os(os) {}
  ~Record() { os << '\n'; }

  void text(StringRef value) {
    next();
    // A spreadsheet would run a field that starts like a formula.
    bool isFormula = value.ltrim(' ').find_first_of("=+-@\t\r\n") == 0;
    if (!isFormula && value.find_first_of(",;\"\t\r\n") == StringRef::npos &&
        json::isUTF8(value)) {
      os << value;
      return;
    }
    os << (isFormula ? "\"'" : "\"");
    for (char c : jsonText(value))
      os << (c == '"' ? StringRef("\"\"") : StringRef(&c, 1));
    os << '"';
  }
  void count(const Count &value) {
    next();
    if (value.isNumber())
      os << *value;
  }
  void number(double value) {
    next();
    if (std::isfinite(value))
      os << shortestDecimal(value);
  }

private:
  void next() { os << (std::exchange(isFirst, false) ? "" : ","); }

  raw_ostream &os;
  bool isFirst = true;
};
} // namespace

static void writeOp(Record &record, const OpDiagnosis &row,
                    const Target &target) {
  record.text(row.name);
  record.text(row.location);
  record.count(row.executions);
  for (const auto &field : kCountFields)
    record.count(row.counts.*field.second);
  record.number(row.time ? row.counts.intensity() : NAN);
  record.text(row.bound());
  record.text(row.bindingLevel ? target.levelName(*row.bindingLevel) : "");
  record.number(row.time ? row.time->seconds : NAN);
  record.number(row.isKnown() ? row.totalSeconds : NAN);
  record.text(row.shape);
  record.text(row.body);
  record.text(row.lever ? row.lever->name() : "");
  record.number(row.lever ? report::maxSpeedup(row) : NAN);
  record.text(row.unknownReason);
  record.text(report::describeFormulas(row.counts));
  record.text(report::describeDetails(row.details));
  for (unsigned level = 0; level < target.numLevels(); ++level)
    record.number(row.time ? std::round(row.time->levelBytes[level]) : NAN);
}

static void writeOutcome(Record &record,
                         const std::optional<Outcome> &outcome) {
  record.number(outcome ? outcome->beforeSeconds : NAN);
  record.number(outcome ? outcome->afterSeconds : NAN);
  record.number(outcome ? outcome->measuredSeconds.value_or(NAN) : NAN);
}

void report::printCsv(const Diagnosis &diagnosis, raw_ostream &os) {
  const Target &target = diagnosis.target;
  os << "function,op,loc,executions";
  for (const auto &field : kCountFields)
    os << ',' << field.first;
  os << ",intensity,bound,binding_level,seconds,total_seconds,shape,body,lever,"
        "max_speedup,reason,formulas,details";
  for (unsigned level = 0; level < target.numLevels(); ++level)
    os << ",traffic_bytes_" << target.levelName(level);
  bool compares = any_of(diagnosis.functions, [](const auto &function) {
    return function.outcome.has_value();
  });
  os << (compares ? ",before_seconds,after_seconds,measured_seconds\n" : "\n");
  for (const FunctionDiagnosis &function : diagnosis.functions)
    for (const OpDiagnosis &row : function.ops) {
      Record record(os);
      record.text(function.name);
      writeOp(record, row, target);
      if (compares)
        writeOutcome(record, row.outcome);
    }
}
