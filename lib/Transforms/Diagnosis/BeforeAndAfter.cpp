// Follows a module's ops through a pipeline, to say what it gains for each.

#include "ridge/Transforms/Diagnosis/BeforeAndAfter.h"

using namespace mlir;
using namespace ridge;

void ridge::tagOps(Diagnosis &diagnosis) {
  for (FunctionDiagnosis &function : diagnosis.functions)
    for (OpDiagnosis &row : function.ops)
      if (row.op)
        row.op->setLoc(OpaqueLoc::get(&row, row.op->getLoc()));
}

OpDiagnosis *ridge::getRow(Operation *op) {
  return OpaqueLoc::getUnderlyingLocationOrNull<OpDiagnosis *>(op->getLoc());
}

llvm::Expected<BeforeAndAfter>
BeforeAndAfter::start(ModuleOp module, const Target &target, unsigned threads,
                      const DynamicSizes &sizes) {
  BeforeAndAfter result;
  if (llvm::Error error = diagnose(module, target, 1, sizes, Code::Unoptimized)
                              .moveInto(result.before))
    return error;
  // The unoptimized code has one thread, however many the optimized code has.
  result.before.threads = threads;
  result.sizes = sizes;
  tagOps(result.before);
  return result;
}

static OpDiagnosis asRemoved(OpDiagnosis row) {
  row.outcome = {row.totalSeconds, 0};
  row.op = nullptr;
  row.host = std::nullopt;
  row.lever = std::nullopt;
  row.kernel = std::nullopt;
  row.counts = {};
  row.time.emplace();
  row.totalSeconds = 0;
  row.details = {{"removed", "not needed at run time"}};
  return row;
}

static void addOutcomes(const FunctionDiagnosis &before,
                        FunctionDiagnosis &after) {
  after.outcome = {before.time.seconds, after.time.seconds};
  // Of several ops that stem from one, the dearest stands for it.
  DenseMap<const OpDiagnosis *, const OpDiagnosis *> successors;
  for (const OpDiagnosis &row : after.ops) {
    const OpDiagnosis *&known = successors[getRow(row.op)];
    if (!known || row.totalSeconds > known->totalSeconds)
      known = &row;
  }
  for (OpDiagnosis &row : after.ops) {
    if (!row.isKnown())
      continue;
    OpDiagnosis *kernel = &row;
    while (kernel->host)
      kernel = &after.ops[*kernel->host];
    Outcome &outcome =
        kernel->outcome ? *kernel->outcome : kernel->outcome.emplace();
    outcome.afterSeconds += row.totalSeconds;
    if (const OpDiagnosis *origin = getRow(row.op);
        origin && successors[origin] == &row)
      outcome.beforeSeconds += origin->totalSeconds;
  }
  for (const OpDiagnosis &row : before.ops)
    if (row.isKnown() && !successors.contains(&row))
      after.ops.push_back(asRemoved(row));
}

llvm::Expected<Diagnosis> BeforeAndAfter::finish(ModuleOp module) const {
  llvm::Expected<Diagnosis> after =
      diagnose(module, before.target, before.threads, sizes);
  if (!after)
    return after;
  llvm::StringMap<const FunctionDiagnosis *> byName;
  for (const FunctionDiagnosis &function : before.functions)
    byName[function.name] = &function;
  for (FunctionDiagnosis &function : after->functions)
    if (const FunctionDiagnosis *old = byName.lookup(function.name))
      addOutcomes(*old, function);
  return after;
}
