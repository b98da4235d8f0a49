// Lists the matrix kernels that Ridge emits itself, and counts their features.
//
// The counts follow the loops in lib/CodeGen/Sparse, in loads and stores of one
// vector. Take `tiles` on CSR with 1,000 rows and 10,000 nonzeros, times 128
// columns, in tiles of 64 columns and 8 lanes. It walks the matrix twice. In a
// walk, each nonzero reads a coordinate, a value and 8 vectors of the dense
// operand, and each row writes 8 vectors.
//
// Any kernel that is legal can be counted, not only those that are listed, so
// an edited `ridge.sparse` is priced as it is written.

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
                 const SparseMachine &machine)
      : nest(nest), product(product), machine(machine),
        sparse(nest.operands[product.sparseOperand]),
        sparsity(*sparse.sparsity),
        layout(sparse.format.asRows().value_or(RowLayout{product.rowDim})),
        rows(sparse.shape[product.rowDim]),
        depth(sparse.shape[1 - product.rowDim]),
        columns(countColumns(nest, product)),
        denseBytes(nest.operands[product.denseOperand].elementBytes),
        outputBytes(nest.output().elementBytes) {}

  void list(KernelKind kind, std::vector<SparseKernel> &kernels) const;
  KernelFeatures count(const SparseKernel &kernel) const;

private:
  /// The features of the parts of a kernel, in one walk over the matrix.
  struct Parts {
    Features rowLevel, columnLevel, values, dense, output;
  };

  void listTiles(SparseKernel kernel, std::vector<SparseKernel> &kernels) const;
  Parts walkRows(int64_t panel) const;
  Parts countBlocks(int64_t lanes) const;
  Parts countSlices(double lanes, int64_t panel) const;
  Parts countWindows(unsigned lanes) const;
  Parts countTiles(const SparseKernel &kernel, double width) const;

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
  /// The threads that each read, and pack, a tile of the dense operand.
  static double countReaders(const SparseKernel &tiles) {
    return tiles.byColumns ? 1 : tiles.threads;
  }
  double getBusiestShare(const SparseKernel &tiles) const;

  const SparseNest &nest;
  const MatrixProduct &product;
  const SparseMachine &machine;
  const NestOperand &sparse;
  const Sparsity &sparsity;
  RowLayout layout;
  double rows;
  int64_t depth, columns;
  double denseBytes, outputBytes;
};

} // namespace

