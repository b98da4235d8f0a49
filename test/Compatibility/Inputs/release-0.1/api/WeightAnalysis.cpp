// What Ridge finds out about sparse and quantized weights.

#include "Programs.h"

#include "ridge/Analysis/Quantization/PrecisionPlan.h"
#include "ridge/Analysis/Quantization/QuantizedAttr.h"
#include "ridge/Analysis/Quantization/WeightReader.h"
#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/EncodingPlan.h"
#include "ridge/Analysis/Sparse/SparseCost.h"
#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Analysis/Sparse/SparsityAnalysis.h"

namespace pin {
TEST(WeightUses) {
  Program program(weightedProgram());
  LinalgOp op = program.linalg("linalg.matvec");
  CHECK(quant::Product::hasBody(op));
  quant::Product product = take(quant::Product::get(op, 0));
  CHECK(product.op == op && product.weights == &op->getOpOperand(0) &&
        product.activations == &op->getOpOperand(1));
  CHECK(product.batch.empty() && product.rows.empty() &&
        same(product.columns, {0}));
  CHECK(same(product.extents, {24, 64}) &&
        same(product.extentsOf(product.depth), {64}));
  quant::ProductShape shape = product.shape();
  CHECK(shape.batches == 1 && shape.rows == 1 && shape.columns == 24 &&
        shape.depth == 64);

  std::optional<quant::WeightUse> use = take(quant::findWeightUse(op));
  REQUIRE(use);
  CHECK(use->op == op && use->product && !use->gather &&
        use->origin == quant::WeightUse::Constant);
  CHECK(use->origin != quant::WeightUse::Elided &&
        use->origin != quant::WeightUse::Argument);
  CHECK(use->weights() == op->getOperand(0) &&
        quant::skipDataMovement(use->weights()) == use->weights());
  quant::WeightMatrix matrix = use->matrix;
  CHECK(matrix == use->matrix && matrix.channels() == 24 &&
        matrix.depth() == 64 && matrix.offset == 0);
  CHECK(matrix.storage &&
        matrix.channelAxes == quant::WeightMatrix::Axes{{24, 64}} &&
        matrix.depthAxes.size() == 1);

  quant::WeightReader reader(matrix);
  const quant::WeightFormat &fine = *quant::findFormat("int8-g32");
  CHECK(reader.isFinite() && !reader.drownsSteadyInput(fine));
  quant::Trial trial = reader.quantize(fine, 24, {nullptr});
  CHECK(trial.weights->channels == 24 && trial.errors[0].error(false) < 0.01);
  CHECK(trial.errors[0].error(false) <
        reader.quantize(*quant::findFormat("int4-g32"), 24, {nullptr})
            .errors[0]
            .error(false));
}

TEST(PrecisionPlans) {
  CHECK(quant::kPinAttrName == "ridge.precision" &&
        quant::kSamplesAttrName == "ridge.samples");
  CHECK(quant::kQuantizedAttrName == "ridge.quantized" &&
        quant::kFormatAttrName == "ridge.format");
  Program program(weightedProgram());
  quant::PrecisionOptions options;
  CHECK(options.policy.maxError == 0.05 &&
        options.formats.size() == quant::allFormats().size());
  CHECK(options.activations == quant::Activations::Auto &&
        options.sampleFiles.empty());
  CHECK(options.threads == 1 && options.allowsSparse && !options.sizes.others &&
        !options.review);
  options.activations = quant::Activations::Keep;
  std::string before = program.text();
  auto plan = quant::planPrecision(program.module, machine(), options);
  REQUIRE(succeeded(plan) && plan->decisions.size() == 1);
  CHECK(plan->declined.empty() && program.text() == before);
  const quant::Decision &decision = plan->decisions[0];
  CHECK(decision.isPinned() && !decision.isAdvice() && decision.weights &&
        decision.runnerUp != decision.choice);
  const quant::Site &site = decision.sites[0];
  CHECK(site.use.op == program.find("linalg.matvec") &&
        site.bound != quant::Bound::Unknown && !site.lever.empty());
  CHECK(site.executions == 1 && site.shape.depth == 64 &&
        site.baseline.weightBytes == 4 * 24 * 64);
  CHECK(!site.sparseSeconds && !site.narrowSparseSeconds && !site.samples &&
        site.sampleFile.empty());
  const quant::Candidate &chosen = decision.candidates[decision.choice];
  CHECK(decision.candidates[0].name() == "original" &&
        chosen.name() == "int8-g32" && chosen.format == site.pin[0]);
  CHECK(chosen.bitsPerWeight == 8.5 && !chosen.roundsActivations &&
        !chosen.isSparse && !chosen.isUnsafe);
  CHECK(chosen.basis == quant::Candidate::Measured &&
        chosen.basis != quant::Candidate::Nominal &&
        chosen.basis != quant::Candidate::Estimated);
  CHECK(isTime(chosen.times[0].seconds) && chosen.errors[0] > 0 &&
        decision.tradeoff(decision.choice).error == chosen.errors[0]);
  CHECK(quant::recordDecision(decision, 0).getAs<mlir::StringAttr>("format") ==
        "int8-g32");
  auto types =
      quant::getPartTypes(program.context, chosen.format->layout, 24, 64);
  CHECK(types.size() == 2 && types[0].getNumElements() == 24 * 64 &&
        types[1].getNumElements() == 24 * 2);
  CHECK(!quant::QuantizedProduct::get(site.use.op));

  options.activations = quant::Activations::Int8;
  options.sampleFiles = {scratchPath("absent.npy")};
  CHECK(failed(quant::planPrecision(program.module, machine(), options)) &&
        holds(program.errors, "absent.npy"));
}

TEST(SparseConstants) {
  Program program(kSparse);
  LinalgOp op = program.linalg("linalg.matvec");
  ConstantView view = *ConstantView::get(op->getOperand(0));
  CHECK(getScalarType(view.getElementType()) == ScalarType());
  std::optional<SparseEntries> entries = readEntries(view.storage);
  REQUIRE(entries);
  CHECK(same(entries->coordinates[0], {0, 150, 511}) &&
        !readEntries(view.storage, 1e-9));
  ConstantView transposed = view;
  transposed.strides = {1, 512};
  CHECK(same(viewEntries(*entries, transposed)->coordinates[0], {2, 7, 511}));
  CHECK(isZeroTensor(op->getOperand(2)) && !isZeroTensor(op->getOperand(0)));

  SparsityAnalysis analysis(program.module);
  TensorPattern pattern = analysis.getPattern(op->getOperand(0));
  CHECK(pattern.others->nonzeros() == 3 && !pattern.fill && pattern.constant);
  CHECK(analysis.getSparsity(view)->nonzeros() == 3 &&
        !analysis.getSparsity(op->getOperand(1)));
  CHECK(hasSparseInput(op, analysis) && !getRearrangedInput(op));
  SparseOp described = take(describeCandidateOp(op, analysis));
  const SparseOp::Operand &matrix = described.operands[0];
  CHECK(described.op == op && !described.sampled &&
        same(described.nest.loopSizes, {512, 512}));
  CHECK(matrix.value == op->getOperand(0) &&
        matrix.use == &op->getOpOperand(0) && matrix.map.isIdentity());
  CHECK(matrix.constant && matrix.canBeEncoded && !matrix.hasAssumedDensity);
}

TEST(EncodedOps) {
  static_assert(kAssumedDensity > 0 && kAssumedSparseSize > 0);
  Program program(R"(
    !m = tensor<3x4xf32, #sparse_tensor.encoding<{
      map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32}>>
    func.func private @product(%x: tensor<4xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
      %p = arith.constant dense<[0, 2, 2, 3]> : tensor<4xi32>
      %c = arith.constant dense<[1, 3, 0]> : tensor<3xi32>
      %v = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
      %w = sparse_tensor.assemble (%p, %c), %v : (tensor<4xi32>, tensor<3xi32>), tensor<3xf32> to !m
      %0 = linalg.matvec {ridge.sparse = {kernel = "scalar"}}
          ins(%w, %x : !m, tensor<4xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    }
    func.func @main(%x: tensor<4xf32> {ridge.sparsity = {density = 0.25}}, %y: tensor<3xf32>) -> tensor<3xf32> {
      %0 = call @product(%x, %y) : (tensor<4xf32>, tensor<3xf32>) -> tensor<3xf32>
      return %0 : tensor<3xf32>
    })");
  LinalgOp op = program.linalg(kSparseKernelAttrName);
  auto type = cast<mlir::RankedTensorType>(op->getOperand(0).getType());
  CHECK(isEncoded(type) && !isEncoded(op->getOperand(1).getType()));
  CHECK(getFormat(type)->name() == "CSR" &&
        getEncoding(program.context, *getFormat(type)) == type.getEncoding());
  CHECK(
      same(readAssembledEntries(op->getOperand(0))->coordinates[0], {0, 0, 2}));

  SparsityAnalysis analysis(program.module);
  Value x = program.function().getArgument(0);
  CHECK(succeeded(analysis.verifyHints()) &&
        near(analysis.getSparsity(x)->density(), 0.25));
  CHECK(getFunctionOfArgument(x).getName() == "main" &&
        !getFunctionOfArgument(op->getResult(0)));
  CHECK(analysis.getCallee(program.find("func.call")).getName() == "product");
  CHECK(analysis.getCalls(program.function("product"))->size() == 1);
  CHECK(getReturnOperands(program.function("product"), 0)[0]->get() ==
        op->getResult(0));

  SparseOp described = take(describeEncodedOp(op, analysis));
  auto recorded = readRecordedKernel(op, analysis);
  CHECK(succeeded(recorded) && recorded->second.kind == KernelKind::Scalar);
  CHECK(works(verifyKernel(recorded->second, described.nest)));
  CHECK(fails(verifyKernel({KernelKind::Tiles}, described.nest)));
  SparseKernel kernel = take(parseKernelAttr(getKernelAttr(
      program.context, {KernelKind::Tiles, 2, 8, 16, 64, true, true})));
  CHECK(kernel.kind == KernelKind::Tiles && kernel.threads == 2 &&
        kernel.lanes == 8);
  CHECK(kernel.columns == 16 && kernel.panel == 64 && kernel.pack &&
        kernel.prefetch);
  CHECK(fails(parseKernelAttr(program.attribute("{kernel = \"nonsense\"}"))));
  SparseCost cost = take(getSparseCost(op, analysis, machine(), 1));
  CHECK(cost.iterations > 0 && cost.iterations <= 3 &&
        cost.storedBytes[0] == 40.0 && !cost.storedBytes[1]);
  CHECK(isTime(cost.seconds) && holds(cost.description, "CSR"));
  Target starved = machine();
  starved.caches.clear();
  starved.memory = {1, 1};
  CHECK(take(getSparseCost(op, analysis, starved, 1)).isMemoryBound);

  program.function().setArgAttr(0, kSparsityAttrName,
                                program.attribute("{density = 7.0}"));
  CHECK(failed(SparsityAnalysis(program.module).verifyHints()) &&
        holds(program.errors, "ridge.sparsity"));
}

TEST(EncodingPlans) {
  Program program(kSparse);
  Operation *op = program.find("linalg.matvec");
  EncodingOptions options;
  CHECK(options.threads == 1 && !options.signatures && !options.strictFp);
  CHECK(!options.constantValueBytes && !options.review &&
        !options.getDynamicSize);
  auto plan = planEncodings(program.module, machine(), options);
  REQUIRE(succeeded(plan) && plan->ops.size() == 1 && plan->declined.empty());
  const PlannedOp &planned = plan->ops[0];
  REQUIRE(planned.described.op == op && planned.tensors[0] >= 0 &&
          planned.kernel);
  CHECK(isTime(planned.seconds()) && planned.seconds() < planned.denseSeconds);
  const PlannedTensor &tensor = plan->tensors[planned.tensors[0]];
  CHECK(tensor.firstUser == op && tensor.sparsity->nonzeros() == 3 &&
        tensor.ranking.size() > 1);
  CHECK(tensor.format().isEncoded() && !tensor.wasEncoded() && !tensor.advice &&
        !tensor.hasAssumedDensity);
  const TensorGroup &group = tensor.group;
  CHECK(group.values[0] == op->getOperand(0) && group.constant &&
        group.feeds.empty());
  CHECK(!group.isComputed && !group.isInPublicSignature &&
        group.obstacle.empty());
}
} // namespace pin
