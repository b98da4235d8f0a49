// Winograd's convolution, as the model sees it.
//
// A convolution is a product of polynomials, so it can be done by evaluating
// both at a few points, multiplying those values, and interpolating. F(4,3)
// gets 4 outputs of 3 taps from 6 products in place of 12. Along two axes, a
// tile of 4x4 outputs takes 36 products in place of 144.
//
// The sum over the channels happens before the interpolation, so the transforms
// are paid once for each input and output, and not for each pair of channels.
// What is left is a matmul for each point:
//
//   M[point][tile][f] += V[point][tile][c] * U[point][c][f]
//
// That is the restated nest. One output loop counts the tiles, one tap loop the
// points, and the other loops of the windows and rows have one iteration. V and
// M exist for one cache tile at a time. U is made at compile time, and is up to
// 4 times as large as the weights, so a layer with few pixels turns
// memory-bound. The search weighs that against the products that are saved.

#include "ridge/Model/Tiling/Winograd.h"

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Tiling/Candidates.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace ridge;
using namespace ridge::tiling;

std::array<double, 3> WinogradAxis::getTapFactors(int64_t point) const {
  if (point + 1 == getPoints())
    return {0, 0, 1};
  llvm::SmallVector<double> places = {0, 1, -1};
  if (outputs == 4)
    places = {0, kWinogradNear, -kWinogradNear, kWinogradFar, -kWinogradFar};
  // The denominators of Lagrange's interpolation are folded into the weights.
  double place = places[point], denominator = 1;
  for (double other : places)
    denominator *= other == place ? 1 : place - other;
  return {1 / denominator, place / denominator, place * place / denominator};
}

/// The outputs of a tile along each axis.
static llvm::SmallVector<int64_t, 2> getTile(Algorithm algorithm) {
  assert(isWinograd(algorithm) && "no other algorithm has such tiles");
  if (algorithm == Algorithm::Winograd4)
    return {4};
  return {algorithm == Algorithm::Winograd2x2 ? 2 : 4,
          algorithm == Algorithm::Winograd4x4 ? 4 : 2};
}

/// The last one or two windows of 3 neighbouring taps and a stride of 1.
static llvm::SmallVector<WinogradAxis, 2> findAxes(const LoopNest &nest) {
  llvm::SmallVector<WinogradAxis, 2> axes;
  const Access &weights = nest.accesses[nest.factors->weights];
  for (const Factors::Window &window : nest.factors->windows)
    if (window.stride == 1 && window.dilation == 1 &&
        nest.loops[window.tapLoop].extent == 3 &&
        !weights.strides[window.outputLoop])
      axes.push_back({window.outputLoop, window.tapLoop, 0});
  return llvm::SmallVector<WinogradAxis, 2>(llvm::ArrayRef(axes).take_back(2));
}

WinogradShape::WinogradShape(const LoopNest &written, Algorithm algorithm)
    : ProductLoops(written), axes(findAxes(written)) {
  for (auto [axis, outputs] : llvm::zip_equal(axes, getTile(algorithm)))
    axis.outputs = outputs;
}

int64_t WinogradShape::countPoints() const {
  return llvm::product_of(
      llvm::map_range(axes, std::mem_fn(&WinogradAxis::getPoints)));
}

int64_t WinogradShape::countOutputs() const {
  return llvm::product_of(
      llvm::map_range(axes, std::mem_fn(&WinogradAxis::outputs)), int64_t(1));
}

int64_t WinogradShape::getOutputs(int loop) const {
  for (const WinogradAxis &axis : axes)
    if (axis.outputLoop == loop)
      return axis.outputs;
  return 1;
}

template <Algorithm Kind>
static bool canRun(const LoopNest &nest) {
  if (!nest.factors || nest.factors->kind != Factors::Floats ||
      !nest.factors->allowsWinograd || findCodedAccess(nest) >= 0 ||
      !nest.accesses[nest.factors->weights].isConstant)
    return false;
  ProductLoops loops(nest);
  return llvm::has_single_bit(loops.columns) && loops.depth >= 0 &&
         findAxes(nest).size() == getTile(Kind).size();
}

/// The loops of the restated nest.
static llvm::SmallVector<Loop> restateLoops(const LoopNest &written,
                                            const WinogradShape &shape) {
  llvm::SmallVector<Loop> loops = written.loops;
  Loop tiles;
  for (auto [d, loop] : llvm::enumerate(loops)) {
    if (!has(shape.rows, d))
      continue;
    tiles.extent *= llvm::divideCeil(loop.extent, shape.getOutputs(d));
    tiles.isDynamic |= loop.isDynamic;
    loop = {};
  }
  for (const WinogradAxis &axis : shape.axes)
    loops[axis.tapLoop] = {};
  loops[shape.getTileLoop()] = tiles;
  loops[shape.getPointLoop()].extent = shape.countPoints();
  return loops;
}

