// The names of all of Ridge's attributes, so that a misspelt one is noticed.

#include "AttributeNames.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge;
using llvm::StringLiteral;
using llvm::StringRef;

static constexpr StringLiteral kBudgets[] = {
    kMaxSecondsAttrName, kMaxBytesAttrName, kMaxAllocationsAttrName,
    kMaxCopiesAttrName};
static constexpr StringLiteral kOpExpectations[] = {
    kExpectBoundAttrName, kExpectFusedAttrName, kExpectVectorizedAttrName,
    kExpectFormatAttrName};
// test/Guard/names.test checks that the sources use no other.
static constexpr StringLiteral kOthers[] = {
    "ridge.band",           "ridge.cost",          "ridge.entry",
    "ridge.expectations",   "ridge.format",        "ridge.holds",
    "ridge.kernel",         "ridge.lone_function", "ridge.manual_memory",
    "ridge.manual_results", "ridge.origin",        "ridge.planned_for",
    "ridge.precision",      "ridge.quantized",     "ridge.samples",
    "ridge.schedule",       "ridge.sparse",        "ridge.sparsity",
    "ridge.strict_fp",      "ridge.target",        "ridge.destinations",
    "ridge.overwritable",   "ridge.updates",       "ridge.workspace_bytes",
    "ridge.dynamic_size",   "ridge.at_most",       "ridge.version",
    "ridge.versions"};

// Edits within which a name from another dialect is taken for a slip, and
// within which a suggestion is worth making.
static constexpr unsigned kSlipEdits = 2, kSuggestionEdits = 5;

bool ridge::isBudget(StringRef name) {
  return llvm::is_contained(kBudgets, name);
}

bool ridge::isOpExpectation(StringRef name) {
  return llvm::is_contained(kOpExpectations, name);
}

static std::pair<unsigned, StringRef> findNearest(StringRef name) {
  std::pair<unsigned, StringRef> nearest = {kSuggestionEdits + 1, ""};
  for (StringRef known :
       llvm::concat<const StringLiteral>(kBudgets, kOpExpectations, kOthers))
    nearest = std::min(
        nearest, {name.edit_distance(known, true, kSuggestionEdits), known});
  return nearest;
}

bool ridge::isMisspelt(StringRef name) {
  if (isBudget(name) || isOpExpectation(name) ||
      llvm::is_contained(kOthers, name))
    return false;
  if (name.starts_with("ridge."))
    return true;
  auto [edits, nearest] = findNearest(name);
  return edits <= kSlipEdits && (isBudget(nearest) || isOpExpectation(nearest));
}

StringRef ridge::suggestName(StringRef name) {
  return findNearest(name).second;
}
