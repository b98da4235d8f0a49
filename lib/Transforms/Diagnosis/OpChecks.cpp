// Checks the bound and the decisions that are expected of an op.

#include "Guard.h"

#include "Analysis/AttributeNames.h"
#include "Analysis/Cost/LoweredOps.h"
#include "CodeGen/Expectations.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Data/Quantization/Formats.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

/// The row of `op`, or of the loop of lowered code that it is in.
static const OpDiagnosis *findRow(Operation *op, const CostAnalysis &costs) {
  for (; op; op = op->getParentOp())
    if (const OpDiagnosis *row = costs.lookup(op))
      return row;
  return nullptr;
}

/// The row that does the work of the op. Of several, the dearest.
static const OpDiagnosis *findRow(const Expectation &expected,
                                  const CostAnalysis &costs) {
  if (expected.op)
    return findRow(expected.op, costs);
  const OpDiagnosis *dearest = nullptr;
  auto rank = [](const OpDiagnosis *row) {
    return !row ? -1 : row->isKnown() ? row->totalSeconds : HUGE_VAL;
  };
  for (Operation *op : expected.remains)
    if (const OpDiagnosis *row = findRow(op, costs); rank(row) > rank(dearest))
      dearest = row;
  return dearest;
}

static InFlightDiagnostic refute(const Expectation &expected,
                                 const Twine &wanted, Verdict &verdict) {
  return verdict.fail(expected.location)
         << expected.opName << " should " << wanted << ", but ";
}

static void checkBound(const Expectation &expected, Attribute written,
                       const OpDiagnosis *row, Verdict &verdict) {
  auto bound = dyn_cast<StringAttr>(written);
  if (!bound || (bound != "compute" && bound != "memory")) {
    verdict.fail(expected.location)
        << kExpectBoundAttrName << R"( must be "compute" or "memory")";
    return;
  }
  if (row && row->bound() == bound)
    return;
  InFlightDiagnostic error =
      refute(expected, "be " + bound.strref() + "-bound", verdict);
  if (!row || !row->isKnown()) {
    error << (row ? row->unknownReason : "it does no work");
    return;
  }
  error << "is " << row->bound() << "-bound";
  if (!row->isFused)
    error.attachNote(row->op->getLoc())
        << row->name << " computes for "
        << formatSeconds(row->time->computeSeconds)
        << ", and its slowest level of memory needs "
        << formatSeconds(*llvm::max_element(row->time->levelSeconds));
}

/// Whether `op`, or a function that it calls, computes on vectors.
static bool usesVectors(Operation *op) {
  llvm::SetVector<Operation *> scopes;
  scopes.insert(op);
  bool found = false;
  for (size_t next = 0; next < scopes.size(); ++next)
    scopes[next]->walk([&](Operation *inner) {
      found |= cost::hasVectors(inner);
      if (auto call = dyn_cast<CallOpInterface>(inner))
        if (Operation *callee = call.resolveCallable())
          scopes.insert(callee);
    });
  return found;
}

/// Ridge notes its decisions on a kernel's call. For any other code, they are
/// read off `code`. The format is empty if that no longer shows it.
static Decisions findDecisions(const Expectation &expected, Operation *code) {
  if (expected.decisions) {
    Decisions decided = *expected.decisions;
    decided.isVectorized &= usesVectors(code);
    return decided;
  }
  Decisions found;
  found.isVectorized = usesVectors(code);
  if (Attribute recorded = code->getAttr(kSparseKernelAttrName)) {
    std::optional<SparseKernel> kernel =
        llvm::expectedToOptional(parseKernelAttr(recorded));
    found.isVectorized = kernel && kernel->lanes > 1;
  }
  if (isa<linalg::LinalgOp>(code))
    found.format = getStorageFormat(code);
  // Loops are fused if they also hold arithmetic that stems from another op.
  if (!expected.op && !isa<linalg::LinalgOp>(code))
    code->walk([&](Operation *op) {
      found.isFused |= op->hasTrait<OpTrait::Elementwise>() &&
                       !op->getOperand(0).getType().isIndex() &&
                       !expected.remains.contains(op);
    });
  return found;
}

