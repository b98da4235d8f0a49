// Measures the time of each op in code that runs in this process.

#include "ridge/Execution/Profiler.h"

#include "Clock.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Transforms/Diagnosis/BeforeAndAfter.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace ridge;

void Profiler::start(Stopwatch *watch) { watch->started = Clock::now(); }

void Profiler::stop(Stopwatch *watch) {
  double seconds = secondsSince(watch->started);
  watch->seconds += seconds;
  watch->hasRun = true;
  Profiler &profiler = *watch->profiler;
  std::chrono::duration<double> start = watch->started - profiler.callStarted;
  if (profiler.spans.size() < kMaxSpans)
    profiler.spans.push_back({watch->row, start.count(), seconds});
}

/// Calls a function of this process that takes one pointer.
template <typename T>
static void emitCall(OpBuilder &b, void (*function)(T *), T *argument) {
  Location loc = b.getUnknownLoc();
  Type pointer = LLVM::LLVMPointerType::get(b.getContext());
  auto address = [&](auto *value) -> Value {
    return LLVM::IntToPtrOp::create(
        b, loc, pointer,
        LLVM::ConstantOp::create(b, loc, b.getI64Type(),
                                 reinterpret_cast<int64_t>(value))
            .getResult());
  };
  LLVM::CallOp::create(b, loc,
                       LLVM::LLVMFunctionType::get(
                           LLVM::LLVMVoidType::get(b.getContext()), pointer),
                       ValueRange{address(function), address(argument)});
}

void Profiler::instrument(ModuleOp module) {
  module.getContext()->loadDialect<LLVM::LLVMDialect>();
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    // Threads would share a stopwatch.
    if (op->hasAttr(kKernelAttrName) || isa<scf::ForallOp, scf::ParallelOp>(op))
      return WalkResult::skip();
    OpDiagnosis *row = getRow(op);
    // The copy that a return has a row for is made later, by bufferization.
    if (!row || !row->outcome || op->hasTrait<OpTrait::IsTerminator>() ||
        (!isa<CallOpInterface>(op) &&
         op->getName().getStringRef() != row->name))
      return WalkResult::advance();
    OpBuilder b(op);
    watches[row] = {this, row};
    emitCall(b, start, &watches[row]);
    b.setInsertionPointAfter(op);
    emitCall(b, stop, &watches[row]);
    return WalkResult::skip();
  });
}

double Profiler::measure(const std::function<void()> &call) {
  double best = INFINITY;
  timeInterleaved({[&] {
    for (auto &[row, watch] : watches)
      watch = {this, row};
    spans.clear();
    callStarted = Clock::now();
    call();
    double seconds = secondsSince(callStarted);
    if (seconds >= best)
      return;
    best = seconds;
    fastestSpans = spans;
    for (auto &[row, watch] : watches)
      if (watch.hasRun)
        row->outcome->measuredSeconds = watch.seconds;
  }});
  return best;
}
