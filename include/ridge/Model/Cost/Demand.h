// What a piece of code asks of a machine, and the time that this takes.
//
// Dense kernels, sparse kernels, plain loops and copies differ in how their
// demand is counted, but `predict` alone turns any demand into seconds.
//
// For example, adding two f32 arrays of a million elements in 16 lanes asks for
// 62,500 slots of arithmetic, four times as many of the load and store ports,
// and 14 MB from the level that holds the arrays. The core and that level work
// side by side, so the time is a little more than the slower of the two.

#ifndef RIDGE_MODEL_COST_DEMAND_H
#define RIDGE_MODEL_COST_DEMAND_H

#include "ridge/Target/Machine.h"

#include <optional>

namespace ridge {

/// Time in one core, in issue slots; see Machine.
struct Slots {
  /// How busy the arithmetic units are, and the load and store ports.
  double arithmetic = 0, memory = 0;
  /// How long the core takes. Units work side by side, and a chain of dependent
  /// operations leaves them idle, so this is neither their sum nor the larger.
  double elapsed = 0;

  /// Straight code that keeps the two kinds of unit so busy, and whose longest
  /// chain of dependent operations takes `chain`.
  static Slots issue(double arithmetic, double memory, double chain = 0) {
    double busy = std::max(arithmetic, memory) +
                  Machine::kUnhiddenPortShare * std::min(arithmetic, memory);
    return {arithmetic, memory, std::max(busy, chain)};
  }
  /// Loop control, or anything else that nothing overlaps.
  static Slots wait(double slots) { return {0, 0, slots}; }

  Slots operator+(const Slots &other) const {
    return {arithmetic + other.arithmetic, memory + other.memory,
            elapsed + other.elapsed};
  }
  Slots operator*(double times) const {
    return {arithmetic * times, memory * times, elapsed * times};
  }
};

struct Demand {
  /// More threads than cores take turns.
  int64_t threads = 1;
  /// Of the busiest thread, were all of its data in the first cache.
  Slots slots;
  /// For code whose instructions are not known: the operations of all threads,
  /// by ElementKind. They are priced at the peak of their kind.
  std::array<double, kNumElementKinds> operations = {};
  /// What each level streams to all threads while their cores go on working.
  PerLevel bytes = {};
  /// Waits for each level that nothing hides, as the bytes that the level could
  /// stream in the same time.
  PerLevel stallBytes = {};
  /// Starting threads, and allocating.
  double fixedSeconds = 0;
  /// Memory that is touched for the first time, and that the system must map
  /// and clear while the code waits.
  double freshBytes = 0;
  /// What is written through the caches and found in none of them. `bytes`
  /// includes its traffic.
  double writtenMemoryBytes = 0;

  /// Becomes the demand of running the code so many times.
  void repeat(double times);
  /// "1 thread; slots: 62.5 k arithmetic, 250 k memory, ...".
  std::string describe() const;
};

/// A predicted time, and the time that each resource would take alone.
struct RooflineTime {
  double seconds = 0;
  double computeSeconds = 0;
  /// Bytes that come from, or go to, each level or one beyond it.
  PerLevel levelBytes = {};
  PerLevel levelSeconds = {};

  /// The slowest level, or nothing if computing takes at least as long.
  std::optional<unsigned> bindingLevel() const;
  void add(const RooflineTime &other, double times);
};

/// The time that `machine` takes for `demand`.
RooflineTime predict(const Demand &demand, const Machine &machine);

/// The time of resources that work side by side, given the time of each alone.
/// None hides all of another, so it is their cube norm: 1.26 for two that take
/// 1 each, and 1.04 for 1 and 0.5.
double overlap(llvm::ArrayRef<double> times);

} // namespace ridge

#endif // RIDGE_MODEL_COST_DEMAND_H
