// Counts the features of the matrix kernels that Ridge emits itself.

#include "KernelFeatures.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using F = Feature;

namespace {

class ProductCounter {
public:
  ProductCounter(const SparseNest &nest, const MatrixProduct &product,
                 const SparseMachine &machine,
                 std::vector<KernelFeatures> &kernels)
      : nest(nest), product(product), machine(machine), kernels(kernels),
        sparse(nest.operands[product.sparseOperand]),
        sparsity(*sparse.sparsity),
        layout(sparse.format.asRows().value_or(RowLayout{product.rowDim})),
        rows(sparse.shape[product.rowDim]),
        depth(sparse.shape[1 - product.rowDim]),
        columns(countColumns(nest, product)),
        denseBytes(nest.operands[product.denseOperand].elementBytes),
        outputBytes(nest.output().elementBytes),
        lanes(std::max(1u, machine.vectorBytes / nest.output().elementBytes)) {}

  void countBlocks();
  void countSlices();
  void countWindows();
  void countTiles();

private:
  /// The features of the parts of a kernel, which `add` assigns to levels.
  struct Parts {
    Features rowLevel, columnLevel, values, dense, output;
  };

  void countSlices(int64_t panel);
  void countTiles(SparseKernel kernel);
  Parts walkRows(int64_t panel) const;
  void add(const SparseKernel &kernel, Parts parts, double walks = 1);

  double nonzeroBlocks(int64_t blockRows, int64_t blockColumns) const {
    return sparsity.nonzeroBlocks(product.rowDim
                                      ? Grain{blockColumns, blockRows}
                                      : Grain{blockRows, blockColumns});
  }
  double blocks() const {
    return nonzeroBlocks(layout.blockRows, layout.blockColumns);
  }
  /// The pieces of rows that the row level lists.
  double segments(int64_t panel) const {
    if (layout.compressedRows)
      return nonzeroBlocks(layout.blockRows, panel ? panel : depth);
    return rows / layout.blockRows *
           (panel ? std::ceil(1.0 * depth / panel) : 1);
  }
  llvm::SmallVector<int64_t, 3> listPanels(int64_t rowBytes) const;

  const SparseNest &nest;
  const MatrixProduct &product;
  const SparseMachine &machine;
  std::vector<KernelFeatures> &kernels;
  const NestOperand &sparse;
  const Sparsity &sparsity;
  RowLayout layout;
  double rows;
  int64_t depth, columns;
  double denseBytes, outputBytes;
  unsigned lanes;
};

} // namespace

/// No panels, and panels whose rows of `rowBytes` leave room in a cache for the
/// streams of the matrix and the output.
llvm::SmallVector<int64_t, 3>
ProductCounter::listPanels(int64_t rowBytes) const {
  llvm::SmallVector<int64_t, 3> panels = {0};
  for (const Cache &cache : machine.target.caches) {
    int64_t most = cache.capacityBytes * 3 / 4 / rowBytes;
    if (!sparse.isConstant || most < layout.blockColumns || most >= depth)
      continue;
    int64_t panel =
        llvm::alignTo(llvm::divideCeil(depth, llvm::divideCeil(depth, most)),
                      layout.blockColumns);
    // With fewer blocks than pieces of rows, panels are all overhead.
    if (blocks() >= sparsity.nonemptyRows(product.rowDim) / layout.blockRows *
                        std::ceil(1.0 * depth / panel))
      panels.push_back(panel);
  }
  return panels;
}

