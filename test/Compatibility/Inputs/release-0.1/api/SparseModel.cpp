// Sparse formats, statistics, kernels and their prices.

#include "Check.h"

#include "ridge/Model/Sparse/Candidates.h"
#include "ridge/Model/Sparse/CostFit.h"
#include "ridge/Model/Sparse/Format.h"
#include "ridge/Model/Sparse/FormatSearch.h"
#include "ridge/Model/Sparse/LevelModel.h"
#include "ridge/Model/Sparse/LoopOrder.h"
#include "ridge/Model/Sparse/NestCost.h"
#include "ridge/Model/Sparse/SparseNest.h"
#include "ridge/Model/Sparse/Sparsity.h"
#include "ridge/Target/TargetFile.h"

namespace pin {
/// A constant 1000x1000 matrix in CSR times a vector.
static SparseNest sparseMatvec(double density) {
  SparseNest nest;
  nest.loopSizes = {1000, 1000};
  nest.operands.resize(3);
  NestOperand &matrix = nest.operands[0];
  matrix.shape = {1000, 1000};
  matrix.loops = {0, 1};
  matrix.sparsity = uniformSparsity(matrix.shape, density);
  matrix.format = Format::fromRows({});
  matrix.isConstant = true;
  nest.operands[1].shape = nest.operands[2].shape = {1000};
  nest.operands[1].loops = {1};
  nest.operands[2].loops = {0};
  nest.support = Support::ofOperand(0) & Support::ofOperand(1);
  nest.products.push_back(MatrixProduct());
  return nest;
}

TEST(Formats) {
  RowLayout blocks;
  blocks.blockRows = blocks.blockColumns = 4;
  CHECK(blocks.blockElements() == 16 && blocks.rowsInVector(8) == 2);
  Format dense, csr = Format::fromRows({}), bsr = Format::fromRows(blocks);
  CHECK(dense.name() == "dense" && csr.name() == "CSR" &&
        bsr.name() == "BSR 4x4");
  CHECK(!dense.isEncoded() && bsr.isBlocked() && !csr.isBlocked() &&
        !(csr == bsr));
  CHECK(csr.has(LevelKind::Compressed) && !csr.has(LevelKind::Singleton));
  CHECK(bsr.levelName(0) == "d0 floordiv 4 : dense");
  std::optional<RowLayout> rows = bsr.asRows();
  CHECK(rows && rows->rowDim == 0 && !rows->compressedRows &&
        rows->blockRows == 4);
  const Level &level = bsr.levels[1];
  CHECK(level.kind == LevelKind::Compressed && level.dim == 1 &&
        level.divisor == 4);
  CHECK(level.modulus == 0 && level.unique && level.isSparse());
  CHECK(level.size({8, 12}) == 3 && !(level == bsr.levels[0]));
  csr.coordinateBits = narrowestBits(256);
  CHECK(csr.positionBits == 0 && csr.positionBytes() == 8 &&
        csr.coordinateBytes() == 2);
}

namespace {
/// A user's own statistics: a tenth of the elements, scattered.
struct Tenth : Sparsity {
  Tenth() : Sparsity({100, 100}) {}
  double countBlocks(const Grain &grain) const override {
    return std::min(allBlocks(grain), scatteredBlocks(grain, 0.1));
  }
};

/// A user's own kind of level.
struct FreeLevel : LevelModel {
  StringRef name() const override { return "free"; }
  Features store(const LevelInput &) const override { return {}; }
  Features defaultCosts() const override { return {}; }
};
} // namespace

TEST(Sparsity) {
  static_assert(kNoLoop == -1 && Support::kMaxOperands >= 6 &&
                kMaxSparseDensity < 1);
  Tenth tenth;
  CHECK(same(tenth.getShape(), {100, 100}) && near(tenth.nonzeros(), 1000));
  CHECK(near(tenth.density(), 0.1) && near(tenth.blockDensity({1, 2}), 0.19));
  CHECK(near(tenth.nonzeroBlocks({1, 2}), 950) &&
        near(tenth.blockFill({1, 2}), 0.1 / 0.19));
  CHECK(near(tenth.nonemptyRows(0), 100, 0.01) && tenth.depth() == 0);
  RowLengths lengths = tenth.rowLengths(0);
  CHECK(lengths.longest >= 9.9 && lengths.irregularity <= 1);
  CHECK(!tenth.fitsTwoOfFour(1) && !tenth.windowSteps(0, 8));

  Support a = Support::ofOperand(0), b = Support::ofOperand(1);
  CHECK((a | Support::nowhere()) == a && (a & Support::everywhere()) == a);
  CHECK(near((a & b).chance({0.5, 0.2}), 0.1) &&
        near((a | b).chance({0.5, 0.2}), 0.6));
  IndexedSparsity first{uniformSparsity({100, 100}, 0.1), {0, 1}};
  IndexedSparsity second{uniformSparsity({100, 100}, 0.2), {0, 1}};
  SparsityRef product =
      estimateSparsity({100, 100}, {first, second}, a & b, {0, 1});
  CHECK(product && near(product->density(), 0.02, 0.01));
  CHECK(near(supportedShare({100, 100}, {first, second}, a | b), 0.28, 0.01));
}

TEST(Levels) {
  static_assert(kNumLevelKinds >= 8 && kNumFeatures >= 12);
  // Target files list coefficients in this order.
  unsigned position = 0;
  for (Feature feature :
       {Feature::Positions, Feature::Entries, Feature::SequentialReads,
        Feature::ScatteredReads, Feature::SequentialWrites,
        Feature::ScatteredWrites, Feature::Mispredictions, Feature::ChainedAdds,
        Feature::PositionBytes, Feature::CoordinateBytes, Feature::ValueBytes,
        Feature::FetchedBytes})
    CHECK(unsigned(feature) == position++);
  Features features{{Feature::ValueBytes, 8}, {Feature::Entries, 2}};
  features[Feature::PositionBytes] = 4;
  const Features doubled = features * 2;
  CHECK(doubled.storedBytes() == 24 && doubled[Feature::Entries] == 4 &&
        doubled.values[1] == 4);

  for (LevelKind kind :
       {LevelKind::Dense, LevelKind::Batch, LevelKind::Compressed,
        LevelKind::LooseCompressed, LevelKind::Singleton, LevelKind::TwoOfFour,
        LevelKind::Element, LevelKind::Operand}) {
    const LevelModel &model = getLevelModel(kind);
    CHECK(!model.name().empty() && model.sharesCostsWith() != kind);
    CHECK(llvm::all_of(model.defaultCosts().values, isTimeOrZero));
  }
  CHECK(!FreeLevel().sharesCostsWith());
  LevelInput input;
  input.positions = 10;
  input.size = 20;
  input.nonzeros = 30;
  input.positionBytes = input.valueBytes = 4;
  input.coordinateBytes = 2;
  CHECK(getLevelModel(LevelKind::Dense).store(input)[Feature::Entries] == 200);
  CHECK(getLevelModel(LevelKind::Compressed)
            .store(input)[Feature::CoordinateBytes] == 60);
  // 101 positions and 1000 coordinates of 8 bytes, and 1000 values of 4.
  CHECK(near(storedBytes(describeStorage(Format::fromRows({}), Tenth(), 4)),
             12808, 0.001));
}

TEST(SparseNests) {
  static_assert(kMaxSparseLoops >= 12 && kMaxSparseRank >= 8 &&
                kNumKernelKinds >= 6);
  SparseNest nest = sparseMatvec(0.01);
  CHECK(nest.inputs().size() == 2 && nest.output().elements() == 1000);
  CHECK(nest.output().elementBytes == 4 && nest.countEncoded() == 1);
  CHECK(nest.isReduction(1) && !nest.isReduction(0));
  CHECK(nest.startsFromZero && nest.canVectorize && !nest.hasDynamicSizes &&
        nest.otherBytes == 0);
  std::optional<MatrixProduct> product =
      matchDirectKernel(nest, KernelKind::Slices);
  REQUIRE(product);
  CHECK(product->sparseOperand == 0 && product->denseOperand == 1 &&
        product->rowDim == 0);
  CHECK(!product->denseIsTransposed && !product->outputIsTransposed);
  CHECK(countColumns(nest, *product) == 1);
  nest.operands[0].format = Format::fromRows({/*rowDim=*/1});
  std::optional<SparseLoopOrder> order = orderSparseLoops(nest);
  CHECK(order && same(order->loops, {1, 0}) && !order->convertedOperand);
  CHECK(same(loopsInLevelOrder(nest.operands[0]), {1, 0}));

  for (auto [kind, name] : {std::pair(KernelKind::Scalar, "scalar"),
                            {KernelKind::Vector, "vector"},
                            {KernelKind::Blocks, "blocks"},
                            {KernelKind::Slices, "slices"},
                            {KernelKind::Windows, "windows"},
                            {KernelKind::Tiles, "tiles"}})
    CHECK(kernelName(kind) == name && parseKernelName(name) == kind);
  CHECK(!parseKernelName("nonsense"));
  CHECK(!SparseKernel().isDirect() &&
        SparseKernel{KernelKind::Tiles}.isDirect());
}

TEST(SparsePrices) {
  Target target = take(parseTargetFile(kMachine, ""));
  SparseMachine machine(target, 1);
  CHECK(machine.target.name == "pinned" && machine.threads == 1 &&
        machine.vectorBytes == 32);
  CHECK(machine.vectorRegisters == 16 && isTime(machine.cycleSeconds) &&
        machine.slots(32) > 0);
  CHECK(streamSeconds(target, 1e9, 1) > streamSeconds(target, 1e3, 1));
  std::vector<NestCost> costs = priceKernels(sparseMatvec(0.01), machine);
  REQUIRE(!costs.empty());
  CHECK(llvm::is_sorted(
      costs, [](auto &a, auto &b) { return a.seconds < b.seconds; }));
  const NestCost &best = costs[0];
  CHECK(isTime(best.seconds) && best.kernel.threads == 1 &&
        !best.convertsOperand);
  CHECK(best.seconds < priceKernels(sparseMatvec(0.3), machine)[0].seconds);
  CHECK(near(best.predict(machine.predictors), best.seconds, 1e-6));
  CHECK(isTime(best.cycleSeconds) && isTime(best.byteSeconds) &&
        isTimeOrZero(best.fixedSeconds));
  CHECK(!best.terms.empty() &&
        best.split(machine.predictors).size() == best.terms.size());
  for (const LevelTerm &term : best.terms)
    CHECK(term.operand < 3 && term.level <= 2 &&
          unsigned(term.kind) < kNumLevelKinds &&
          llvm::all_of(term.features.values, isTimeOrZero));
  NestCost starved = best;
  starved.byteSeconds *= 1e6;
  CHECK(starved.isBoundByTransfers(machine.predictors));

  CHECK(LevelPredictors::name(KernelKind::Tiles, LevelKind::Compressed) ==
        "tiles.compressed");
  LevelPredictors edited;
  edited.get(KernelKind::Tiles, LevelKind::Compressed)[Feature::Entries] = 7;
  CHECK(std::as_const(edited).get(
            KernelKind::Tiles, LevelKind::Compressed)[Feature::Entries] == 7);
  // A fit to a machine that is slower predicts longer times.
  std::vector<TimedKernel> samples(20);
  for (TimedKernel &sample : samples) {
    sample.cost = best;
    sample.measuredSeconds = 2 * best.seconds;
  }
  SparseCoefficients fitted = fitPredictors(samples);
  CHECK(best.predict(LevelPredictors(fitted)) > best.seconds);
}

TEST(FormatSearch) {
  Target target = take(parseTargetFile(kMachine, ""));
  FormatProblem problem;
  FormatProblem::Op &op = problem.ops.emplace_back();
  op.nest = sparseMatvec(0.01);
  op.nest.operands[0].format = {};
  op.tensors = {0, -1, -1};
  op.denseSeconds = op.executions = 1;
  FormatProblem::Tensor &tensor = problem.tensors.emplace_back();
  TensorFacts &facts = tensor.facts;
  facts.sparsity = op.nest.operands[0].sparsity;
  facts.isConstant = tensor.keepsDenseCopy = true;
  CHECK(facts.elementBytes == 4 && !facts.hasDynamicSizes && !facts.isComputed);
  std::vector<Format> formats = listFormats(facts);
  CHECK(!formats.empty() &&
        llvm::all_of(formats, [](auto &each) { return each.isEncoded(); }));

  // Any sparse kernel beats a dense one that takes a second.
  FormatSolution solution = searchFormats(problem, SparseMachine(target, 1));
  const PricedFormat &choice = solution.rankings[0][0];
  CHECK(choice.format.isEncoded() && isTime(choice.seconds) &&
        solution.kernels[0]);
  tensor.fixed = Format::fromRows({});
  CHECK(searchFormats(problem, SparseMachine(target, 1)).formatOf(0) ==
        *tensor.fixed);
}
} // namespace pin
