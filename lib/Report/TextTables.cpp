// The tables of the text report, with a row for each group of kernels.

#include "Text.h"
#include "Views.h"

#include "ridge/Support/Units.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

static constexpr unsigned kNoteIndent = 17;
// Parts of a kernel's time that are smaller than this share are not listed.
static constexpr double kLeastPart = 0.01;

static bool hasNames(ArrayRef<KernelGroup> groups) {
  return any_of(groups,
                [](const KernelGroup &group) { return !group.name.empty(); });
}

static std::string getCountedLabel(const KernelGroup &group) {
  size_t count = group.kernels.size();
  return (count > 1 ? utostr(count) + "x " : "") + getLabel(group.getRoot());
}

static StringRef getPlace(const KernelGroup &group) {
  StringRef location = group.getRoot().location;
  return location.substr(location.rfind('/') + 1);
}

static std::string describeLever(const OpDiagnosis &row) {
  if (!row.lever)
    return "";
  double speedup = maxSpeedup(row);
  StringRef name = row.lever->name().split(' ').second;
  return (name + " " + (speedup >= 99.5 ? ">99x" : formatGain(speedup))).str();
}

/// "each 1.20 ms: core 1.15 ms, L2 310 us".
static std::string describeParts(const KernelGroup &group) {
  const std::optional<KernelTime> &kernel = group.getRoot().kernel;
  SmallVector<std::string> parts;
  if (kernel)
    for (const auto &[name, seconds] : kernel->parts)
      if (seconds > kLeastPart * kernel->seconds)
        parts.push_back(name + " " + formatSeconds(seconds));
  if (parts.empty())
    return "";
  bool repeats = group.kernels.size() > 1 || !group.getRoot().executions.is(1);
  return (repeats ? "each " + formatSeconds(kernel->seconds) + ": " : "") +
         join(parts, ", ");
}

/// Those that take no time were only folded away, and most readers skip them.
static void printFused(const KernelGroup &group, bool showAll,
                       raw_ostream &os) {
  SmallVector<std::string> labels;
  double seconds = 0;
  for (const OpDiagnosis *row : group.kernels.front().fused)
    if (row->totalSeconds > 0 || showAll) {
      labels.push_back(row->body.empty() ? getLabel(*row) : row->body.str());
      seconds += row->totalSeconds;
    }
  if (!labels.empty())
    printWrapped(os, kNoteIndent,
                 "fused: " + join(labels, ", ") + " (" +
                     formatSeconds(seconds) + ")");
}

static void printNotes(SmallVector<std::string> notes, raw_ostream &os) {
  erase(notes, "");
  printWrapped(os, kNoteIndent, join(notes, "; "));
}

/// The details that the row itself does not show.
static std::string describeChoices(const OpDiagnosis &root, bool withSchedule) {
  Details details = root.details;
  erase_if(details, [&](const auto &detail) {
    return detail.first == "kernel_seconds" ||
           (!withSchedule && detail.first == "schedule");
  });
  return describeDetails(details);
}

static std::string describeBaseline(const KernelGroup &group) {
  return group.baselineSeconds
             ? describeChange(*group.baselineSeconds, group.seconds)
             : "";
}

namespace {
struct KernelTable {
  const RooflineModel &model;
  double functionSeconds;
  bool showsAll, hasNames;
  /// No kernel is planned on such a target, so a lever is all that it has to
  /// say of an op.
  bool showsLevers = model.target().hasOnlyRates();

  const char *getFormat() const {
    return showsLevers ? "{0,8} {1,5} {2,-21} {3,7} {4,8} {5,-7} {6,-12} {7}\n"
                       : "{0,8} {1,5} {2,-21} {3,7} {4,8} {5,-7} {6,4} {7}\n";
  }

  void printHeader(raw_ostream &os) const {
    os << '\n'
       << formatv(getFormat(), "time", "share", "op", "ops", "bytes", "bound",
                  showsLevers ? "lever" : "roof",
                  hasNames && !showsLevers ? "name" : "location");
  }

