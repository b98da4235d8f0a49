// Counts, diagnoses, constants and targets, as read from IR.

#include "Programs.h"

#include "ridge/Analysis/Analyses.h"
#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Cost/CostAttribute.h"
#include "ridge/Analysis/Cost/CostInterface.h"
#include "ridge/Analysis/Cost/Diagnosis.h"
#include "ridge/Analysis/Cost/DynamicSizes.h"
#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/Cost/TouchedElements.h"
#include "ridge/Analysis/TargetDlti.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Quant/IR/Quant.h"

namespace pin {
TEST(Diagnosis) {
  Program program(kLayer);
  Operation *matmul = program.find("linalg.matmul");
  Diagnosis rates = take(diagnose(program.module, take(loadTarget("onnx"))));
  CHECK(rates.target.name == "onnx" && rates.threads == 1 &&
        rates.model().threads() == 1);
  REQUIRE(rates.functions.size() == 1 && rates.functions[0].ops.size() == 2);
  const FunctionDiagnosis &function = rates.functions[0];
  const OpDiagnosis &row = function.ops[0], &relu = function.ops[1];
  CHECK(row.op == matmul && row.name == "linalg.matmul" &&
        row.shape == "16x24x32");
  CHECK(row.body.empty() && !row.location.empty() && row.executions.is(1));
  CHECK(row.counts.flops.is(24576) && row.counts.bytesRead.is(5120) &&
        row.counts.bytesWritten.is(1536));
  CHECK(row.isKnown() && row.unknownReason.empty() &&
        row.bound() == "compute" && !row.bindingLevel);
  CHECK(near(row.time->seconds, 24576 / 100e9) &&
        row.totalSeconds == row.time->seconds);
  CHECK(row.lever->kind == Lever::MoreCompute && !row.outcome && !row.host &&
        !row.isFused);
  CHECK(relu.bound() == "memory" && relu.bindingLevel == 0U);
  CHECK(function.op == program.function() && function.name == "main" &&
        !function.outcome);
  CHECK(function.counts.flops.is(24960) &&
        function.fullCounts.flops.is(24960) && !function.unknownOps);
  CHECK(near(function.time.seconds, row.totalSeconds + relu.totalSeconds));
  CHECK(same(function.criticalPath, {0, 1}) &&
        near(function.criticalPathSeconds, function.time.seconds));
  CHECK(function.peakLiveBytes.equals(function.peakTemporaryBytes + 5120));
  CHECK(kCostAttrName == "ridge.cost");
  CHECK(buildCostAttribute(row).getAs<mlir::IntegerAttr>("flops").getInt() ==
        24576);

  FunctionDiagnosis tiled =
      take(diagnose(program.module, machine(), 1, {}, Code::Tiled))
          .functions[0];
  FunctionDiagnosis loops =
      take(diagnose(program.module, machine(), 1, {}, Code::Unoptimized))
          .functions[0];
  CHECK(isTime(tiled.time.seconds) && tiled.time.seconds < loops.time.seconds);
  CHECK(tiled.ops[1].isFused && tiled.ops[1].host == 0U);
  const Details &details = tiled.ops[0].details;
  CHECK(llvm::is_contained(llvm::make_first_range(details), "schedule"));

  CostAnalysis onHost(program.module), onTarget(program.module, machine(), 2);
  CHECK(onHost.lookup(matmul)->counts.flops.is(24576) &&
        onTarget.getDiagnosis()->threads == 2);
  CHECK(!onHost.lookup(program.find("tensor.empty")));
  KernelAnalysis kernels(program.module);
  CHECK(kernels.lookup(program.find("linalg.max"))->kernel.root == matmul);
}

namespace {
/// Prices an op that Ridge does not know.
struct CastCost
    : CostOpInterface::ExternalModel<CastCost, mlir::quant::StorageCastOp> {
  void describeWork(Operation *op, WorkBuilder &work) const {
    Value input = op->getOperand(0);
    work.read(input, work.getElements(input));
    work.compute(ScalarClass::Plain, mlir::Float32Type::get(op->getContext()),
                 work.getSize(input, 0) * 3);
    work.write(op->getResult(0), work.getElements(input));
  }
};

/// A user's own collector of work.
struct Tally final : WorkBuilder {
  Count getSize(Value, unsigned) override { return 2; }
  Count getElements(Value) override { return 20; }
  void read(Value, const Count &elements) override { total += elements; }
  void write(Value, const Count &elements) override { total += elements; }
  void compute(ScalarClass, mlir::Type, const Count &operations) override {
    total += operations;
  }
  Count total;
};
} // namespace

TEST(DynamicSizesAndOwnCosts) {
  Program program(R"(
    !q = tensor<?x10x!quant.uniform<i8:f32, 2.0>>
    func.func @main(%x: !q) -> tensor<?x10xi8> {
      %0 = quant.scast %x : !q to tensor<?x10xi8>
      return %0 : tensor<?x10xi8>
    })");
  mlir::quant::StorageCastOp::attachInterface<CastCost>(*program.context);
  Tally tally;
  cast<CostOpInterface>(program.find("quant.scast")).describeWork(tally);
  CHECK(tally.total.is(46));

  DynamicSizes sizes = take(DynamicSizes::parse({"7", "arg0.dim0=100"}));
  CHECK(sizes.others == 7 && sizes.named.at("arg0.dim0") == 100);
  CHECK(fails(DynamicSizes::parse({"n=many"})));
  CHECK(makeSizeLookup(sizes)(program.function().getArgument(0), 0) == 100);
  FunctionDiagnosis function =
      take(diagnose(program.module, machine(), 1, sizes)).functions[0];
  REQUIRE(function.ops.size() == 1 && !function.sizes.empty());
  CHECK(function.ops[0].counts.flops.is(300) &&
        function.ops[0].counts.bytesWritten.is(1000));
  const NamedSize &size = function.sizes[0];
  CHECK(size.name == "arg0.dim0" && !size.meaning.empty() && size.value == 100);
}

TEST(TouchedElements) {
  mlir::MLIRContext context;
  mlir::AffineExpr i, j;
  mlir::bindDims(&context, i, j);
  auto window = mlir::AffineMap::get(2, 0, i + j),
       shifted = mlir::AffineMap::get(2, 0, i + j + 1);
  CHECK(countTouchedElements(window, {10, 3}).is(12));
  CHECK(countTouchedElements({window, shifted}, {10, 3}, 100).is(13));
}

TEST(ConstantViews) {
  Program program(R"(
    func.func @main(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
      %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
      %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%x : tensor<3x2xf32>) permutation = [1, 0]
      return %t : tensor<3x2xf32>
    })");
  CHECK(!ConstantView::get(program.function().getArgument(0)));
  std::optional<ConstantView> view =
      ConstantView::get(program.find("linalg.transpose")->getResult(0));
  REQUIRE(view);
  CHECK(view->source == program.find("arith.constant")->getResult(0) &&
        view->offset == 0);
  CHECK(same(view->shape, {3, 2}) && same(view->strides, {1, 3}));
  CHECK(getElementBytes(view->getElementType()) == 4 && hasData(view->storage));
  CHECK(!hasData(cast<mlir::ElementsAttr>(
      program.attribute("dense_resource<__elided__> : tensor<2xf32>"))));
  std::vector<char> scratch;
  CHECK(same(valuesOf<float>(getDenseBytes(view->storage, scratch)),
             {1, 2, 3, 4, 5, 6}));
  CHECK(same(getRowMajorStrides({2, 3, 4}), {12, 4, 1}));
}

TEST(TargetsInIR) {
  Program program(kLayer);
  CHECK(readDltiTarget(program.module)->triple == detectHost().triple);
  program.module->setAttr("dlti.target_system_spec",
                          buildDltiSpec(program.module, machine()));
  CHECK(readDltiTarget(program.module)->caches[2].capacityBytes == 8388608);
  CHECK(lookupTarget(program.module, "")->name == "pinned");
  CHECK(lookupTarget(program.module, "onnx")->name == "onnx");
  CHECK(failed(lookupTarget(program.module, "pentium")) &&
        holds(program.errors, "pentium"));
  CHECK(codegenTarget(program.module, machine()).name == "pinned");
  CHECK(codegenTarget(program.module, take(loadTarget("onnx"))).vectorBits > 0);
}

TEST(Remarks) {
  Program program(kLayer);
  program.collectRemarks();
  Operation *op = program.find("linalg.matmul");
  remarkChosen(op, "ridge-own", "First", "it was chosen");
  remarkDeclined(op, "ridge-own", "Second", "it was declined");
  remarkAssumed(op, "ridge-own", "Third", "it was assumed");
  for (StringRef text : {"it was chosen", "it was declined", "it was assumed"})
    CHECK(holds(program.remarks, text));
}
} // namespace pin