namespace {
/// Of the transforms of one tile of one channel.
struct TransformWork {
  double instructions = 0, flops = 0;
};
} // namespace

/// Each axis is transformed in turn, for all that is left along the other.
static TransformWork countTransform(const WinogradShape &shape, bool isInput) {
  static constexpr TransformWork kInputs[] = {{4, 4}, {12, 24}},
                                 kOutputs[] = {{4, 4}, {12, 16}};
  TransformWork total;
  double values = shape.countPoints();
  for (const WinogradAxis &axis : shape.axes) {
    double lines = values / axis.getPoints();
    TransformWork line = (isInput ? kInputs : kOutputs)[axis.outputs == 4];
    total.instructions += lines * line.instructions;
    total.flops += lines * line.flops;
    values = isInput ? values : lines * axis.outputs;
  }
  return total;
}

/// Those of the products, and of both transforms.
template <Algorithm Kind>
static double countFlops(const LoopNest &written) {
  WinogradShape shape(written, Kind);
  LoopNest nest;
  nest.loops = restateLoops(written, shape);
  LoopMask perTile = ~bit(shape.getPointLoop());
  return 2 * nest.countIterations(~0U) +
         nest.countIterations(perTile & ~shape.columns) *
             countTransform(shape, /*isInput=*/true).flops +
         nest.countIterations(perTile & ~nest.getReductionLoops()) *
             countTransform(shape, /*isInput=*/false).flops;
}

/// Of moving one vector of `access` whose lanes run along `loop`. If those lie
/// apart, `together` neighbours of each lane move at once.
static Slots getMoveSlots(const Access &access, int loop, double together,
                          const Machine &machine) {
  bool isStore = access.role == Access::Role::Output;
  if (access.hasUnitStride(loop) || !access.strides[loop])
    return {0, isStore ? machine.vectorStoreSlots : machine.vectorLoadSlots};
  double lanes = machine.getLanes(32), pieces = lanes / together;
  double conflicts = machine.getConflictSlots(
      lanes / machine.countSets(access.strides[loop] * access.elementBytes),
      isStore);
  return {pieces + together,
          pieces * (conflicts + (isStore ? machine.scalarStoreSlots
                                         : machine.scalarLoadSlots))};
}

/// The slots for each transformed value, if a tile has these `others` too.
static double getTransformSlots(const WinogradShape &shape, bool isInput,
                                Slots others, const Machine &machine) {
  double points = shape.countPoints();
  double spilled = std::max(0.0, points - machine.vectorRegisters / 2.0);
  double trip = machine.vectorLoadSlots + machine.vectorStoreSlots;
  // Each value is stored in the scratch, and loaded again.
  return Slots::issue(countTransform(shape, isInput).instructions +
                          others.arithmetic,
                      (points + spilled) * trip + others.memory)
             .elapsed /
         points / machine.getLanes(32);
}

/// Makes `access` row-major in `some` loops, with `inner` contiguous. Of the
/// points of a tile, it has as many elements as the tile has outputs.
static void layOutByTile(Access &access, const LoopNest &nest, LoopMask some,
                         const WinogradShape &shape, int inner) {
  auto order = llvm::to_vector(llvm::seq<int>(nest.loops.size()));
  llvm::stable_sort(order, [&](int x, int y) {
    auto rank = [&](int d) {
      return std::tuple(d != inner, d != shape.getPointLoop(),
                        !nest.loops[d].isReduction);
    };
    return rank(x) < rank(y);
  });
  int64_t stride = 1;
  for (int d : order) {
    bool varies = has(some, d) && !nest.loops[d].isUnit();
    access.strides[d] = varies ? stride : 0;
    stride *= varies ? nest.loops[d].extent : 1;
  }
  access.dynamicStrides = 0;
  access.isAligned = true;
  if (access.isConstant || !has(some, shape.getPointLoop()))
    return;
  access.shares.assign(nest.loops.size(), 1);
  access.shares[shape.getPointLoop()] =
      double(shape.countOutputs()) / shape.countPoints();
}

