// Cuts a kernel's loops where its guards change, so that most code needs none.
//
// This is index-set splitting. A window of 3 over 64 padded elements has the
// guard 0 <= i + k - 1 < 64. With register tiles of 8, the loop i is cut into
// [0, 8), [8, 56) and [56, 64). In the long middle piece the guard always holds
// and is left out. A *seam* is a piece in which some guard still changes, and
// there loads are masked. Loops inside a seam are not cut again, which keeps
// the code of a padded image to five copies and not nine.

#include "Seams.h"

#include <set>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Each piece is a copy of all the code inside the loop.
static constexpr size_t kMaxCuts = 66;

Seams::Seams(const Kernel &kernel, ArrayRef<Loop> loops) : loops(loops) {
  for (const Node &node : kernel.nodes)
    if (node.kind == Node::Inside)
      guards.push_back(kernel.guards[node.ref]);
}

SmallVector<std::pair<int64_t, int64_t>> Seams::cut(const Frame &outer,
                                                    unsigned loop) const {
  int64_t extent = loops[loop].extent, size = outer.schedule->registers[loop];
  int64_t whole = extent / size * size;
  std::set<int64_t> cuts = {0, whole, extent};
  SmallVector<Interval> others = getIterations(loops);
  others[loop] = {};
  for (auto [index, limit] : guards) {
    // The few steps of a window are not worth a piece each.
    if (outer.isAtSeam || !index.coefficients[loop] || cuts.size() > kMaxCuts ||
        (loops[loop].isReduction && index.getLoops() != bit(loop)))
      continue;
    // The guard holds for sure from `first` to `last`.
    auto [least, most] = getValues(index, others);
    int64_t factor = index.coefficients[loop];
    int64_t low = -least, high = limit - 1 - most;
    if (factor < 0)
      std::swap(low, high);
    int64_t first = llvm::divideCeilSigned(low, factor),
            last = llvm::divideFloorSigned(high, factor);
    for (int64_t edge : {first, last + 1})
      if (first <= last && edge > 0 && edge < whole)
        cuts.insert(
            {edge / size * size, llvm::divideCeilSigned(edge, size) * size});
  }
  SmallVector<std::pair<int64_t, int64_t>> pieces;
  for (auto [begin, end] : llvm::zip(cuts, llvm::drop_begin(cuts)))
    pieces.emplace_back(begin, end);
  return pieces;
}

bool Seams::areSettled(unsigned loop, Interval iterations) const {
  SmallVector<Interval> all = getIterations(loops);
  all[loop] = iterations;
  return llvm::all_of(guards, [&](const Guard &guard) {
    return !guard.index.coefficients[loop] || guard.decide(all).has_value();
  });
}
