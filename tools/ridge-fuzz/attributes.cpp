// Fuzzes the readers of `ridge.*` attributes. The input is a script that edits
// the attributes of a valid module, so that no time goes into MLIR's parser.

#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/LoweredModule.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <fuzzer/FuzzedDataProvider.h>

using namespace mlir;

static const char *const kModule = R"(
  !m = tensor<24x64xf32>
  !v = tensor<64xf32>
  !r = tensor<24xf32>
  #all = affine_map<(i, j) -> (i, j)>
  func.func private @f(%a: !m {ridge.sparsity = {density = 0.01}}, %x: !v, %y: !r, %b: !m) -> (!r, !m)
      attributes {ridge.max_seconds = 1.0} {
    %w = arith.constant dense_resource<__elided__> : !m
    %s = arith.constant sparse<[[0, 7], [23, 2]], [1.0, 2.0]> : !m
    %0 = linalg.matvec {ridge.precision = "int4"} ins(%w, %x : !m, !v) outs(%y : !r) -> !r
    %1 = linalg.matvec ins(%s, %x : !m, !v) outs(%0 : !r) -> !r
    %2 = linalg.matvec {ridge.expect_bound = "memory"} ins(%a, %x : !m, !v) outs(%1 : !r) -> !r
    %3 = linalg.matvec {ridge.schedule = {collapse = [], layout = [], order = [0, 1], pack = [], registers = [2, 8],
        threads = [1, 1], tiles = [[0, 16]], vector = 1}} ins(%b, %x : !m, !v) outs(%y : !r) -> !r
    %4 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, #all], iterator_types = ["parallel", "parallel"]}
        ins(%3 : !r) outs(%b : !m) attrs = {ridge.schedule = {layout = [1, 0]}, ridge.band = {block = [4], stages = 2, threads = 1}} {
    ^bb0(%in: f32, %out: f32):
      %sum = arith.addf %in, %out : f32
      linalg.yield %sum : f32
    } -> !m
    return %2, %4 : !r, !m
  })";

static LogicalResult run(StringRef pipeline, ModuleOp module) {
  PassManager pm(module.getContext());
  return success(succeeded(parsePassPipeline(pipeline, pm)) &&
                 succeeded(pm.run(module)));
}

static Attribute makeAttribute(FuzzedDataProvider &input, Builder b) {
  switch (input.ConsumeIntegralInRange(0, 6)) {
  case 0:
    return b.getI64IntegerAttr(input.ConsumeIntegral<int8_t>());
  case 1:
    return b.getI64IntegerAttr(input.ConsumeIntegral<int64_t>());
  case 2:
    return b.getF64FloatAttr(
        llvm::bit_cast<double>(input.ConsumeIntegral<int64_t>()));
  case 3:
    return b.getStringAttr(input.ConsumeRandomLengthString(16));
  case 4:
    return b.getIntegerAttr(
        b.getIntegerType(input.ConsumeIntegralInRange(1, 130),
                         input.ConsumeBool()),
        0);
  case 5:
    return b.getArrayAttr({});
  default:
    return b.getDictionaryAttr({});
  }
}

/// Replaces, removes or repeats some part of `attribute`.
static Attribute edit(Attribute attribute, FuzzedDataProvider &input,
                      Builder b) {
  int action = input.ConsumeIntegralInRange(0, 7);
  auto pick = [&](size_t count) {
    return input.ConsumeIntegralInRange<size_t>(0, count - 1);
  };
  if (auto array = dyn_cast<ArrayAttr>(attribute); array && action < 7) {
    SmallVector<Attribute> entries(array.getValue());
    if (entries.empty() || action == 6)
      entries.push_back(makeAttribute(input, b));
    else if (auto *entry = &entries[pick(entries.size())]; action == 5)
      entries.erase(entry);
    else
      *entry = edit(*entry, input, b);
    return b.getArrayAttr(entries);
  }
  auto keys = dyn_cast<DictionaryAttr>(attribute);
  if (!keys || keys.empty() || action == 7)
    return makeAttribute(input, b);
  NamedAttrList entries(keys);
  NamedAttribute entry = keys.getValue()[pick(keys.size())];
  if (action == 6)
    entries.erase(entry.getName());
  else
    entries.set(entry.getName(), edit(entry.getValue(), input, b));
  return entries.getDictionary(b.getContext());
}

using Edit = std::function<void(FuzzedDataProvider &)>;

static std::vector<Edit> findEdits(ModuleOp module) {
  std::vector<Edit> edits;
  Builder b(module);
  module.walk([&](Operation *op) {
    for (NamedAttribute entry : op->getDiscardableAttrs())
      if (StringAttr name = entry.getName();
          name.strref().starts_with("ridge."))
        edits.emplace_back([=](auto &input) {
          op->setAttr(name, edit(op->getAttr(name), input, b));
        });
    if (auto function = dyn_cast<func::FuncOp>(op))
      edits.emplace_back([=](auto &input) mutable {
        function.setArgAttr(
            0, "ridge.sparsity",
            edit(function.getArgAttr(0, "ridge.sparsity"), input, b));
      });
  });
  return edits;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A context never frees an attribute, so each input has its own.
  std::unique_ptr<MLIRContext> context = ridge::createContext();
  context->disableMultithreading();
  context->getDiagEngine().registerHandler([](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(kModule, context.get());
  ridge::fillElidedWeights(*module, 0);
  FuzzedDataProvider input(data, size);
  // Either the user's attributes, or those that Ridge has added to them.
  if (input.ConsumeBool() &&
      failed(run("ridge-optimize{target=avx2-server quantize=true apply=false}",
                 *module)))
    llvm::reportFatalInternalError("the valid module was refused");
  std::vector<Edit> edits = findEdits(*module);
  for (int count = 0; count < 4 && input.remaining_bytes(); ++count)
    edits[input.ConsumeIntegralInRange<size_t>(0, edits.size() - 1)](input);

  (void)run("ridge-expect{target=avx2-server}", *module);
  (void)run("ridge-optimize{target=avx2-server "
            "quantize=true},ridge-emit-sparse-kernels",
            *module);
  if (failed(verify(*module)))
    llvm::reportFatalInternalError("the IR is left invalid");
  return 0;
}