template <Algorithm Kind>
static LoopNest restateInTiles(LoopNest written, const Machine &machine) {
  WinogradShape shape(written, Kind);
  LoopNest nest = written;
  nest.loops = restateLoops(written, shape);
  LoopMask all = bit(nest.loops.size()) - 1,
           parallel = all & ~nest.getReductionLoops();
  double points = shape.countPoints(), outputs = shape.countOutputs();

  Access &activations = nest.accesses[nest.factors->activations];
  activations.packSlots = getTransformSlots(
      shape, /*isInput=*/true,
      getMoveSlots(activations, shape.depth, 1, machine) * points, machine);
  activations.isConstant = false;
  activations.widenedBytes = sizeof(float);
  layOutByTile(activations, nest, all & ~shape.columns, shape, shape.depth);

  Access &weights = nest.accesses[nest.factors->weights];
  double before = weights.getSpanBytes(written.loops);
  weights.elementBytes = weights.widenedBytes = sizeof(float);
  layOutByTile(weights, nest, all & ~shape.rows, shape, shape.channels);
  weights.reuseDistanceBytes += weights.getSpanBytes(nest.loops) - before;

  // The epilogue runs with the transform of the sums, in which each output
  // passes through the stack.
  Slots epilogue = {0, machine.vectorLoadSlots + machine.vectorStoreSlots};
  for (const Work &work : nest.work)
    epilogue.arithmetic += work.isInReduction ? 0 : work.slots;
  for (Access &access : llvm::drop_begin(nest.accesses, 2)) {
    epilogue = epilogue + getMoveSlots(access, shape.channels,
                                       shape.axes.back().outputs, machine);
    bool isWhole = access.getLoops() & shape.rows;
    access.isConstant = false;
    access.storage = {};
    access.shares.clear();
    layOutByTile(access, nest, isWhole ? parallel : access.getLoops(), shape,
                 shape.channels);
    access.packSlots = isWhole ? machine.vectorLoadSlots / points : 0;
    access.widenedBytes = 0;
  }
  nest.accesses.back().widenedBytes = sizeof(float);
  nest.accesses.back().packSlots =
      getTransformSlots(shape, /*isInput=*/false, epilogue * outputs, machine);

  nest.work = {{all, 1, /*isInReduction=*/true}};
  nest.factors->windows.clear();
  nest.wholeLoops = bit(shape.getPointLoop());
  nest.clashes = {nest.wholeLoops};
  nest.canSplitReduction = false;
  return nest;
}

static const char *findObstacle(const Schedule &schedule, const LoopNest &nest,
                                const Machine &machine) {
  const Access &activations = nest.accesses[nest.factors->activations],
               &weights = nest.accesses[nest.factors->weights];
  int v = schedule.vectorLoop;
  if (v < 0 || !weights.strides[v] || activations.strides[v] ||
      schedule.getLanes(nest, machine) != machine.getLanes(32))
    return "the weights' channels must fill whole vectors of the register tile";
  if (bit(schedule.order.front()) != nest.wholeLoops)
    return "'order' must start with the first loop over taps, which counts the "
           "points of a tile";
  return schedule.packed.size() == 2 && schedule.isPacked(0) &&
                 schedule.isPacked(1)
             ? nullptr
             : "'pack' must list both factors";
}

static std::vector<Schedule> getWinogradCandidates(const LoopNest &nest,
                                                   const Machine &machine) {
  ProductLoops loops(nest);
  std::vector<Schedule> candidates;
  for (Schedule &shape : getCandidatesAlong(loops.channels, nest, machine)) {
    // The transformed inputs of some tiles serve every panel of the weights.
    auto rank = [&](int64_t d) {
      return std::tuple(!has(nest.wholeLoops, d), nest.loops[d].isReduction,
                        d == loops.channels, has(loops.rows, d),
                        d == loops.depth, d);
    };
    llvm::sort(shape.order,
               [&](int64_t x, int64_t y) { return rank(x) < rank(y); });
    shape.packed = {0, 1};
    if (getPanelLoop(nest.accesses[nest.factors->weights], nest, shape) >= 0 &&
        llvm::none_of(candidates, [&](const Schedule &known) {
          return known.registers == shape.registers;
        }))
      candidates.push_back(std::move(shape));
  }
  return candidates;
}

template <Algorithm Kind>
static constexpr AlgorithmModel makeRow(llvm::StringLiteral name) {
  return {Kind,
          name,
          canRun<Kind>,
          restateInTiles<Kind>,
          findObstacle,
          getWinogradCandidates,
          /*needsWindows=*/true,
          /*savesArithmetic=*/true,
          /*isLenient=*/true,
          countFlops<Kind>};
}

constexpr AlgorithmModel tiling::kWinograd4 =
    makeRow<Algorithm::Winograd4>("winograd-4"),
                         tiling::kWinograd2x2 =
                             makeRow<Algorithm::Winograd2x2>("winograd-2x2"),
                         tiling::kWinograd4x2 =
                             makeRow<Algorithm::Winograd4x2>("winograd-4x2"),
                         tiling::kWinograd4x4 =
                             makeRow<Algorithm::Winograd4x4>("winograd-4x4");
