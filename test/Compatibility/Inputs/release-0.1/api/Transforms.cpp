// Transforms as library functions. What they produce is executed.

#include "Running.h"

#include "ridge/Analysis/Quantization/QuantizedAttr.h"
#include "ridge/Report/Report.h"
#include "ridge/Transforms/CleanUp/CleanUp.h"
#include "ridge/Transforms/Kernel/Constants.h"
#include "ridge/Transforms/Kernel/DeadOps.h"
#include "ridge/Transforms/Kernel/KernelBuilder.h"
#include "ridge/Transforms/Quantization/Quantization.h"
#include "ridge/Transforms/Sparse/BindArgument.h"
#include "ridge/Transforms/Sparse/Encodings.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace pin {
TEST(Reports) {
  static_assert(kReportSchema == 1);
  Program program(kLayer);
  Diagnosis diagnosis = take(diagnose(program.module, machine()));
  for (auto [name, format, mark] :
       {std::tuple("text", ReportFormat::Text, "@main"),
        {"JSON", ReportFormat::Json, "\"functions\""},
        {"csv", ReportFormat::Csv, "24576,"},
        {"html", ReportFormat::Html, "<html"}}) {
    CHECK(take(parseReportFormat(name)) == format);
    std::string report;
    llvm::raw_string_ostream os(report);
    printReport(diagnosis, format, 0, os);
    CHECK(holds(report, mark) && holds(report, "matmul"));
  }
  CHECK(fails(parseReportFormat("pdf")));
}

TEST(CleanUp) {
  Program scaled(R"(
    !v = tensor<2xf32>
    func.func @main(%x: !v) -> !v {
      %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
      %scales = arith.constant dense<[2.0, 10.0]> : !v
      %zeros = arith.constant dense<0.0> : !v
      %empty = tensor.empty() : !v
      %0 = linalg.matvec ins(%w, %x : tensor<2x2xf32>, !v) outs(%zeros : !v) -> !v
      %1 = linalg.mul ins(%0, %scales : !v, !v) outs(%empty : !v) -> !v
      return %1 : !v
    })",
                 createContext());
  CHECK(succeeded(foldScales(scaled.linalg("linalg.matvec"))));
  eraseDeadOps(scaled.function());
  CHECK(!scaled.find("linalg.mul") &&
        agree(run(scaled.module), timesWave({2, 4, 30, 40}, 2)));

  Program sized(R"(
    func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
      %c0 = arith.constant 0 : index
      %0 = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
      %a = tensor.dim %x, %c0 : tensor<?xf32>
      %b = tensor.dim %0, %c0 : tensor<?xf32>
      %equal = arith.cmpi eq, %a, %b : index
      cf.assert %equal, "sizes differ"
      return %0 : tensor<?xf32>
    })");
  simplifySizes(sized.function().front());
  eraseDeadOps(sized.function());
  CHECK(!sized.find("arith.cmpi") && sized.find("linalg.exp"));
}

TEST(Tiling) {
  Program program(kLayer, createContext());
  auto plans = tiling::planModule(program.module, machine(), {});
  REQUIRE(succeeded(plans) && plans->size() == 1);
  CHECK(holds(
      printed([&](auto &os) { tiling::printTransformScript(*plans, os); }),
      "transform.named_sequence"));
  tiling::TileReview review = [](const tiling::PlannedKernel &,
                                 tiling::Schedule &schedule) {
    schedule = tiling::Schedule::getTrivial(3);
    schedule.registers = {2, 4, 1};
    schedule.tiles = {{4, 8, 0}};
    schedule.vectorLoop = 1;
    return true;
  };
  CHECK(succeeded(tiling::selectTiles(program.module, machine(), {}, review)));
  CHECK(program.find("ridge.schedule") == program.find("linalg.matmul"));
  plans = tiling::planModule(program.module, machine(), {});
  CHECK(same(tiling::getTileSizes(plans->front().kernels[0], 0), {4, 8, 0}));
  CHECK(succeeded(tiling::applyTiles(program.module, machine(), false)));
  CHECK(!program.find("linalg.matmul") && program.find(kKernelAttrName));
  CHECK(agree(run(program.module), layerResult()));
}

TEST(Quantization) {
  Program program(weightedProgram(), createContext());
  program.collectRemarks();
  quant::PrecisionOptions options;
  options.activations = quant::Activations::Keep;
  auto plan = quant::planPrecision(program.module, machine(), options);
  REQUIRE(succeeded(plan));
  quant::explainPrecision(*plan, options.policy);
  CHECK(holds(program.remarks, "int8-g32"));
  quant::applyPrecision(std::move(*plan));
  auto product = quant::QuantizedProduct::get(program.find("ridge.quantized"));
  REQUIRE(product);
  CHECK(product->format->name == "int8-g32" && !product->roundsActivations &&
        product->plannedRows == 1);
  CHECK(product->product.shape().depth == 64 && product->parts.size() == 2 &&
        product->dequantize->hasAttr("ridge.format"));
  std::vector<double> widened = run(program.module);
  CHECK(agree(widened, weightedResult(), 0.02) &&
        !agree(widened, weightedResult()));
  quant::emitQuantizedKernels(program.module, machine(), 1);
  CHECK(program.find("func.call") && agree(run(program.module), widened, 1e-4));
}

