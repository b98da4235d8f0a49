// The MLIR text of the loops that ridge-calibrate times.
//
// Each is `@probe(%data: memref<?xf32>, %repeats: index) -> f32`. It reads its
// operands from `%data` and returns a sum, so that nothing can be folded away.

#ifndef RIDGE_TOOLS_CALIBRATE_PROBES_H
#define RIDGE_TOOLS_CALIBRATE_PROBES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace ridge::calibrate {

enum class Step { Add, MultiplyAdd, MultiplyPairs, Divide, Transcendental };

/// Each repeat takes one step in each of `chains` independent vectors.
/// `%data` must hold `chains` + 2 vectors of `lanes` floats.
std::string chainProbe(Step step, llvm::StringRef elementType, unsigned lanes,
                       unsigned chains);

/// Vectors that `readProbe` loads in one step; `%data` holds whole steps.
constexpr unsigned kLoadsPerStep = 8;

/// Each repeat reads all of `%data`, in vectors of `lanes` floats.
std::string readProbe(unsigned lanes, unsigned streams);

/// Each repeat overwrites all of `%data`, in vectors of `lanes` floats.
std::string writeProbe(unsigned lanes);

/// Each repeat starts and joins `threads` threads, as generated code does.
/// `%data` must hold `kFloatsPerThread` floats for each.
std::string forkJoinProbe(unsigned threads);

/// Allocates `kFreshProbeBytes`, touches each page, and returns them, not a
/// sum.
std::string freshMemoryProbe();
constexpr int64_t kFreshProbeBytes = 64 << 20;

/// Two cache lines, so that threads share none.
constexpr unsigned kFloatsPerThread = 32;

} // namespace ridge::calibrate

#endif // RIDGE_TOOLS_CALIBRATE_PROBES_H