/// One walk over the levels of a matrix that is stored as rows of blocks.
ProductCounter::Parts ProductCounter::walkRows(int64_t panel) const {
  const Format &format = sparse.format;
  double pieces = segments(panel), entries = blocks();
  double irregularity = sparsity.rowLengths(product.rowDim).irregularity;
  if (panel || !layout.compressedRows)
    irregularity +=
        panel ? 1 : 1 - sparsity.nonemptyRows(product.rowDim) / rows;
  double values = entries * layout.blockElements();
  Parts parts;
  parts.rowLevel = {{F::Entries, pieces}, {F::SequentialReads, pieces}};
  // A listed row also loads its coordinate, and computes its place from it.
  if (layout.compressedRows) {
    parts.rowLevel[F::SequentialReads] *= 3;
    parts.rowLevel[F::CoordinateBytes] = pieces * format.coordinateBytes();
  }
  parts.columnLevel = {
      {F::Positions, pieces},
      {F::Entries, entries},
      {F::SequentialReads, entries},
      {F::Mispredictions,
       mispredictedExits(std::min(pieces, 2 * entries), irregularity)},
      {F::PositionBytes, pieces * format.positionBytes()},
      {F::CoordinateBytes, entries * format.coordinateBytes()}};
  parts.values = {{F::Entries, values},
                  {F::ValueBytes, values * sparse.elementBytes}};
  return parts;
}

/// Adds a kernel that walks the sparse operand `walks` times.
void ProductCounter::add(const SparseKernel &kernel, Parts parts,
                         double walks) {
  double tileColumns = kernel.columns ? kernel.columns : 1;
  double allOutputBytes = rows * columns * outputBytes;
  double touched =
      kernel.pack ? depth : sparsity.nonemptyRows(1 - product.rowDim);
  parts.dense[F::ValueBytes] += touched * columns * denseBytes / walks;
  // The output is cleared or copied first, unless each row is written once.
  bool prefills = !nest.startsFromZero || layout.compressedRows || kernel.panel;
  parts.output[F::SequentialWrites] +=
      prefills * machine.slots(allOutputBytes) / walks;
  parts.output[F::ValueBytes] +=
      (nest.startsFromZero ? 1 : 2) * allOutputBytes / walks;

  KernelFeatures &features = kernels.emplace_back();
  features.kernel = kernel;
  const auto &levels = sparse.format.levels;
  unsigned operand = product.sparseOperand, last = levels.size();
  unsigned output = nest.operands.size() - 1;
  features.terms = {{operand, 0, levels[0].kind, parts.rowLevel},
                    {operand, 1, LevelKind::Compressed, parts.columnLevel},
                    {operand, last, LevelKind::Element, parts.values},
                    {product.denseOperand, 0, LevelKind::Operand, parts.dense},
                    {output, 0, LevelKind::Operand, parts.output}};
  for (LevelTerm &term : features.terms) {
    features.footprintBytes += term.operand == operand
                                   ? term.features.storedBytes()
                                   : term.features.storedBytes() * walks;
    term.features = term.features * walks;
  }
  ScatteredReads reads{sparsity, product.rowDim, 1 - product.rowDim,
                       tileColumns * denseBytes, kernel.panel};
  double fetches = fetchSeconds(reads, machine.target);
  // The rows of a block or a window share what they fetch.
  double sharing = kernel.kind == KernelKind::Windows ? kernel.lanes : 1;
  if (layout.blockRows > 1)
    sharing = std::max(1.0, sparsity.nonzeros() / std::max(blocks(), 1.0) /
                                layout.blockColumns);
  if (kernel.kind == KernelKind::Blocks)
    sharing = std::max(1.0, sparsity.nonzeros() / std::max(blocks(), 1.0));
  features.fetchSeconds = {{product.denseOperand, walks * fetches / sharing}};
  if (kernel.panel) {
    // Each panel walks the output again.
    double again = segments(kernel.panel) * layout.blockRows * columns;
    features.terms.back().features[F::ValueBytes] += again * outputBytes;
  }
  features.indivisibleShare = longestRowShare(sparsity, product.rowDim);
}

