// The formats that weights can be stored in.

#ifndef RIDGE_DATA_QUANTIZATION_FORMATS_H
#define RIDGE_DATA_QUANTIZATION_FORMATS_H

#include "ridge/Model/Quantization/WeightLayout.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace ridge::quantization {

/// The values that a group's codes stand for: `scale * (code - zero)`.
struct Grid {
  float scale = 0;
  int zero = 0;

  /// The value nearest to `weight` that a code of `bits` stands for.
  float round(float weight, int bits) const;
};

/// A layout, and a way to fit a grid to weights. Storage, error, cost, IR and
/// kernels all follow from these two.
class WeightFormat {
public:
  WeightFormat(llvm::StringRef name, llvm::StringRef family,
               WeightLayout layout)
      : name(name), family(family), layout(layout) {}
  virtual ~WeightFormat() = default;

  /// For an integer layout: the grid for one group of finite weights, whose
  /// number is a multiple of kBlockDepth. The layout must hold the scale
  /// exactly.
  virtual Grid fit(llvm::ArrayRef<float> weights) const { return {}; }
  /// The same, where each weight's squared error counts by its `importance`.
  virtual Grid fitWeighted(llvm::ArrayRef<float> weights,
                           llvm::ArrayRef<float> importance) const {
    return fit(weights);
  }

  /// Such as "int4-g32", of the family "int4".
  const llvm::StringRef name, family;
  const WeightLayout layout;
};

/// Every format, widest first.
llvm::ArrayRef<const WeightFormat *> allFormats();

/// The format of exactly this name, or null.
const WeightFormat *findFormat(llvm::StringRef name);

/// The formats with one of these names or families; all, if none is given.
llvm::Expected<llvm::SmallVector<const WeightFormat *>>
selectFormats(llvm::ArrayRef<std::string> names);

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_FORMATS_H
