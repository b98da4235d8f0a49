// Checks the budgets of functions, and names the ops that use them up.

#include "Guard.h"

#include "Analysis/AttributeNames.h"
#include "Analysis/Cost/Addresses.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Support/Json.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

// A failure names at most this many ops, the dearest first.
static constexpr size_t kMaxNotes = 8;
// These stop recursion, and trees of calls that grow exponentially.
static constexpr size_t kMaxCallDepth = 64;
static constexpr int64_t kMaxVisits = 4000000;

namespace {
/// What one op adds to a total, or why that is not known.
struct Share {
  Location location;
  double amount;
  std::string text;
};

struct Measurement {
  double total = 0;
  std::vector<Share> shares, unknown;
  int64_t unknownOps = 0;
};

/// Counts the allocations, or the copies, of one call of a function.
struct EventCounter {
  void count(Operation *op, cost::Addresses &frame, const Count &times);
  void countCall(CallOpInterface call, cost::Addresses &frame,
                 const Count &times);
  void add(Operation *op, const Twine &text, const Count &times);

  bool countsCopies;
  Measurement result;
  SymbolTableCollection symbols;
  SmallVector<Operation *> calls;
  int64_t visits = 0;
};
} // namespace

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

/// True for a kernel that loads data and does nothing to it but store it.
static bool onlyMovesData(Operation *kernel) {
  bool loads = false, computes = false;
  kernel->walk([&](Operation *op) {
    std::optional<cost::MemoryOp> access = cost::MemoryOp::get(op);
    loads |= access && !access->isWrite;
    computes |= op->hasTrait<OpTrait::Elementwise>() &&
                !getElementTypeOrSelf(op->getOperand(0)).isIndex() &&
                !op->getOperand(0).getType().isInteger(1);
  });
  return loads && !computes;
}

static bool isInKernel(Operation *op) {
  return op->getParentOfType<FunctionOpInterface>()->hasAttr(kKernelAttrName);
}

static std::string describeSize(Value buffer) {
  auto type = cast<ShapedType>(buffer.getType());
  int64_t width = getElementBytes(type.getElementType());
  return type.hasStaticShape() && width
             ? formatBytes(double(type.getNumElements()) * width)
             : "a buffer";
}

void EventCounter::add(Operation *op, const Twine &text, const Count &times) {
  // Equal ops share a kernel, so its call knows better which op it is for.
  if (isInKernel(op) && !calls.empty())
    op = calls.back();
  std::string name = op->getName().getStringRef().str();
  if (auto call = dyn_cast<func::CallOp>(op))
    name += " @" + call.getCallee().str();
  Share share{op->getLoc(), double(*times), (name + " " + text).str()};
  if (!times.isNumber()) {
    share.text += times.isUnknown() ? ": " + times.reason().str()
                                    : ", and it is not known how often";
    return result.unknown.push_back(share);
  }
  result.total += share.amount;
  result.shares.push_back(share);
}

void EventCounter::countCall(CallOpInterface call, cost::Addresses &frame,
                             const Count &times) {
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
  if (!callee || callee.isExternal())
    return add(call, "is not followed", Count::unknown("it has no body"));
  if (calls.size() == kMaxCallDepth || visits > kMaxVisits)
    return add(call, "is not followed",
               Count::unknown("calls are too many or nest too deeply"));
  if (countsCopies && callee->hasAttr(kKernelAttrName) && onlyMovesData(callee))
    add(call, "only copies", times);
  calls.push_back(call);
  frame.enterCall(call, callee,
                  [&](cost::Addresses &inner) { count(callee, inner, times); });
  calls.pop_back();
}

void EventCounter::count(Operation *op, cost::Addresses &frame,
                         const Count &times) {
  ++visits;
  if (auto call = dyn_cast<CallOpInterface>(op))
    return countCall(call, frame, times);
  bool isClone = isa<bufferization::CloneOp>(op);
  if (!countsCopies && (isClone || isa<memref::AllocOp, memref::ReallocOp>(op)))
    add(op, "allocates " + describeSize(op->getResult(0)), times);
  if (countsCopies && (isClone || (isa<memref::CopyOp, linalg::CopyOp>(op) &&
                                   op->getOperand(0) != op->getOperand(1))))
    add(op, "copies " + describeSize(op->getOperands().back()), times);

  Count inner = times;
  if (isa<LoopLikeOpInterface>(op))
    for (const cost::LoopAxis &axis : frame.sizes.getAxes(op))
      inner *= axis.trips;
  // If the condition is not known, both sides of a branch count.
  auto branch = dyn_cast<scf::IfOp>(op);
  Count holds = branch ? frame.sizes.integer(branch.getCondition()) : -1;
  for (Region &region : op->getRegions())
    if (!inner.is(0) && !holds.is(region.getRegionNumber()))
      for (Block &block : region) {
        Count repeats = block.isReachable(&block)
                            ? Count::unknown("it is in a loop of blocks")
                            : inner;
        for (Operation &nested : block)
          count(&nested, frame, repeats);
      }
}

static Measurement countEvents(FunctionOpInterface function,
                               const DynamicSizes &option, bool countsCopies) {
  cost::SizeEvaluator sizes(function, option, nullptr);
  cost::Addresses frame(sizes);
  EventCounter counter{countsCopies};
  counter.count(function, frame, 1);
  return std::move(counter.result);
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
