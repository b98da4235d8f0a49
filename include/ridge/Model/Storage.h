// How the elements of an operand are held in memory.
//
// A storage tells the model how many bytes an element takes and what it costs
// to make a number of them. The code generator has a reader for each kind.

#ifndef RIDGE_MODEL_STORAGE_H
#define RIDGE_MODEL_STORAGE_H

#include "ridge/Model/Quantization/WeightLayout.h"
#include "ridge/Target/Machine.h"

#include <memory>

namespace ridge {

struct Format;

struct Storage {
  enum Kind {
    /// Plain elements, where the program put them.
    Dense,
    /// Plain elements, copied into panels in the order in which they are read.
    Packed,
    /// Quantized weights: integer codes, and a scale for each group of them.
    Coded,
    /// Only the nonzeros, under levels of positions and coordinates.
    Sparse,
    /// Rows or elements of a table, at places that other data decides.
    Gathered
  };
  Kind kind = Dense;

  /// If coded: the format, and the weights that each output sums over.
  quantization::WeightLayout layout = {};
  int64_t depth = 0;
  /// The unit that multiplies the codes as they are, by activations that are
  /// rounded to bytes. With none, the codes are converted to floats.
  DotUnit dot = DotUnit::None;
  /// If gathered: the size of the table, and the loops that lead to another
  /// place in it, a bit for each.
  double tableBytes = 0;
  uint32_t scatteredLoops = 0;

  /// If sparse: the levels, and their bytes over the elements of the shape.
  std::shared_ptr<const Format> format;
  double sparseBytes = 0;
  /// If gathered: the loops along which neighbours read the same element of a
  /// row or the next one, as they do in an enlargement.
  uint32_t nearLoops = 0;
  /// If gathered: whether data picks the places, and not the loops' positions.
  bool isRandom = false;

  /// With scales and padding, for an element that would take `denseBytes`.
  double getBytesPerElement(double denseBytes) const {
    return kind == Coded    ? double(layout.channelBytes(depth)) / depth
           : kind == Sparse ? sparseBytes
                            : denseBytes;
  }
  /// The vector operations that take one vector of codes out of their planes,
  /// and those that then make floats of them: a mask and a conversion.
  double countUnpackOps() const;
  double countConvertOps() const {
    return kind == Coded && dot == DotUnit::None ? 2 : 0;
  }
  /// The vector operations that then multiply it by one row of activations and
  /// add the products up, scales included.
  double countMultiplyOps() const;

  /// "dense", "packed", "4-bit codes" or "sparse CSR".
  std::string describe() const;
};

} // namespace ridge

#endif // RIDGE_MODEL_STORAGE_H
