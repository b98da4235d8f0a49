// Finds the target that a pass works for.

#include "ridge/Analysis/TargetLookup.h"

#include "ridge/Analysis/TargetDlti.h"
#include "ridge/Support/Remarks.h"

using namespace mlir;
using namespace ridge;

FailureOr<Target> ridge::lookupTarget(ModuleOp module, StringRef option) {
  if (option.empty())
    return readDltiTarget(module);
  llvm::Expected<Target> target = loadTarget(option);
  if (!target)
    return emitError(module.getLoc(), llvm::toString(target.takeError()));
  return std::move(*target);
}

Target ridge::codegenTarget(ModuleOp module, const Target &target) {
  if (!target.hasOnlyRates() && target.vectorBits)
    return target;
  remarkAssumed(module, "ridge-target", "BorrowedHost",
                "target '" + target.name + "' gives only rates" +
                    (target.hasOnlyRates() ? "" : " and caches") +
                    "; code is generated for the host's caches and vectors");
  return detectHost();
}

void ridge::remarkOnThreads(ModuleOp module, const Target &target,
                            unsigned threads) {
  if (threads > target.cores)
    remarkAssumed(module, "ridge-target", "Threads",
                  "threads=" + Twine(threads) + " is more than the cores of " +
                      target.name + ", so at most " + Twine(target.cores) +
                      " threads are used");
}
