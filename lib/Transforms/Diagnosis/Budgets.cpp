// Checks the budgets of functions, and names the ops that use them up.

#include "Guard.h"

#include "Analysis/AttributeNames.h"

#include "ridge/Support/Json.h"
#include "ridge/Support/Units.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

// A failure names at most this many ops, the dearest first.
static constexpr size_t kMaxNotes = 8;

/// The time of each kernel, or its bytes.
static Measurement measureRows(const FunctionDiagnosis &function,
                               bool inBytes) {
  Measurement result;
  result.total = inBytes ? function.counts.bytes() : function.time.seconds;
  result.unknownOps = function.unknownOps;
  llvm::MapVector<const OpDiagnosis *, SmallVector<const OpDiagnosis *>>
      kernels;
  for (const OpDiagnosis &row : function.ops) {
    if (!row.isKnown() ||
        llvm::is_contained(llvm::make_first_range(row.details),
                           "unknown_ops_in_callee"))
      result.unknown.push_back({row.op->getLoc(), 0,
                                row.name.str() + " cannot be priced: " +
                                    (row.isKnown() ? "its callee has such ops"
                                                   : row.unknownReason)});
    else
      kernels[row.isFused && row.host ? &function.ops[*row.host] : &row]
          .push_back(&row);
  }
  for (auto &[root, rows] : kernels) {
    double amount = 0;
    for (const OpDiagnosis *row : rows)
      amount +=
          inBytes ? row->counts.bytes() * *row->executions : row->totalSeconds;
    std::string text = root->name.str();
    if (isa<CallOpInterface>(root->op))
      text += " @" + root->body.str();
    if (rows.size() > 1)
      text += llvm::formatv(", with {0} fused into it,", rows.size() - 1);
    text += inBytes ? " moves " + formatBytes(amount)
                    : " takes " + formatSeconds(amount);
    if (!root->executions.is(1))
      text += " in " + root->executions.str() + " executions";
    if (!inBytes)
      text += " and is " + root->bound().str() + "-bound";
    if (amount > 0)
      result.shares.push_back({root->op->getLoc(), amount, text});
  }
  return result;
}

namespace {
/// A kind of budget.
struct Resource {
  StringLiteral attribute;
  Stages::Stage stage;
  /// Between the function and the amount, in a failure.
  StringLiteral verb;
  std::string (*format)(double);
};
} // namespace

static std::string formatWhole(double count) {
  return llvm::formatv("{0:F0}", count);
}

static constexpr Resource kResources[] = {
    {kMaxSecondsAttrName, Stages::Given, "is predicted to take", formatSeconds},
    {kMaxBytesAttrName, Stages::Kernels, "moves", formatBytes},
    {kMaxAllocationsAttrName, Stages::Buffers, "has an allocation count of",
     formatWhole},
    {kMaxCopiesAttrName, Stages::Buffers, "has a copy count of", formatWhole}};

static std::optional<double> readBudget(Operation *function, StringRef name,
                                        Verdict &verdict) {
  Attribute written = function->getAttr(name);
  if (name == kMaxSecondsAttrName) {
    if (auto seconds = dyn_cast<FloatAttr>(written);
        seconds && seconds.getValueAsDouble() > 0)
      return seconds.getValueAsDouble();
    verdict.fail(function->getLoc())
        << name << " must be a positive float, such as 1.0e-3";
    return std::nullopt;
  }
  if (auto count = dyn_cast<IntegerAttr>(written);
      count && !isa<BoolAttr>(count) &&
      (count.getType().isUnsignedInteger() || !count.getValue().isNegative()))
    return count.getValue().roundToDouble();
  verdict.fail(function->getLoc()) << name << " must be an integer, 0 or more";
  return std::nullopt;
}