static void checkFlag(const Expectation &expected, NamedAttribute written,
                      bool actual, Verdict &verdict) {
  auto flag = dyn_cast<BoolAttr>(written.getValue());
  if (!flag && !isa<UnitAttr>(written.getValue())) {
    verdict.fail(expected.location)
        << written.getName().strref() << " must be true or false";
    return;
  }
  if (actual == (!flag || flag.getValue()))
    return;
  if (written.getName() == kExpectFusedAttrName)
    refute(expected, actual ? "not be fused" : "be fused", verdict)
        << (actual ? "shares its loops with other ops" : "runs on its own");
  else
    refute(expected, actual ? "not be vectorized" : "be vectorized", verdict)
        << (actual ? "runs as vector code" : "runs as scalar code");
}

/// A family, such as "int4" or "BSR", stands for each of its members.
static bool isFormat(StringRef actual, StringRef wanted) {
  bool isQuantized = quantization::findFormat(actual);
  if (wanted == "quantized")
    return isQuantized;
  if (wanted == "sparse")
    return !isQuantized && actual != "dense";
  return actual.consume_front_insensitive(wanted) &&
         (actual.empty() || actual[0] == '-' || actual[0] == ' ');
}

static void checkFormat(const Expectation &expected, Attribute written,
                        StringRef actual, Verdict &verdict) {
  auto wanted = dyn_cast<StringAttr>(written);
  if (!wanted || wanted.empty())
    verdict.fail(expected.location)
        << kExpectFormatAttrName
        << R"( must be a name, such as "int8" or "CSR")";
  else if (actual.empty())
    refute(expected, "have the format " + wanted.strref(), verdict)
        << "the code that it has become shows none";
  else if (!isFormat(actual, wanted))
    refute(expected, "have the format " + wanted.strref(), verdict)
        << "has " << actual;
}

static void checkStage(Stages &stages, Stages::Stage stage, Verdict &verdict) {
  const CostAnalysis *costs = stages.getCosts(stage);
  verdict.hasFailed |= !costs;
  if (!costs)
    return;
  for (const Expectation &expected : findExpectations(stages.getModule(stage)))
    for (NamedAttribute written : expected.attributes) {
      StringRef name = written.getName();
      if (!isOpExpectation(name) ||
          (name == kExpectBoundAttrName) != (stage == Stages::Given))
        continue;
      const OpDiagnosis *row = findRow(expected, *costs);
      if (!expected.op && !row) {
        verdict.doubt(expected.location)
            << name << " is not checked: nothing is left of " << expected.opName
            << ", or a pass has dropped its location";
        continue;
      }
      ++verdict.checks;
      if (name == kExpectBoundAttrName) {
        checkBound(expected, written.getValue(), row, verdict);
        continue;
      }
      Decisions actual = findDecisions(expected, row ? row->op : expected.op);
      if (name == kExpectFormatAttrName)
        checkFormat(expected, written.getValue(), actual.format, verdict);
      else
        checkFlag(expected, written,
                  name == kExpectFusedAttrName ? actual.isFused
                                               : actual.isVectorized,
                  verdict);
    }
}

void guard::checkOps(Stages &stages, Verdict &verdict) {
  bool hasBounds = false, hasDecisions = false;
  for (const Expectation &expected :
       findExpectations(stages.getModule(Stages::Given))) {
    Operation *op = expected.op || expected.remains.empty()
                        ? expected.op
                        : expected.remains.back();
    for (NamedAttribute written : expected.attributes) {
      if (!isOpExpectation(written.getName()))
        continue;
      if (op && rejectLLVM(op->getParentOfType<FunctionOpInterface>(),
                           expected.location, verdict))
        return;
      (written.getName() == kExpectBoundAttrName ? hasBounds : hasDecisions) =
          true;
    }
  }
  if (hasBounds)
    checkStage(stages, Stages::Given, verdict);
  if (hasDecisions)
    checkStage(stages, Stages::Kernels, verdict);
}
