// The passes ridge-expect and ridge-track-expectations.

#include "Guard.h"

#include "Analysis/AttributeNames.h"
#include "CodeGen/Expectations.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/FileSystem.h"

namespace ridge {
#define GEN_PASS_DEF_EXPECTPASS
#define GEN_PASS_DEF_TRACKEXPECTATIONSPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

bool guard::rejectLLVM(Operation *function, Location location,
                       Verdict &verdict) {
  auto findLLVM = [](Operation *op) {
    return isa<LLVM::LLVMFuncOp, LLVM::LoadOp, LLVM::StoreOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (!function || !function->walk(findLLVM).wasInterrupted())
    return false;
  if (verdict.rejected.insert(function).second)
    verdict.fail(location) << "code in the LLVM dialect cannot be priced; run "
                              "ridge-expect before the conversion to it";
  return true;
}

/// Points out the attributes that look like expectations and are not checked.
static void checkNames(ModuleOp module, Verdict &verdict) {
  auto check = [&](ArrayRef<NamedAttribute> attributes, Location location,
                   bool takesBudgets, bool takesOpExpectations) {
    for (NamedAttribute attribute : attributes) {
      StringRef name = attribute.getName();
      if (isMisspelt(name)) {
        InFlightDiagnostic message = verdict.doubt(location);
        message << "unknown attribute " << name << " is ignored";
        if (StringRef nearest = suggestName(name); !nearest.empty())
          message << "; did you mean " << nearest << "?";
      } else if (isBudget(name) && !takesBudgets) {
        verdict.doubt(location)
            << name << " is ignored here; it belongs on a function with a body";
      } else if (isOpExpectation(name) && !takesOpExpectations) {
        verdict.fail(location) << name << " belongs on an op in a function";
      }
    }
  };
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function || isa<ModuleOp>(op))
      check(op->getAttrs(), op->getLoc(), function && !function.isExternal(),
            false);
    if (!function)
      return;
    SmallVector<DictionaryAttr> signature;
    function.getAllArgAttrs(signature);
    function.getAllResultAttrs(signature);
    for (DictionaryAttr attributes : signature)
      if (attributes)
        check(attributes.getValue(), op->getLoc(), false, false);
  });
  for (const Expectation &expected : findExpectations(module))
    check(expected.attributes.getValue(), expected.location, false, true);
}

/// In one write, since the tests of a suite run side by side.
static llvm::Error appendToFile(StringRef path, StringRef text) {
  std::error_code error;
  llvm::raw_fd_ostream os(path, error, llvm::sys::fs::OF_Append);
  if (!error) {
    os.SetUnbuffered();
    os << text;
    error = os.error();
    os.clear_error();
  }
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

namespace {
struct Expect : ridge::impl::ExpectPassBase<Expect> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Stages::getDependentDialects(registry);
  }

  LogicalResult check(ModuleOp module) {
    if (!(maxSeconds >= 0))
      return emitError(module.getLoc(), "max-seconds must not be negative");
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return emitError(module.getLoc(), toString(sizes.takeError()));
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return failure();
    Stages stages(module, *machine, threads, *sizes);
    if (!stages.getCosts(Stages::Given))
      return failure();

    Verdict verdict{strict};
    std::string lines;
    llvm::raw_string_ostream log(lines);
    checkNames(module, verdict);
    checkBudgets(stages, maxSeconds, record.empty() ? nullptr : &log, verdict);
    checkOps(stages, verdict);
    if (!verdict.checks && !verdict.hasFailed)
      verdict.doubt(module.getLoc())
          << "ridge-expect checked nothing: it found no expectation, such as "
             "ridge.max_seconds on a function or ridge.expect_bound on an op. "
             "If an earlier pass replaces such ops, run "
             "ridge-track-expectations before it";
    if (verdict.hasFailed)
      return failure();
    if (!record.empty())
      if (llvm::Error error = appendToFile(record, lines))
        return emitError(module.getLoc(), toString(std::move(error)));
    return success();
  }

  void runOnOperation() override {
    if (failed(check(getOperation())))
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct TrackExpectations
    : ridge::impl::TrackExpectationsPassBase<TrackExpectations> {
  void runOnOperation() override {
    // This also spares the module a run of the verifier.
    if (!trackExpectations(getOperation()))
      markAllAnalysesPreserved();
  }
};
} // namespace