void ProductCounter::countBlocks() {
  Parts parts = walkRows(0);
  double entries = blocks(), pieces = segments(0);
  int64_t elements = layout.blockElements();
  // A size that is no power of two is loaded in pieces and put together.
  auto loads = [&](int64_t count, double bytes) {
    return machine.slots(count * bytes) + llvm::popcount<uint64_t>(count) - 1;
  };
  parts.dense[F::ScatteredReads] =
      entries * loads(layout.blockColumns, denseBytes);
  int64_t pieceRows = layout.rowsInVector(lanes);
  for (int64_t row = 0; row < layout.blockRows; row += pieceRows) {
    int64_t count =
        std::min(pieceRows, layout.blockRows - row) * layout.blockColumns;
    parts.values[F::SequentialReads] += entries * loads(count, outputBytes);
    // The lanes of each row are summed with shuffles at its end.
    parts.output[F::SequentialWrites] +=
        pieces * (1 + 2 * llvm::Log2_64_Ceil(layout.blockColumns));
  }
  // Only a load of a power of two can repeat itself without a shuffle.
  if (pieceRows > 1 && !llvm::isPowerOf2_64(layout.blockColumns))
    parts.dense[F::SequentialReads] =
        entries * machine.slots(pieceRows * layout.blockColumns * outputBytes);
  parts.output[F::ChainedAdds] =
      elements < lanes && elements > 1
          ? chainedAdds(entries / 2, entries / std::max(pieces, 1.0)) / 2
          : 0;
  add({KernelKind::Blocks, 1, lanes}, parts);
}

void ProductCounter::countSlices(int64_t panel) {
  // Enough rows at a time to hide the latency of their sums.
  constexpr unsigned kSliceLanes = 8;
  Parts parts = walkRows(panel);
  double pieces = segments(panel), entries = blocks();
  // Sorted rows share loop bounds, and their exits are predictable.
  parts.columnLevel[F::Positions] /= kSliceLanes;
  parts.columnLevel[F::PositionBytes] /= kSliceLanes;
  parts.columnLevel[F::Mispredictions] = 0;
  parts.rowLevel[F::SequentialReads] = pieces;
  if (panel)
    parts.columnLevel[F::CoordinateBytes] =
        entries * narrowestBits(panel - 1) / 8;
  parts.rowLevel[F::CoordinateBytes] = pieces * narrowestBits(rows - 1) / 8;
  parts.values[F::SequentialReads] =
      entries / kSliceLanes * machine.slots(kSliceLanes * outputBytes);
  parts.dense[F::ScatteredReads] = entries;
  parts.output[F::ScatteredWrites] = pieces;
  add({KernelKind::Slices, 1, kSliceLanes, 0, panel}, parts);
}

void ProductCounter::countSlices() {
  for (int64_t panel : listPanels(denseBytes))
    countSlices(panel);
}

void ProductCounter::countWindows() {
  // Vectors of fewer lanes have no permute that beats loading each lane.
  constexpr unsigned kMinLanes = 8;
  if (lanes < kMinLanes || depth < lanes || rows < lanes)
    return;
  std::optional<double> steps = sparsity.windowSteps(product.rowDim, lanes);
  if (!steps)
    return;
  double groups = std::ceil(rows / lanes), slots = *steps * lanes;
  double vectorSlots = machine.slots(lanes * outputBytes);
  Parts parts;
  parts.rowLevel = {{F::Entries, groups}, {F::SequentialReads, groups}};
  parts.columnLevel = {
      {F::Positions, groups},
      {F::Entries, slots},
      {F::SequentialReads, *steps * (1 + vectorSlots)},
      {F::Mispredictions, mispredictedExits(groups, 1)},
      {F::PositionBytes, groups * sparse.format.positionBytes()},
      {F::CoordinateBytes, slots + *steps * narrowestBits(depth) / 8}};
  parts.values = {{F::Entries, slots},
                  {F::SequentialReads, *steps * vectorSlots},
                  {F::ValueBytes, slots * sparse.elementBytes}};
  parts.dense[F::ScatteredReads] = *steps * vectorSlots;
  parts.output[F::SequentialWrites] = groups * vectorSlots;
  add({KernelKind::Windows, 1, lanes}, parts);
}

