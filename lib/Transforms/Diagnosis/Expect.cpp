// The ridge-expect pass.

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Analyses.h"
#include "ridge/Support/Units.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

namespace ridge {
#define GEN_PASS_DEF_EXPECTPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static constexpr StringLiteral kBoundAttrName = "ridge.expect_bound";
static constexpr StringLiteral kBudgetAttrName = "ridge.max_seconds";

static LogicalResult checkBound(Operation *op, const OpDiagnosis *row) {
  auto expected = op->getAttrOfType<StringAttr>(kBoundAttrName);
  if (!expected || (expected != "compute" && expected != "memory"))
    return emitError(op->getLoc())
           << kBoundAttrName << R"( must be "compute" or "memory")";
  if (row && row->bound() == expected)
    return success();
  InFlightDiagnostic error = emitError(op->getLoc())
                             << op->getName() << " should be " << expected.str()
                             << "-bound, but ";
  if (!row || !row->isKnown())
    return error << (row ? row->unknownReason : "it does no work");
  return error << "is " << row->bound() << "-bound";
}

static LogicalResult checkBudget(const FunctionDiagnosis &function,
                                 double budget) {
  Location loc = function.op->getLoc();
  if (Attribute written = function.op->getAttr(kBudgetAttrName)) {
    auto seconds = dyn_cast<FloatAttr>(written);
    if (!seconds || !(seconds.getValueAsDouble() > 0))
      return emitError(loc)
             << kBudgetAttrName << " must be a positive float, such as 1.0e-3";
    budget = seconds.getValueAsDouble();
  } else if (!budget || !cast<FunctionOpInterface>(function.op).isPublic()) {
    return success();
  }
  if (function.unknownOps)
    return emitError(loc)
           << "@" << function.name << " has a budget, but "
           << function.unknownOps
           << " of its ops cannot be priced; ridge-roofline lists them";
  if (function.time.seconds <= budget)
    return success();
  return emitError(loc) << "@" << function.name << " is predicted to take "
                        << formatSeconds(function.time.seconds)
                        << ", over its budget of " << formatSeconds(budget);
}

namespace {
struct Expect : ridge::impl::ExpectPassBase<Expect> {
  using Base::Base;

  LogicalResult check(ModuleOp module) {
    if (!(maxSeconds >= 0))
      return emitError(module.getLoc(), "max-seconds must not be negative");
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return emitError(module.getLoc(), toString(sizes.takeError()));
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return failure();
    CostAnalysis costs(module, *machine, threads, *sizes);
    if (!costs.getDiagnosis())
      return failure();
    bool holds = true;
    for (const FunctionDiagnosis &function : costs.getDiagnosis()->functions)
      holds &= succeeded(checkBudget(function, maxSeconds));
    module.walk([&](Operation *op) {
      if (op->hasAttr(kBoundAttrName))
        holds &= succeeded(checkBound(op, costs.lookup(op)));
    });
    return success(holds);
  }

  void runOnOperation() override {
    if (failed(check(getOperation())))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};
} // namespace
