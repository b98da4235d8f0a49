// The values that the `dynamic-size` option gives to dynamic dimensions.

#ifndef RIDGE_ANALYSIS_COST_DYNAMICSIZES_H
#define RIDGE_ANALYSIS_COST_DYNAMICSIZES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ridge {

struct DynamicSizes {
  /// Each entry is `NAME=SIZE`, `FUNCTION.NAME=SIZE`, or a bare size.
  static llvm::Expected<DynamicSizes>
  parse(llvm::ArrayRef<std::string> entries);
  /// What `parse` reads back as these sizes.
  std::vector<std::string> getEntries() const;

  std::map<std::string, int64_t> named;
  /// For every dynamic dimension that is not named.
  std::optional<int64_t> others;
};

/// A size that the IR leaves open, as a report lists it.
struct NamedSize {
  /// "arg0.dim1", "arg2", or "size0" for one that the function computes.
  std::string name;
  /// What it is, in words.
  std::string meaning;
  /// The value that the option gave it.
  std::optional<int64_t> value;
};

} // namespace ridge

#endif // RIDGE_ANALYSIS_COST_DYNAMICSIZES_H