void ProductCounter::countTiles(SparseKernel kernel) {
  Parts parts = walkRows(kernel.panel);
  double walks = std::ceil(1.0 * columns / kernel.columns);
  double width = columns / walks;
  double entries = blocks(), pieces = segments(kernel.panel);
  double slots = machine.slots(width * outputBytes);
  // Each value is broadcast. The loads of a block's first row hide its FMAs.
  parts.values[F::SequentialReads] =
      entries * (layout.blockElements() +
                 (layout.blockRows - 1) * layout.blockColumns * slots);
  // With no caches to go by, rows come from one that is half as fast as the
  // core.
  parts.dense[F::SequentialReads] = entries * layout.blockColumns * slots *
                                    (machine.target.hasOnlyRates() ? 2 : 1);
  parts.output[F::SequentialWrites] = pieces * layout.blockRows * slots;
  if (kernel.panel || !nest.startsFromZero)
    parts.output[F::SequentialReads] = parts.output[F::SequentialWrites];
  // A transpose shuffles each vector once for each halving of its lanes.
  double shuffles = llvm::Log2_32_Ceil(lanes) / 2.0;
  if (kernel.pack)
    parts.dense[product.denseIsTransposed ? F::ScatteredWrites
                                          : F::SequentialWrites] =
        depth * slots * (product.denseIsTransposed ? shuffles : 1);
  if (product.outputIsTransposed)
    parts.output[F::ScatteredWrites] = rows * slots * shuffles;
  add(kernel, parts, walks);
}

void ProductCounter::countTiles() {
  // Wider tiles share no more coordinates to speak of, and shorten the panels.
  constexpr int64_t kMaxTileBytes = 256;
  // A copy costs as much as four uses; unaligned rows slow each by a quarter.
  constexpr double kUsesToRepayPacking = 16;
  // One register holds a value, and a row of the dense operand needs a set.
  int64_t vectors = (machine.vectorRegisters - 1) / (layout.blockRows + 1);
  if (layout.blockRows == 1)
    vectors = machine.vectorRegisters - 2;
  if (vectors == 0)
    return;
  int64_t widest = std::max<int64_t>(
      lanes, std::min<int64_t>(vectors * lanes, kMaxTileBytes / outputBytes));
  SparseKernel kernel{KernelKind::Tiles, 1, lanes};
  kernel.columns = std::min<int64_t>(
      columns,
      llvm::alignTo(
          llvm::divideCeil(columns, llvm::divideCeil(columns, widest)), lanes));

  // Past the last cache of a core's own, loads wait long enough to prefetch.
  double nearBytes = 0;
  for (const Cache &cache : machine.target.caches)
    if (&cache != &machine.target.caches.back() || nearBytes == 0)
      nearBytes = cache.capacityBytes;
  int64_t rowBytes = kernel.columns * denseBytes;
  double uses = blocks() * layout.blockColumns / depth;
  for (int64_t panel : listPanels(rowBytes)) {
    bool isNear = (panel ? panel : depth) * rowBytes <= nearBytes;
    if (panel && layout.compressedRows)
      continue;
    kernel.panel = panel;
    kernel.pack =
        product.denseIsTransposed || (isNear && uses >= kUsesToRepayPacking);
    kernel.prefetch = !isNear && nearBytes > 0;
    countTiles(kernel);
  }
}

void ridge::countDirectKernels(const SparseNest &nest,
                               const SparseMachine &machine,
                               std::vector<KernelFeatures> &kernels) {
  auto count = [&](KernelKind kind, void (ProductCounter::*method)()) {
    if (std::optional<MatrixProduct> product = matchDirectKernel(nest, kind))
      (ProductCounter(nest, *product, machine, kernels).*method)();
  };
  count(KernelKind::Blocks, &ProductCounter::countBlocks);
  count(KernelKind::Slices, &ProductCounter::countSlices);
  count(KernelKind::Windows, &ProductCounter::countWindows);
  count(KernelKind::Tiles, &ProductCounter::countTiles);
}
