// Turns a row for each op into a row for each kind of kernel.
//
// A transformer of 12 blocks has hundreds of ops, but only a dozen kernels that
// differ. Ops join the kernel that they are fused into, and kernels that agree
// in their ops, shapes and choices join one group.

#include "Groups.h"

#include "Layers.h"
#include "Views.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

static std::vector<KernelRow> findKernels(const FunctionDiagnosis &function) {
  std::vector<KernelRow> kernels;
  auto isMember = [&](const OpDiagnosis &row) {
    return row.isFused && row.host && function.ops[*row.host].isKnown();
  };
  std::vector<size_t> kernelOf(function.ops.size());
  for (auto [index, row] : enumerate(function.ops)) {
    if (!row.isKnown() || isMember(row))
      continue;
    kernelOf[index] = kernels.size();
    KernelRow &kernel = kernels.emplace_back();
    kernel = {&row, {}, row.layer, row.totalSeconds};
    if (row.baseline)
      kernel.baselineSeconds = row.baseline->totalSeconds;
  }
  for (const OpDiagnosis &row : function.ops) {
    if (!row.isKnown() || !isMember(row))
      continue;
    assert(!isMember(function.ops[*row.host]) && "a root is not fused");
    KernelRow &kernel = kernels[kernelOf[*row.host]];
    kernel.fused.push_back(&row);
    kernel.seconds += row.totalSeconds;
    if (kernel.layer.empty())
      kernel.layer = row.layer;
    if (kernel.baselineSeconds && row.baseline)
      *kernel.baselineSeconds += row.baseline->totalSeconds;
  }
  return kernels;
}

/// Equal for the kernels of one group.
static std::string getGroupKey(const KernelRow &kernel) {
  const OpDiagnosis &root = *kernel.root;
  std::string key;
  raw_string_ostream os(key);
  os << getLabel(root) << '\n'
     << root.shape << ' ' << root.executions.str() << ' '
     << root.counts.operations() << ' ' << root.counts.bytes() << ' '
     << root.bindingLevel.has_value() << root.outcome.has_value();
  for (const auto &[name, value] : root.details) {
    if (name == "kernel_seconds")
      continue;
    StringRef text = value.getAsString().value_or("");
    // After the format comes its error, which differs from layer to layer.
    os << '\n' << name << (name == "quantized" ? text.split(',').first : text);
  }
  // Kernels may share an op that is only folded away, and then one has it.
  for (const OpDiagnosis *row : kernel.fused)
    if (row->totalSeconds > 0)
      os << '\n' << getLabel(*row);
  return key;
}

static void addUp(KernelGroup &group) {
  auto add = [](std::optional<double> &sum, std::optional<double> term) {
    sum = sum && term ? std::optional(*sum + *term) : std::nullopt;
  };
  group.baselineSeconds = 0;
  if (group.getRoot().outcome)
    group.outcome = {0, 0, 0};
  SmallVector<StringRef> layers;
  for (const KernelRow &kernel : group.kernels) {
    layers.push_back(kernel.layer);
    group.seconds += kernel.seconds;
    add(group.baselineSeconds, kernel.baselineSeconds);
    if (const std::optional<Outcome> &own = kernel.root->outcome) {
      group.outcome->beforeSeconds += own->beforeSeconds;
      group.outcome->afterSeconds += own->afterSeconds;
      add(group.outcome->measuredSeconds, own->measuredSeconds);
    }
  }
  group.name = foldNames(layers);
}

std::vector<KernelGroup>
report::groupKernels(const FunctionDiagnosis &function) {
  std::vector<KernelGroup> groups;
  StringMap<size_t> positions;
  for (KernelRow &kernel : findKernels(function)) {
    auto [entry, isNew] =
        positions.try_emplace(getGroupKey(kernel), groups.size());
    if (isNew)
      groups.emplace_back();
    groups[entry->second].kernels.push_back(std::move(kernel));
  }
  for_each(groups, addUp);
  stable_sort(groups, [](const KernelGroup &a, const KernelGroup &b) {
    return a.seconds > b.seconds;
  });
  return groups;
}

std::optional<Roof> report::findRoof(const OpDiagnosis &root,
                                     const RooflineModel &model) {
  if (!root.kernel || !(root.kernel->seconds > 0))
    return std::nullopt;
  const KernelTime &kernel = *root.kernel;
  if (!root.bindingLevel)
    return Roof{kernel.peakName.str(), kernel.compulsoryBytes,
                kernel.peakSeconds / kernel.seconds};
  unsigned level = *root.bindingLevel;
  double bytes = kernel.bytes[level];
  return Roof{model.target().levelName(level).str(), bytes,
              bytes / model.bytesPerSecond(level) / kernel.seconds};
}
