// States schedules in the terms of upstream's tiling.

#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Shares the size of each loop among the loops that were folded into it.
static SmallVector<int64_t> uncollapse(const PlannedKernel &planned,
                                       SmallVector<int64_t> sizes) {
  const LoopNest &nest = planned.stage ? planned.stage->nest : planned.nest;
  for (unsigned d = sizes.size(); d-- > 0;)
    if (has(planned.choice.schedule.collapsed, d)) {
      int inner = nest.getNextLoop(d);
      sizes[d] =
          sizes[inner]
              ? std::max<int64_t>(1, sizes[inner] / nest.loops[inner].extent)
              : 0;
    }
  for (auto [size, loop] : llvm::zip(sizes, planned.nest.loops))
    if (!loop.isDynamic && size >= loop.extent)
      size = 0;
  return sizes;
}

SmallVector<int64_t> tiling::getTileSizes(const PlannedKernel &planned,
                                          unsigned level) {
  const Schedule &schedule = planned.choice.schedule;
  return uncollapse(planned, level < schedule.tiles.size()
                                 ? schedule.tiles[level]
                                 : schedule.registers);
}

/// Upstream's tiling miscompiles a subscript that has an offset or runs
/// backwards.
static bool defeatsUpstream(linalg::LinalgOp op, const Kernel &kernel) {
  for (AffineMap map : op.getIndexingMapsArray())
    for (const LinearIndex &index : apply(map, getIdentity(kernel.loops)))
      if (index.offset || *llvm::min_element(index.coefficients) < 0)
        return true;
  return false;
}

static void printKernel(const PlannedKernel &planned, std::string handle,
                        raw_ostream &os) {
  const Schedule &schedule = planned.choice.schedule;
  auto tile = [&](const Twine &op, int64_t loops) {
    std::string tiled = StringRef(handle).split('#').first.str() + "_" +
                        StringRef(handle).split('#').second.str();
    os << llvm::formatv(
        "    {0}:{1} = transform.structured.{2}\n      : (!op) -> (!op", tiled,
        loops + 1, op.str());
    for (; loops > 0; --loops)
      os << ", !op";
    os << ")\n";
    handle = tiled + "#0";
  };
  if (schedule.getThreadCount() > 1) {
    auto counts = llvm::map_to_vector(
        schedule.threads, [](int64_t count) { return count > 1 ? count : 0; });
    tile(llvm::formatv("tile_using_forall {0} num_threads {1}", handle,
                       llvm::interleaved_array(counts)),
         1);
  }
  for (unsigned level = 0; level <= schedule.tiles.size(); ++level) {
    SmallVector<int64_t> sizes = getTileSizes(planned, level);
    if (int64_t loops = sizes.size() - llvm::count(sizes, 0))
      tile(llvm::formatv("tile_using_for {0} tile_sizes {1} interchange = {2}",
                         handle, llvm::interleaved_array(sizes),
                         llvm::interleaved_array(schedule.order)),
           loops);
  }
}

void tiling::printTransformScript(ArrayRef<KernelPlan> plans, raw_ostream &os) {
  os << "!op = !transform.any_op\n"
        "module attributes {transform.with_named_sequence} {\n"
        "  transform.named_sequence @__transform_main(%root: !op "
        "{transform.readonly}) {\n";
  for (auto [number, plan] : llvm::enumerate(plans)) {
    if (plan.kernels.empty())
      continue;
    // The ops are told apart by their places in the function.
    auto function = plan.kernels.front()
                        .kernel.root->getParentOfType<FunctionOpInterface>();
    DenseMap<Operation *, size_t> places;
    function.walk(
        [&](linalg::LinalgOp op) { places.try_emplace(op, places.size()); });
    if (places.empty())
      continue;
    os << llvm::formatv(
        "    %function{0} = transform.structured.match attributes {{sym_name = "
        "{1}} in %root : (!op) -> !op\n"
        "    %all{0} = transform.structured.match interface{{LinalgOp} in "
        "%function{0} : (!op) -> !op\n"
        "    %f{0}:{2} = transform.split_handle %all{0} : (!op) -> ({3})\n",
        number, Attribute(function.getNameAttr()), places.size(),
        llvm::interleaved(SmallVector<StringRef>(places.size(), "!op")));
    for (const PlannedKernel &planned : plan.kernels)
      if (auto root = dyn_cast<linalg::LinalgOp>(planned.kernel.root);
          root && !planned.kernel.sparse &&
          !defeatsUpstream(root, planned.kernel))
        printKernel(planned, llvm::formatv("%f{0}#{1}", number, places[root]),
                    os);
  }
  os << "    transform.yield\n  }\n}\n";
}