  void printRow(const KernelGroup &group, raw_ostream &os) const {
    const OpDiagnosis &root = group.getRoot();
    std::optional<Roof> roof = findRoof(root, model);
    bool showsName = !showsLevers && !group.name.empty();
    size_t width = showsLevers ? 25 : 33;
    os << formatv(getFormat(), formatSeconds(group.seconds),
                  formatShare(group.seconds, functionSeconds),
                  clip(getCountedLabel(group), 21),
                  formatCount(root.counts.operations()),
                  formatBytes(root.kernel ? root.kernel->compulsoryBytes
                                          : root.counts.bytes()),
                  !root.bindingLevel ? "compute"
                  : showsLevers ? "memory"
                                : model.target().levelName(*root.bindingLevel),
                  showsLevers ? describeLever(root)
                  : roof      ? formatv("{0:f0}%", 100 * roof->share).str()
                              : "",
                  clip(showsName ? group.name : getPlace(group), width,
                       /*keepEnd=*/true));

    SmallVector<std::string> notes;
    if (!group.name.empty() && (!showsName || group.name.size() > width))
      notes.push_back(group.name);
    if (!showsLevers) {
      notes.push_back(root.shape);
      notes.push_back(showsName ? "at " + getPlace(group).str() : "");
      notes.push_back(describeParts(group));
    }
    notes.push_back(describeBaseline(group));
    printNotes(notes, os);
    printFused(group, showsAll, os);
    // Schedules would double the length of the table that most people read.
    std::string runs = "runs " + root.executions.str() + " times";
    printNotes({root.executions.is(1) ? "" : runs,
                describeChoices(root, /*withSchedule=*/showsAll)},
               os);
  }
};
} // namespace

void report::printKernelTable(const FunctionDiagnosis &function,
                              ArrayRef<KernelGroup> groups,
                              const RooflineModel &model, size_t top,
                              raw_ostream &os) {
  KernelTable table{model, function.time.seconds, top == SIZE_MAX,
                    hasNames(groups)};
  if (!groups.empty())
    table.printHeader(os);
  for (const KernelGroup &group : groups.take_front(top))
    table.printRow(group, os);
  if (groups.size() <= top)
    return;
  double seconds = 0;
  size_t count = 0;
  for (const KernelGroup &group : groups.drop_front(top)) {
    seconds += group.seconds;
    count += group.kernels.size();
  }
  os << formatv("{0,8}       in {1} more (top=0 lists all)\n",
                formatSeconds(seconds), count);
}

static constexpr const char *kOutcomeFormat = "{0,8} {1,8} {2,5} {3,8} ";
static constexpr const char *kKernelFormat = "{0,-21} {1,-21} {2}\n";

static void printTimes(const Outcome &outcome, raw_ostream &os) {
  os << formatv(
      kOutcomeFormat, formatSeconds(outcome.beforeSeconds),
      formatSeconds(outcome.afterSeconds),
      outcome.afterSeconds
          ? formatGain(outcome.beforeSeconds / outcome.afterSeconds)
          : "",
      outcome.measuredSeconds ? formatSeconds(*outcome.measuredSeconds) : "");
}

static void printOutcome(const KernelGroup &group, bool showsAll,
                         raw_ostream &os) {
  constexpr size_t kNameWidth = 23;
  const OpDiagnosis &root = group.getRoot();
  const Outcome &outcome = *group.outcome;
  printTimes(outcome, os);
  os << formatv(kKernelFormat, clip(getCountedLabel(group), 21),
                clip(root.shape, 21),
                clip(group.name.empty() ? getPlace(group) : group.name,
                     kNameWidth, /*keepEnd=*/true));
  printNotes({group.name.size() > kNameWidth ? group.name : "",
              describeChoices(root, /*withSchedule=*/true),
              describeBaseline(group)},
             os);
  printFused(group, showsAll, os);
  if (isFarOff(outcome))
    printWrapped(os, kNoteIndent,
                 formatv("! far from the prediction: it took {0:f2} times that",
                         *outcome.measuredSeconds / outcome.afterSeconds));
}

void report::printOutcomeTable(const FunctionDiagnosis &function,
                               ArrayRef<KernelGroup> groups, size_t top,
                               raw_ostream &os) {
  // The last stage of a band has the outcome of all.
  std::vector<const KernelGroup *> rows;
  for (const KernelGroup &group : groups)
    if (group.outcome)
      rows.push_back(&group);
  auto rank = [](const KernelGroup *group) {
    const Outcome &outcome = *group->outcome;
    return std::pair(outcome.measuredSeconds.value_or(outcome.afterSeconds),
                     outcome.beforeSeconds);
  };
  stable_sort(rows, [&](auto *a, auto *b) { return rank(a) > rank(b); });

  const Outcome &total = *function.outcome;
  os << '\n'
     << formatv(kOutcomeFormat, "before", "after", "gain",
                total.measuredSeconds ? "measured" : "")
     << formatv(kKernelFormat, "kernel", "shape",
                hasNames(groups) ? "name" : "location");
  size_t hidden = 0;
  for (auto [position, group] : enumerate(rows))
    if (position < top)
      printOutcome(*group, top == SIZE_MAX, os);
    else
      hidden += group->kernels.size();
  printTimes(total, os);
  os << "in all";
  if (hidden)
    os << ", with " << hidden << " more (top=0 lists all)";
  os << '\n';
}