/// No panels, and panels whose rows of `rowBytes` leave room in a cache for the
/// streams of the matrix and the output.
llvm::SmallVector<int64_t, 3>
ProductCounter::listPanels(int64_t rowBytes) const {
  llvm::SmallVector<int64_t, 3> panels = {0};
  for (const Cache &cache : machine.target.caches) {
    int64_t most = cache.capacityBytes * Machine::kPanelCacheShare / rowBytes;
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

/// The largest share of the columns that a thread gets, if they share those.
double ProductCounter::getBusiestShare(const SparseKernel &tiles) const {
  int64_t count = llvm::divideCeil(columns, tiles.columns), most = 0;
  auto getStart = [&](int64_t thread) {
    return std::min(columns, thread * count / tiles.threads * tiles.columns);
  };
  for (int64_t thread = 0; thread < tiles.threads; ++thread)
    most = std::max(most, getStart(thread + 1) - getStart(thread));
  return columns ? double(most) / columns : 1;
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

KernelFeatures ProductCounter::count(const SparseKernel &kernel) const {
  bool isTiles = kernel.kind == KernelKind::Tiles;
  int64_t width = isTiles ? std::min(kernel.columns, columns) : 1;
  int64_t panel =
      isTiles || kernel.kind == KernelKind::Slices ? kernel.panel : 0;
  double walks = llvm::divideCeil(columns, width);
  Parts parts = isTiles ? countTiles(kernel, columns / walks)
                : kernel.kind == KernelKind::Blocks ? countBlocks(kernel.lanes)
                : kernel.kind == KernelKind::Slices
                    ? countSlices(kernel.lanes, panel)
                    : countWindows(kernel.lanes);

  double allOutputBytes = rows * columns * outputBytes;
  double touched =
      kernel.pack ? depth : sparsity.nonemptyRows(1 - product.rowDim);
  parts.dense[F::ValueBytes] += touched * columns * denseBytes / walks;
  // The output takes a pass of its own, unless each row is written just once.
  bool prefills = !nest.startsFromZero || layout.compressedRows || panel;
  parts.output[F::SequentialWrites] +=
      prefills * machine.slots(allOutputBytes) / walks;
  parts.output[F::ValueBytes] +=
      (nest.startsFromZero ? 1 : 2) * allOutputBytes / walks;

  KernelFeatures features{kernel};
  features.walks = walks;
  features.indivisibleShare = longestRowShare(sparsity, product.rowDim);
  if (isTiles && kernel.byColumns)
    features.indivisibleShare = getBusiestShare(kernel);
  if (isTiles && product.outputIsTransposed)
    features.forks = walks;
  const auto &levels = sparse.format.levels;
  unsigned operand = product.sparseOperand, last = levels.size();
  unsigned output = nest.operands.size() - 1;
  features.terms = {{operand, 0, levels[0].kind, parts.rowLevel},
                    {operand, 1, LevelKind::Compressed, parts.columnLevel},
                    {operand, last, LevelKind::Element, parts.values},
                    {product.denseOperand, 0, LevelKind::Operand, parts.dense},
                    {output, 0, LevelKind::Operand, parts.output}};
  for (LevelTerm &term : features.terms) {
    features.footprintBytes +=
        term.features.storedBytes() * (term.operand == operand ? 1 : walks);
    term.features = term.features * walks;
  }
  if (isTiles)
    features.terms[3].features[F::ValueBytes] *= countReaders(kernel);
  // Each panel walks the output again.
  if (panel)
    features.terms.back().features[F::ValueBytes] +=
        segments(panel) * layout.blockRows * columns * outputBytes;

  // The rows of a block or a window share the lines that they fetch.
  double sharing = kernel.kind == KernelKind::Windows
                       ? kernel.lanes
                       : sparsity.nonzeros() / std::max(blocks(), 1.0) /
                             (isTiles ? layout.blockColumns : 1);
  features.terms.push_back(countFetches(
      {sparsity, product.rowDim, 1 - product.rowDim, width * denseBytes, panel},
      walks / std::max(sharing, 1.0), product.denseOperand, *machine.hardware));
  return features;
}

ProductCounter::Parts ProductCounter::countBlocks(int64_t lanes) const {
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
  return parts;
}

ProductCounter::Parts ProductCounter::countSlices(double lanes,
                                                  int64_t panel) const {
  Parts parts = walkRows(panel);
  double pieces = segments(panel), entries = blocks();
  // Sorted rows share loop bounds, and their exits are predictable.
  parts.columnLevel[F::Positions] /= lanes;
  parts.columnLevel[F::PositionBytes] /= lanes;
  parts.columnLevel[F::Mispredictions] = 0;
  parts.rowLevel[F::SequentialReads] = pieces;
  if (panel)
    parts.columnLevel[F::CoordinateBytes] =
        entries * narrowestBits(panel - 1) / 8;
  parts.rowLevel[F::CoordinateBytes] = pieces * narrowestBits(rows - 1) / 8;
  parts.values[F::SequentialReads] =
      entries / lanes * machine.slots(lanes * outputBytes);
  parts.dense[F::ScatteredReads] = entries;
  parts.output[F::ScatteredWrites] = pieces;
  // With too few lanes, each step waits for the one before.
  if (lanes < Machine::kSliceLanes)
    parts.output[F::ChainedAdds] = entries / lanes;
  return parts;
}

ProductCounter::Parts ProductCounter::countWindows(unsigned lanes) const {
  // Steps are not counted where they are so many that few entries share one.
  double steps =
      sparsity.windowSteps(product.rowDim, lanes).value_or(sparsity.nonzeros());
  double groups = std::ceil(rows / lanes), slots = steps * lanes;
  double vectorSlots = machine.slots(lanes * outputBytes);
  Parts parts;
  parts.rowLevel = {{F::Entries, groups}, {F::SequentialReads, groups}};
  parts.columnLevel = {
      {F::Positions, groups},
      {F::Entries, slots},
      {F::SequentialReads, steps * (1 + vectorSlots)},
      {F::Mispredictions, mispredictedExits(groups, 1)},
      {F::PositionBytes, groups * sparse.format.positionBytes()},
      {F::CoordinateBytes, slots + steps * narrowestBits(depth) / 8}};
  parts.values = {{F::Entries, slots},
                  {F::SequentialReads, steps * vectorSlots},
                  {F::ValueBytes, slots * sparse.elementBytes}};
  // A window that is wider than a register is picked from lane by lane.
  parts.dense[F::ScatteredReads] = lanes * denseBytes > machine.vectorBytes
                                       ? Machine::kGatherLoads * slots
                                       : steps * vectorSlots;
  parts.output[F::SequentialWrites] = groups * vectorSlots;
  return parts;
}

ProductCounter::Parts ProductCounter::countTiles(const SparseKernel &kernel,
                                                 double width) const {
  Parts parts = walkRows(kernel.panel);
  double entries = blocks(), pieces = segments(kernel.panel);
  double slots = std::max(std::ceil(width / kernel.lanes),
                          machine.slots(width * outputBytes));
  // Sums that the registers cannot hold are loaded and stored in every step.
  double sums =
      layout.blockRows * width * outputBytes /
      std::min<double>(kernel.lanes * outputBytes, machine.vectorBytes);
  parts.output[F::ScatteredWrites] =
      entries * std::max(0.0, sums - machine.vectorRegisters);
  // Each value is broadcast. The loads of a block's first row hide its FMAs.
  parts.values[F::SequentialReads] =
      entries * (layout.blockElements() +
                 (layout.blockRows - 1) * layout.blockColumns * slots);
  parts.dense[F::SequentialReads] =
      entries * layout.blockColumns * slots *
      (machine.target.hasOnlyRates() ? Machine::kUnknownCacheSlowdown : 1);
  parts.output[F::SequentialWrites] = pieces * layout.blockRows * slots;
  if (kernel.panel || !nest.startsFromZero)
    parts.output[F::SequentialReads] = parts.output[F::SequentialWrites];
  // A transpose shuffles each vector once for each halving of its lanes.
  double shuffles = llvm::Log2_32_Ceil(kernel.lanes) / 2.0;
  if (kernel.pack || product.denseIsTransposed)
    parts.dense[product.denseIsTransposed ? F::ScatteredWrites
                                          : F::SequentialWrites] =
        countReaders(kernel) * depth * slots *
        (product.denseIsTransposed ? shuffles : 1);
  if (product.outputIsTransposed)
    parts.output[F::ScatteredWrites] += rows * slots * shuffles;
  return parts;
}

void ProductCounter::listTiles(SparseKernel kernel,
                               std::vector<SparseKernel> &kernels) const {
  int64_t lanes = kernel.lanes;
  // One register holds a value, and a row of the dense operand needs a set.
  int64_t vectors = (machine.vectorRegisters - 1) / (layout.blockRows + 1);
  if (layout.blockRows == 1)
    vectors = machine.vectorRegisters - 2;
  if (vectors == 0)
    return;
  int64_t widest = std::max<int64_t>(
      lanes, std::min<int64_t>(vectors * lanes,
                               Machine::kMaxSparseTileBytes / outputBytes));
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
    kernel.pack = product.denseIsTransposed ||
                  (isNear && uses >= Machine::kUsesToRepayPacking);
    kernel.prefetch = !isNear && nearBytes > 0;
    kernels.push_back(kernel);
  }
}

void ProductCounter::list(KernelKind kind,
                          std::vector<SparseKernel> &kernels) const {
  unsigned lanes = std::max(1.0, machine.vectorBytes / outputBytes);
  if (kind == KernelKind::Tiles)
    listTiles({kind, 1, lanes}, kernels);
  else if (kind == KernelKind::Slices)
    for (int64_t panel : listPanels(denseBytes))
      kernels.push_back({kind, 1, Machine::kSliceLanes, 0, panel});
  else if (kind == KernelKind::Blocks ||
           (lanes >= Machine::kLeastPermuteLanes && depth >= lanes &&
            rows >= lanes && sparsity.windowSteps(product.rowDim, lanes)))
    kernels.push_back({kind, 1, lanes});
}

std::vector<SparseKernel>
ridge::listDirectKernels(const SparseNest &nest, const SparseMachine &machine) {
  std::vector<SparseKernel> kernels;
  for (KernelKind kind : {KernelKind::Blocks, KernelKind::Slices,
                          KernelKind::Windows, KernelKind::Tiles})
    if (std::optional<MatrixProduct> product = matchDirectKernel(nest, kind))
      ProductCounter(nest, *product, machine).list(kind, kernels);
  for (size_t i = 0, count = kernels.size(); i < count && machine.threads > 1;
       ++i) {
    SparseKernel shared = kernels[i];
    shared.threads = machine.threads;
    kernels.push_back(shared);
    shared.byColumns = true;
    if (shared.kind == KernelKind::Tiles &&
        !matchDirectKernel(nest, shared.kind)->outputIsTransposed)
      kernels.push_back(shared);
  }
  return kernels;
}

KernelFeatures ridge::countDirectKernel(const SparseNest &nest,
                                        const SparseMachine &machine,
                                        const SparseKernel &kernel) {
  std::optional<MatrixProduct> product = matchDirectKernel(nest, kernel.kind);
  assert(product && "the kernel was listed or verified for this nest");
  return ProductCounter(nest, *product, machine).count(kernel);
}
