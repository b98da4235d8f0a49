// What one execution of an op computes and moves.

#ifndef RIDGE_MODEL_COST_OPCOUNTS_H
#define RIDGE_MODEL_COST_OPCOUNTS_H

#include "ridge/Model/Cost/Count.h"
#include "ridge/Target/Target.h"

#include "llvm/ADT/SmallVector.h"

namespace ridge {

/// The five counts of docs/reports.md.
struct OpCounts {
  Count flops, intOps, transcendentals, bytesRead, bytesWritten;

  static OpCounts unknown(llvm::StringRef reason);
  void add(const OpCounts &other, const Count &times);
  /// The first count that is not a number, preferring an unknown one, or null.
  const Count *firstGap() const;
  bool areNumbers() const { return !firstGap(); }

  // Only when the counts are numbers.
  double operations() const;
  double bytes() const;
  double intensity() const { return bytes() ? operations() / bytes() : 0; }
};

/// Each count with its key in reports and attributes.
inline constexpr std::pair<llvm::StringLiteral, Count OpCounts::*>
    kCountFields[] = {{"flops", &OpCounts::flops},
                      {"int_ops", &OpCounts::intOps},
                      {"transcendentals", &OpCounts::transcendentals},
                      {"bytes_read", &OpCounts::bytesRead},
                      {"bytes_written", &OpCounts::bytesWritten}};

/// Scalar operations that cost the same. A move is a cast or a select.
enum class ScalarClass { Plain, Division, Transcendental, Move };

/// Scalar operations by class and element type.
struct ScalarMix {
  struct Entry {
    ScalarClass scalarClass;
    ElementKind kind;
    Count count;
  };
  llvm::SmallVector<Entry, 2> entries;

  void add(ScalarClass scalarClass, ElementKind kind, const Count &count);
  void add(const ScalarMix &other, const Count &times);
  /// The operations of the mix, with no bytes.
  OpCounts counts() const;
};

} // namespace ridge

#endif // RIDGE_MODEL_COST_OPCOUNTS_H