TEST(Encodings) {
  Program program(kSparse, createContext());
  program.collectRemarks();
  Target target = machine();
  auto plan = planEncodings(program.module, target, {});
  REQUIRE(succeeded(plan));
  explainEncodings(*plan, SparseMachine(target, 1));
  CHECK(holds(program.remarks, plan->tensors[0].format().name()));
  CHECK(succeeded(applyEncodings(*plan)) && program.find("ridge.sparse"));
  CHECK(agree(run(program.module), sparseResult()));

  Program converted(R"(
    !d = tensor<2x2xf32>
    !s = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
    !v = tensor<2xf32>
    func.func @main(%d: !d, %x: !v) -> !v {
      %zeros = arith.constant dense<0.0> : !v
      %w = sparse_tensor.convert %d : !d to !s
      %0 = linalg.matvec ins(%w, %x : !s, !v) outs(%zeros : !v) -> !v
      return %0 : !v
    })",
                    createContext());
  std::vector<float> weights = {0, 2, 3, 4};
  DenseTensor contents{{2, 2}, ScalarType(), bytesOf(weights).vec()};
  CHECK(works(bindArgument(converted.function(), 0, contents)));
  assembleConvertedConstants(converted.module);
  CHECK(converted.function().getNumArguments() == 1 &&
        !converted.find("sparse_tensor.convert"));
  CHECK(agree(run(converted.module), timesWave(weights, 2)));
}

TEST(KernelBuilder) {
  static_assert(kBufferAlignment >= 64);
  Program program("func.func @main(%x: tensor<6xf32>) -> tensor<6xf32> { "
                  "return %x : tensor<6xf32> }",
                  createContext());
  mlir::func::FuncOp main = program.function();
  auto type = cast<mlir::RankedTensorType>(main.getArgument(0).getType());
  mlir::TypedAttr elements =
      createElements(type, "own", [](llvm::MutableArrayRef<char> bytes) {
        llvm::copy(bytesOf(std::vector<float>{5}), bytes.begin());
      });
  std::vector<char> scratch;
  CHECK(same(valuesOf<float>(
                 getDenseBytes(cast<mlir::ElementsAttr>(elements), scratch)),
             {5, 0, 0, 0, 0, 0}));

  // Writes the running sums of its argument, reversed.
  KernelLibrary library(program.module);
  auto build = [&] {
    KernelBuilder b(main.getLoc(), "sums",
                    mlir::TypeRange(ArrayRef<mlir::Type>(type)));
    Index sum = b.add(b.mul(2, 3), 1);
    CHECK(sum.isConstant() && sum.is(7) && !sum.base && sum.offset == 7 &&
          b.sub(sum, 2) == Index(5));
    CHECK(b.div(7, 2).is(3) && b.ceilDiv(7, 2).is(4) && b.min(7, 2).is(2));
    CHECK(b.argument(0).getType() == type);
    FlatBuffer input = b.flatArgument(0),
               output = b.addResult(type, {Index(6)});
    CHECK(input.sizes[0].is(6) && output.strides[0].is(1));
    Value sums = b.allocateScratch(type.getElementType(), 6);
    b.loop(0, 6, 1, mlir::ValueRange{b.constant(b.getF32FloatAttr(0))},
           [&](Index i, mlir::ValueRange carried) {
             Value at =
                 b.value(b.add(input.offset, b.mul(i, input.strides[0])));
             Value x = mlir::memref::LoadOp::create(b, input.memref, at);
             Value next = mlir::arith::AddFOp::create(b, carried[0], x);
             mlir::memref::StoreOp::create(b, next, sums, b.value(i));
             return SmallVector<Value>{next};
           });
    b.parallel(2, [&](Index thread) {
      b.loop(thread, 6, 2, [&](Index i) {
        Value x = mlir::memref::LoadOp::create(
            b, sums, b.value(b.sub(5, Index(b.value(i)))));
        mlir::memref::StoreOp::create(b, x, output.memref,
                                      b.value(b.add(output.offset, i)));
      });
    });
    b.freeScratch(sums);
    return b.finish(library);
  };
  mlir::func::FuncOp kernel = build();
  CHECK(kernel->hasAttr("ridge.kernel") && build() == kernel);
  CHECK(library.add(kernel.clone()).getFunctionType() ==
        kernel.getFunctionType());

  Operation *end = main.front().getTerminator();
  mlir::OpBuilder b(end);
  end->setOperands(
      mlir::func::CallOp::create(b, main.getLoc(), kernel, main.getArguments())
          .getResults());
  std::vector<double> expected;
  for (float x : wave(6))
    expected.insert(expected.begin(), x + (expected.empty() ? 0 : expected[0]));
  CHECK(agree(run(program.module), expected));
}
} // namespace pin
