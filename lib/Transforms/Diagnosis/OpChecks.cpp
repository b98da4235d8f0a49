// Checks the bound and the decisions that are expected of an op.

#include "Guard.h"

#include "Analysis/AttributeNames.h"
#include "Analysis/Lowered/LoweredOps.h"
#include "CodeGen/Expectations.h"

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

namespace {
/// Where the work of an op is done now. Of several places, the dearest.
struct Place {
  const OpDiagnosis *row = nullptr;
  std::optional<Decisions> decisions;
};
} // namespace

static Place findPlace(const Expectation &expected, const CostAnalysis &costs) {
  auto rank = [](const Place &place) {
    const OpDiagnosis *row = place.row;
    double seconds = !row ? -1 : row->isKnown() ? row->totalSeconds : HUGE_VAL;
    return std::pair(row && place.decisions, seconds);
  };
  Place dearest;
  for (const auto &[op, decisions] : expected.remains)
    if (Place place{findRow(op, costs), decisions}; rank(place) > rank(dearest))
      dearest = place;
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

/// Ridge notes its decisions. For any other code, they are read off the code.
/// The format is empty if that no longer shows it.
static Decisions findDecisions(const Expectation &expected,
                               const Place &place) {
  Operation *code = place.row ? place.row->op : expected.op;
  if (place.decisions) {
    Decisions decided = *place.decisions;
    decided.isVectorized &= usesVectors(code);
    return decided;
  }
  return {expected.sharesCode(code), usesVectors(code),
          isa<linalg::LinalgOp>(code) ? getStorageFormat(code) : ""};
}

static void checkFlag(const Expectation &expected, NamedAttribute written,
                      bool actual, const OpDiagnosis *row, Verdict &verdict) {
  auto flag = dyn_cast<BoolAttr>(written.getValue());
  if (!flag && !isa<UnitAttr>(written.getValue())) {
    verdict.fail(expected.location)
        << written.getName().strref() << " must be true or false";
    return;
  }
  if (actual == (!flag || flag.getValue()))
    return;
  bool isFusion = written.getName() == kExpectFusedAttrName;
  InFlightDiagnostic error = refute(expected,
                                    Twine(actual ? "not be " : "be ") +
                                        (isFusion ? "fused" : "vectorized"),
                                    verdict);
  if (isFusion)
    error << (actual ? "shares its loops with other ops" : "runs on its own");
  else
    error << (actual ? "runs as vector code" : "runs as scalar code");
  if (row && !actual)
    for (const auto &[key, value] : row->details)
      if (key == "not_tiled")
        error.attachNote() << "no kernel takes it, because "
                           << value.getAsString().value_or("").str();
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
      Place place = findPlace(expected, *costs);
      const OpDiagnosis *row = place.row;
      auto skip = [&](StringRef reason) {
        verdict.doubt(expected.location) << name << " of " << expected.opName
                                         << " is not checked: " << reason;
      };
      if (!expected.op && !row) {
        skip("nothing is left of the op, or a pass has dropped its location");
        continue;
      }
      bool isBound = name == kExpectBoundAttrName;
      Decisions actual = findDecisions(expected, place);
      if (isBound && place.decisions && isa<linalg::LinalgOp>(row->op)) {
        skip("it has become tiles, whose speed is up to the back end; run "
             "ridge-expect after they are vectorized");
        continue;
      }
      if (name == kExpectFormatAttrName && actual.format.empty()) {
        skip("its code no longer shows a format");
        continue;
      }
      ++verdict.checks;
      if (isBound)
        checkBound(expected, written.getValue(), row, verdict);
      else if (name == kExpectFormatAttrName)
        checkFormat(expected, written.getValue(), actual.format, verdict);
      else
        checkFlag(expected, written,
                  name == kExpectFusedAttrName ? actual.isFused
                                               : actual.isVectorized,
                  row, verdict);
    }
}

void guard::checkOps(Stages &stages, Verdict &verdict) {
  bool hasBounds = false, hasDecisions = false;
  for (const Expectation &expected :
       findExpectations(stages.getModule(Stages::Given))) {
    Operation *op =
        expected.remains.empty() ? nullptr : expected.remains.back().first;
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