static void report(FunctionOpInterface function, const Resource &resource,
                   double budget, Measurement found, Verdict &verdict) {
  bool isKnown = found.unknown.empty() && !found.unknownOps;
  if (isKnown && found.total <= budget)
    return;
  InFlightDiagnostic error = verdict.fail(function.getLoc());
  error << "@" << function.getName() << " ";
  if (isKnown) {
    std::string actual = resource.format(found.total),
                limit = resource.format(budget);
    if (actual == limit)
      actual = llvm::formatv("{0} ({1:E6})", actual, found.total);
    error << resource.verb << " " << actual << ", over its budget of " << limit;
  } else if (found.unknownOps) {
    error << "has a budget, but " << found.unknownOps
          << " of its ops cannot be priced; ridge-roofline lists them";
  } else {
    error << "has a " << resource.attribute << " that cannot be checked";
  }
  std::vector<Share> &notes = isKnown ? found.shares : found.unknown;
  llvm::stable_sort(notes, [](const Share &a, const Share &b) {
    return a.amount > b.amount;
  });
  for (const Share &share : ArrayRef(notes).take_front(kMaxNotes)) {
    Diagnostic &note = error.attachNote(share.location) << share.text;
    if (resource.stage == Stages::Buffers && share.amount > 1)
      note << ", " << formatWhole(share.amount) << " times";
  }
}

/// Says where a budget is written and what it needs to be, as a line of JSON.
static void logBudget(FunctionOpInterface function, StringRef name,
                      double budget, double needed, raw_ostream &log) {
  llvm::json::Object line{{"function", jsonText(function.getName().str())},
                          {"name", name},
                          {"budget", budget},
                          {"needed", needed}};
  if (auto at = function.getLoc()->findInstanceOf<FileLineColRange>()) {
    line["file"] = jsonText(at.getFilename().str());
    line["line"] = at.getStartLine();
  }
  log << llvm::json::Value(std::move(line)) << "\n";
}

static void checkResource(const Resource &resource, Stages &stages,
                          double maxSeconds, raw_ostream *log,
                          Verdict &verdict) {
  bool inBytes = resource.attribute == kMaxBytesAttrName;
  auto listBudgeted = [&](ModuleOp module) {
    SmallVector<FunctionOpInterface> functions;
    module.walk([&](FunctionOpInterface function) {
      if (!function.isExternal() && (function->hasAttr(resource.attribute) ||
                                     (resource.stage == Stages::Given &&
                                      maxSeconds && function.isPublic())))
        functions.push_back(function);
    });
    return functions;
  };
  SmallVector<FunctionOpInterface> given =
      listBudgeted(stages.getModule(Stages::Given));
  verdict.checks += given.size();
  if (given.empty() || llvm::any_of(given, [&](FunctionOpInterface function) {
        return rejectLLVM(function, function.getLoc(), verdict);
      }))
    return;

  // On a target with rates only, kernels have no price, and each op has bytes.
  Stages::Stage stage = inBytes && !Machine(stages.target).describesCore()
                            ? Stages::Given
                            : resource.stage;
  ModuleOp module = stages.getModule(stage);
  const CostAnalysis *costs =
      stage == Stages::Buffers ? nullptr : stages.getCosts(stage);
  if (!module || (stage != Stages::Buffers && !costs)) {
    verdict.fail(given.front().getLoc())
        << resource.attribute << " cannot be checked, for the reason above";
    return;
  }
  DenseMap<Operation *, const FunctionDiagnosis *> diagnoses;
  if (costs)
    for (const FunctionDiagnosis &function : costs->getDiagnosis()->functions)
      diagnoses[function.op] = &function;
  for (FunctionOpInterface function : listBudgeted(module)) {
    bool isWritten = function->hasAttr(resource.attribute);
    std::optional<double> budget =
        isWritten ? readBudget(function, resource.attribute, verdict)
                  : maxSeconds;
    if (!budget || (costs && !diagnoses.contains(function)))
      continue;
    Measurement found =
        costs ? measureRows(*diagnoses[function], inBytes)
              : countEvents(function, stages.sizes,
                            resource.attribute == kMaxCopiesAttrName);
    if (log && isWritten)
      logBudget(function, resource.attribute, *budget, found.total, *log);
    report(function, resource, log && isWritten ? HUGE_VAL : *budget,
           std::move(found), verdict);
  }
}

void guard::checkBudgets(Stages &stages, double maxSeconds, raw_ostream *log,
                         Verdict &verdict) {
  for (const Resource &resource : kResources)
    checkResource(resource, stages, maxSeconds, log, verdict);
}
