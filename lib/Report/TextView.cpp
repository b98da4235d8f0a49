// The report as a table for a terminal, dearest op first.

#include "Views.h"
#include "ridge/Support/Json.h"
#include "ridge/Support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

static constexpr size_t kLineWidth = 100;

/// A name from the IR must not steer the terminal.
static std::string printable(StringRef text) {
  std::string result = jsonText(text);
  std::replace_if(
      result.begin(), result.end(),
      [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return result;
}

/// Prints `text` as indented lines that fit.
static void printWrapped(raw_ostream &os, unsigned indent, const Twine &text) {
  std::string whole = printable(text.str());
  unsigned margin = indent;
  for (StringRef rest = whole; !rest.empty(); margin = indent + 2) {
    size_t end = std::min(rest.size(), kLineWidth - margin);
    if (size_t space = rest.rfind(' ', end + 1);
        end < rest.size() && space != StringRef::npos)
      end = space;
    while (end < rest.size() && (rest[end] & 0xc0) == 0x80)
      --end;
    os.indent(margin) << rest.take_front(end) << '\n';
    rest = rest.drop_front(end).ltrim(' ');
  }
}

/// Shortens `text` to `width`, keeping its start or its end.
static std::string clip(StringRef text, size_t width, bool keepEnd = false) {
  if (text.size() <= width)
    return printable(text);
  return keepEnd ? ".." + printable(text.take_back(width - 2))
                 : printable(text.take_front(width - 2)) + "..";
}

static std::string labelOf(const OpDiagnosis &row) {
  StringRef name = row.name;
  name.consume_front("linalg.");
  return row.body.empty() ? name.str() : (name + " " + row.body).str();
}

static std::string leverOf(const OpDiagnosis &row) {
  if (!row.lever)
    return "";
  double speedup = report::maxSpeedup(row);
  StringRef name = row.lever->name().split(' ').second;
  if (speedup >= 99.5)
    return (name + " >99x").str();
  return formatv(speedup < 9.95 ? "{0} {1:f1}x" : "{0} {1:f0}x", name, speedup);
}

static void printTarget(const Diagnosis &diagnosis, raw_ostream &os) {
  const Target &target = diagnosis.target;
  RooflineModel model = diagnosis.model();
  double peak = model.opsPerSecond(ElementKind::F32);
  std::string line = "Target " + target.name;
  if (target.cores > 1)
    line += formatv(", {0} of {1} cores", diagnosis.threads, target.cores);
  line += ": " + formatCount(peak) + "FLOP/s";
  for (unsigned level = 0; level < target.numLevels(); ++level)
    line += formatv(", {0} {1}/s", target.levelName(level),
                    formatBytes(model.bytesPerSecond(level)));
  printWrapped(os, 0, line);
  printWrapped(os, 2,
               formatv("ridge point {0:f2} ops/byte{1}",
                       peak / model.bytesPerSecond(target.numLevels() - 1),
                       target.ratesAreEstimates
                           ? "; the rates are estimates (ridge-calibrate "
                             "measures a machine)"
                           : ""));
}

static void printSummary(const FunctionDiagnosis &function, raw_ostream &os) {
  auto show = [](const Count &count, std::string (*format)(double)) {
    return count.isNumber() ? format(*count) : "unknown";
  };
  const OpCounts &counts = function.counts;
  std::string line = "@" + function.name + ": " +
                     (function.unknownOps ? "at least " : "") +
                     formatSeconds(function.time.seconds) + ", " +
                     show(counts.flops, formatCount) + " flops";
  if (!counts.intOps.is(0))
    line += ", " + show(counts.intOps, formatCount) + " integer ops";
  if (!counts.transcendentals.is(0))
    line +=
        ", " + show(counts.transcendentals, formatCount) + " transcendentals";
  os << '\n';
  printWrapped(os, 0,
               line + ", " + show(counts.bytesRead, formatBytes) + " read, " +
                   show(counts.bytesWritten, formatBytes) + " written");
  printWrapped(os, 2,
               "critical path " + formatSeconds(function.criticalPathSeconds) +
                   ", peak live " + show(function.peakLiveBytes, formatBytes));
  if (const Count *gap = counts.firstGap())
    printWrapped(os, 2, "a total is unknown: " + gap->reason());
  for (const NamedSize &size : function.sizes)
    printWrapped(os, 2,
                 size.name + (size.value ? " = " + itostr(*size.value) : "") +
                     " is " + size.meaning);
  if (std::string all = report::describeFormulas(function.fullCounts);
      !all.empty())
    printWrapped(os, 2, "in all, " + all);
}

/// Says at which sizes the bound and the choices change.
static void printVersions(const FunctionDiagnosis &function, raw_ostream &os) {
  auto describe = [](const FunctionDiagnosis &version) {
    std::string schedule = report::getDearestSchedule(version);
    return formatv("{0}, {1:f0}% of it memory-bound{2}{3}",
                   formatSeconds(version.time.seconds),
                   100 * version.getMemoryBoundShare(),
                   schedule.empty() ? "" : "; its dearest op has ", schedule)
        .str();
  };
  for (const FunctionDiagnosis &version : function.versions)
    printWrapped(os, 2,
                 formatv("{0} runs a version of its own; at {1} it takes {2}",
                         version.range.description, version.range.planned,
                         describe(version)));
  if (!function.versions.empty())
    printWrapped(os, 2, "other sizes run the ops below: " + describe(function));
}

static constexpr const char *kRowFormat =
    "{0,8} {1,5} {2,-21} {3,7} {4,8} {5,-7} {6,-12} {7}\n";

static void printRow(const OpDiagnosis &row, double functionSeconds,
                     const Target &target, bool showAll, raw_ostream &os) {
  double share = functionSeconds ? 100 * row.totalSeconds / functionSeconds : 0;
  StringRef location = row.location;
  location = location.substr(location.rfind('/') + 1);
  os << formatv(kRowFormat, formatSeconds(row.totalSeconds),
                formatv(share < 99.95 ? "{0:f1}%" : "{0:f0}%", share).str(),
                clip(labelOf(row), 21), formatCount(row.counts.operations()),
                formatBytes(row.counts.bytes()),
                !row.bindingLevel       ? "compute"
                : target.hasOnlyRates() ? "memory"
                                        : target.levelName(*row.bindingLevel),
                leverOf(row), clip(location, 25, /*keepEnd=*/true));
  // Schedules would double the length of the table that most people read.
  Details details = row.details;
  erase_if(details,
           [&](const auto &d) { return !showAll && d.first == "schedule"; });
  std::string notes = report::describeDetails(details);
  if (!row.executions.is(1))
    notes = "runs " + row.executions.str() + " times" +
            (notes.empty() ? "" : "; " + notes);
  if (!notes.empty())
    printWrapped(os, 17, notes);
}

static std::string gainOf(const Outcome &outcome) {
  if (outcome.afterSeconds == 0)
    return "";
  double gain = outcome.beforeSeconds / outcome.afterSeconds;
  return formatv(gain < 9.95 ? "{0:f1}x" : "{0:f0}x", gain);
}

static constexpr const char *kOutcomeFormat =
    "{0,8} {1,8} {2,5} {3,8} {4,-21} {5,-21} {6}\n";

static void printOutcome(const OpDiagnosis &row, raw_ostream &os) {
  const Outcome &outcome = *row.outcome;
  StringRef location = row.location;
  os << formatv(
      kOutcomeFormat, formatSeconds(outcome.beforeSeconds),
      formatSeconds(outcome.afterSeconds), gainOf(outcome),
      outcome.measuredSeconds ? formatSeconds(*outcome.measuredSeconds) : "",
      clip(labelOf(row), 21), clip(row.shape, 21),
      clip(location.substr(location.rfind('/') + 1), 23, /*keepEnd=*/true));
  if (!row.details.empty())
    printWrapped(os, 17, report::describeDetails(row.details));
}

/// The table of a before-and-after report, with a line for each kernel.
static void printOutcomes(const FunctionDiagnosis &function, size_t top,
                          raw_ostream &os) {
  std::vector<const OpDiagnosis *> kernels;
  for (const OpDiagnosis &row : function.ops)
    if (row.outcome)
      kernels.push_back(&row);
  auto rank = [](const OpDiagnosis *row) {
    return std::pair(
        row->outcome->measuredSeconds.value_or(row->outcome->afterSeconds),
        row->outcome->beforeSeconds);
  };
  stable_sort(kernels, [&](auto *a, auto *b) { return rank(a) > rank(b); });

  const Outcome &total = *function.outcome;
  os << '\n'
     << formatv(kOutcomeFormat, "before", "after", "gain",
                total.measuredSeconds ? "measured" : "", "kernel", "shape",
                "location");
  for (const OpDiagnosis *row : ArrayRef(kernels).take_front(top))
    printOutcome(*row, os);
  os << formatv(
      "{0,8} {1,8} {2,5} {3,8} in all", formatSeconds(total.beforeSeconds),
      formatSeconds(total.afterSeconds), gainOf(total),
      total.measuredSeconds ? formatSeconds(*total.measuredSeconds) : "");
  if (kernels.size() > top)
    os << ", with " << kernels.size() - top << " more (top=0 lists all)";
  os << '\n';
}

static void printUnknown(const OpDiagnosis &row, raw_ostream &os) {
  std::string line =
      labelOf(row) + " at " + row.location + ": " + row.unknownReason;
  if (row.executions.isFormula())
    line += "; executions = " + row.executions.str();
  if (std::string formulas = report::describeFormulas(row.counts);
      !formulas.empty())
    line += "; " + formulas;
  printWrapped(os, 4, line);
}

static void printFunction(const FunctionDiagnosis &function,
                          const Target &target, size_t top, raw_ostream &os) {
  printSummary(function, os);
  printVersions(function, os);
  std::vector<const OpDiagnosis *> known, unknown;
  for (const OpDiagnosis &row : function.ops)
    (row.isKnown() ? known : unknown).push_back(&row);
  stable_sort(known, [](const OpDiagnosis *a, const OpDiagnosis *b) {
    return a->totalSeconds > b->totalSeconds;
  });

  if (function.outcome) {
    printOutcomes(function, top, os);
    known.clear();
  }
  if (!known.empty())
    os << '\n'
       << formatv(kRowFormat, "time", "share", "op", "ops", "bytes", "bound",
                  "lever", "location");
  double restSeconds = 0;
  for (auto [rank, row] : enumerate(known)) {
    if (rank < top)
      printRow(*row, function.time.seconds, target, top == SIZE_MAX, os);
    else
      restSeconds += row->totalSeconds;
  }
  if (known.size() > top)
    os << formatv("{0,8}       in {1} more (top=0 lists all)\n",
                  formatSeconds(restSeconds), known.size() - top);

  if (function.unknownOps)
    os << "\n  Left out of the totals as unknown: " << function.unknownOps
       << '\n';
  for (const OpDiagnosis *row : ArrayRef(unknown).take_front(top))
    printUnknown(*row, os);
  if (unknown.size() > top)
    os << "    and " << unknown.size() - top << " more (top=0 lists all)\n";
}

void report::printText(const Diagnosis &diagnosis, unsigned top,
                       raw_ostream &os) {
  printTarget(diagnosis, os);
  for (const FunctionDiagnosis &function : diagnosis.functions)
    printFunction(function, diagnosis.target, top ? top : SIZE_MAX, os);
  if (diagnosis.functions.empty())
    os << "\nThe module has no function with a body.\n";
}
