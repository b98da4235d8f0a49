// Splits the names of layers into their parts, to fold them and to sum them up.

#include "Layers.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

// What is deeper than this stays one part, which bounds the recursion.
static constexpr int kMaxDepth = 16;
static constexpr size_t kListedNames = 3;

/// ONNX and JAX write slashes, and PyTorch dots.
static char getSeparator(StringRef name) {
  return name.contains('/') ? '/' : '.';
}

static SmallVector<StringRef> splitName(StringRef name) {
  SmallVector<StringRef> parts;
  name.split(parts, getSeparator(name), kMaxDepth);
  return parts;
}

/// "norm1" and "norm2" give "norm*".
static std::string foldPart(StringRef a, StringRef b) {
  if (a == b)
    return a.str();
  StringRef numbering = "0123456789*", stem = a.rtrim(numbering);
  return (stem == b.rtrim(numbering) ? stem.str() : "") + '*';
}

/// With a star for each part that differs.
static SmallVector<std::string> foldParts(ArrayRef<std::string> a,
                                          ArrayRef<StringRef> b) {
  SmallVector<std::string> parts;
  if (a.size() == b.size()) {
    for (auto [x, y] : zip(a, b))
      parts.push_back(foldPart(x, y));
    return parts;
  }
  size_t shorter = std::min(a.size(), b.size()), front = 0, back = 0;
  while (front < shorter && a[front] == b[front])
    ++front;
  while (front + back < shorter && a.rbegin()[back] == b.rbegin()[back])
    ++back;
  append_range(parts, a.take_front(front));
  parts.push_back("*");
  append_range(parts, a.take_back(back));
  // A star from an earlier fold may be beside the new one.
  parts.erase(unique(parts, [](StringRef x,
                               StringRef y) { return x == "*" && x == y; }),
              parts.end());
  return parts;
}

std::string report::foldNames(ArrayRef<StringRef> names) {
  SetVector<StringRef> distinct(from_range, names);
  distinct.remove("");
  if (distinct.size() < 2)
    return distinct.empty() ? "" : distinct.front().str();
  auto parts = to_vector_of<std::string>(splitName(distinct.front()));
  for (StringRef name : distinct)
    parts = foldParts(parts, splitName(name));
  if (any_of(parts, [](StringRef part) { return !part.trim('*').empty(); }))
    return join(parts, std::string(1, getSeparator(distinct.front())));
  return join(distinct.getArrayRef().take_front(kListedNames), ", ") +
         (distinct.size() > kListedNames ? ", ..." : "");
}

std::vector<const Layer *> Layer::getSortedChildren() const {
  std::vector<const Layer *> sorted;
  for (const Layer &child : make_second_range(children))
    sorted.push_back(&child);
  bool areNumbered = all_of(
      sorted, [](const Layer *child) { return all_of(child->label, isDigit); });
  stable_sort(sorted, [&](const Layer *a, const Layer *b) {
    return areNumbered ? a->label.compare_numeric(b->label) < 0
                       : a->seconds > b->seconds;
  });
  return sorted;
}

Layer report::buildLayers(ArrayRef<KernelGroup> groups) {
  Layer root;
  for (const KernelGroup &group : groups)
    for (const KernelRow &kernel : group.kernels) {
      Layer *layer = &root;
      for (StringRef part : splitName(kernel.layer)) {
        if (part.empty())
          continue;
        layer = &layer->children[part.str()];
        layer->label = part;
        layer->path = kernel.layer.take_front(part.end() - kernel.layer.data());
        layer->seconds += kernel.seconds;
      }
    }
  return root;
}

static void merge(Layer &into, const Layer &from) {
  into.label = from.label;
  into.seconds += from.seconds;
  for (const auto &[label, child] : from.children)
    merge(into.children[label], child);
}

void report::foldRepeats(Layer &layer) {
  std::map<std::string, Layer> folded;
  for (auto &[label, child] : layer.children) {
    bool mayRepeat = all_of(label, isDigit) && !child.children.empty();
    std::string key =
        mayRepeat ? "*." + join(make_first_range(child.children), ".") : label;
    auto earlier = folded.find(key);
    if (earlier == folded.end()) {
      folded[key] = std::move(child);
      continue;
    }
    merge(earlier->second, child);
    earlier->second.label = "*";
    ++earlier->second.count;
  }
  layer.children = std::move(folded);
  for (Layer &child : make_second_range(layer.children))
    foldRepeats(child);
}
