// The report for a terminal: each function's summary, tables and advice.

#include "Layers.h"
#include "Text.h"
#include "Views.h"

#include "ridge/Support/Json.h"
#include "ridge/Support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

static constexpr size_t kLineWidth = 100;
// Layers with a smaller share of the time are listed only with `top=0`.
static constexpr double kLeastLayerShare = 0.02;

/// A name from the IR must not steer the terminal.
static std::string printable(StringRef text) {
  std::string result = jsonText(text);
  std::replace_if(
      result.begin(), result.end(),
      [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return result;
}

void report::printWrapped(raw_ostream &os, unsigned indent, const Twine &text) {
  std::string whole = printable(text.str());
  unsigned margin = indent;
  for (StringRef rest = whole; !rest.empty(); margin = indent + 2) {
    size_t end = std::min(rest.size(), kLineWidth - margin);
    if (size_t space = rest.rfind(' ', end + 1);
        end < rest.size() && space != StringRef::npos)
      end = space;
    // A number stays with its unit.
    if (end && end < rest.size() && isDigit(rest[end - 1]) && rest[end] == ' ')
      if (size_t space = rest.rfind(' ', end);
          space && space != StringRef::npos)
        end = space;
    while (end < rest.size() && (rest[end] & 0xc0) == 0x80)
      --end;
    os.indent(margin) << rest.take_front(end) << '\n';
    rest = rest.drop_front(end).ltrim(' ');
  }
}

std::string report::clip(StringRef text, size_t width, bool keepEnd) {
  if (text.size() <= width)
    return printable(text);
  return keepEnd ? ".." + printable(text.take_back(width - 2))
                 : printable(text.take_front(width - 2)) + "..";
}

std::string report::formatShare(double part, double whole) {
  double share = whole ? 100 * part / whole : 0;
  return formatv(share < 99.95 ? "{0:f1}%" : "{0:f0}%", share);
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
  if (std::string all = describeFormulas(function.fullCounts); !all.empty())
    printWrapped(os, 2, "in all, " + all);
}

/// Says at which sizes the bound and the choices change.
static void printVersions(const FunctionDiagnosis &function, raw_ostream &os) {
  auto describe = [](const FunctionDiagnosis &version) {
    std::string schedule = getDearestSchedule(version);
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

static void printBaseline(const FunctionDiagnosis &function, StringRef target,
                          raw_ostream &os) {
  if (!function.baselineSeconds)
    return printWrapped(os, 2, "the baseline has no function of this name");
  size_t matched = count_if(
      function.ops, [](const OpDiagnosis &row) { return bool(row.baseline); });
  printWrapped(
      os, 2,
      formatv("in the baseline, on {0}, it {1}; {2} of {3} ops have a match",
              target,
              describeChange(*function.baselineSeconds, function.time.seconds),
              matched, function.ops.size()));
}

/// Prints the children of `parent` that take `leastSeconds`, and theirs.
static void printLayers(const Layer &parent, unsigned depth,
                        double functionSeconds, double leastSeconds,
                        raw_ostream &os) {
  for (const Layer *layer : parent.getSortedChildren()) {
    if (layer->seconds < leastSeconds)
      continue;
    // A module that only wraps another shares a line with it.
    std::string label = layer->label.str();
    unsigned count = layer->count;
    while (layer->children.size() == 1) {
      const Layer &only = layer->children.begin()->second;
      if (only.seconds < layer->seconds * (1 - 1e-9))
        break;
      layer = &only;
      label += "." + only.label.str();
      count *= only.count;
    }
    os << formatv("{0,8} {1,5} ", formatSeconds(layer->seconds),
                  formatShare(layer->seconds, functionSeconds));
    os.indent(2 * depth) << clip(label, 44, /*keepEnd=*/true);
    os << (count > 1 ? " (" + utostr(count) + ")" : "") << '\n';
    printLayers(*layer, depth + 1, functionSeconds, leastSeconds, os);
  }
}

static void printLayerTree(ArrayRef<KernelGroup> groups, double functionSeconds,
                           bool showsAll, raw_ostream &os) {
  Layer root = buildLayers(groups);
  // A flat list of names would only repeat the table.
  if (all_of(make_second_range(root.children),
             [](const Layer &layer) { return layer.children.empty(); }))
    return;
  foldRepeats(root);
  os << formatv("\n{0,8} share layer\n", "time");
  printLayers(root, 0, functionSeconds,
              showsAll ? 0 : kLeastLayerShare * functionSeconds, os);
}

static void printSweep(ArrayRef<SweepPoint> sweep, raw_ostream &os) {
  constexpr const char *kFormat = "{0,8} {1,8} {2,8} {3,12}{4}\n";
  if (!sweep.empty())
    os << '\n'
       << formatv(kFormat, "size", "time", "per item", "memory-bound", "");
  for (const SweepPoint &point : sweep)
    os << formatv(kFormat, point.size, formatSeconds(point.seconds),
                  point.size ? formatSeconds(point.seconds / point.size) : "",
                  formatShare(point.memoryBoundShare, 1),
                  point.unknownOps
                      ? " without " + itostr(point.unknownOps) + " unknown ops"
                      : "");
}

static void printUnknown(const OpDiagnosis &row, raw_ostream &os) {
  bool hasLayer = !row.layer.empty() && row.layer != row.location;
  std::string layer = hasLayer ? " in " + row.layer : "";
  std::string line =
      getLabel(row) + layer + " at " + row.location + ": " + row.unknownReason;
  if (row.executions.isFormula())
    line += "; executions = " + row.executions.str();
  if (std::string formulas = describeFormulas(row.counts); !formulas.empty())
    line += "; " + formulas;
  printWrapped(os, 4, line);
}

static void printUnknowns(const FunctionDiagnosis &function, size_t top,
                          raw_ostream &os) {
  std::vector<const OpDiagnosis *> unknown;
  for (const OpDiagnosis &row : function.ops)
    if (!row.isKnown())
      unknown.push_back(&row);
  if (function.unknownOps)
    os << "\n  Left out of the totals as unknown: " << function.unknownOps
       << '\n';
  for (const OpDiagnosis *row : ArrayRef(unknown).take_front(top))
    printUnknown(*row, os);
  if (unknown.size() > top)
    os << "    and " << unknown.size() - top << " more (top=0 lists all)\n";
}

static void printFunction(const FunctionDiagnosis &function,
                          const Diagnosis &diagnosis, size_t top,
                          raw_ostream &os) {
  printSummary(function, os);
  if (diagnosis.baselineTarget)
    printBaseline(function, *diagnosis.baselineTarget, os);
  printVersions(function, os);
  std::vector<KernelGroup> groups = groupKernels(function);
  if (function.outcome)
    printOutcomeTable(function, groups, top, os);
  else
    printKernelTable(function, groups, diagnosis.model(), top, os);
  printUnknowns(function, top, os);
  printLayerTree(groups, function.time.seconds, top == SIZE_MAX, os);
  printSweep(function.sweep, os);
  std::vector<std::string> advice = describeAdvice(function);
  os << (advice.empty() ? "" : "\n  Advice:\n");
  for (const std::string &sentence : advice)
    printWrapped(os, 4, sentence);
}

void report::printText(const Diagnosis &diagnosis, unsigned top,
                       raw_ostream &os) {
  printTarget(diagnosis, os);
  for (const FunctionDiagnosis &function : diagnosis.functions)
    printFunction(function, diagnosis, top ? top : SIZE_MAX, os);
  if (diagnosis.functions.empty())
    os << "\nThe module has no function with a body.\n";
}
