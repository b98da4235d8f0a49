// Explains decisions through MLIR's remark engine.

#include "ridge/Support/Remarks.h"

#include "mlir/IR/Remarks.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <mutex>

using namespace mlir;

void ridge::emitRemark(RemarkKind kind, Operation *scope, Location location,
                       StringLiteral category, StringLiteral name,
                       const Twine &message) {
  auto function = dyn_cast<FunctionOpInterface>(scope);
  if (!function)
    function = scope->getParentOfType<FunctionOpInterface>();
  // A version repeats the ops of its function. One remark on that function
  // tells of it, and `print-choices` has its kernels.
  if (function && function->hasAttr(kVersionAttrName))
    return;
  auto options = remark::RemarkOpts::name(name).category(category).function(
      function ? function.getName() : "");
  // Nested passes run side by side, and the engine has no lock of its own.
  static std::mutex engine;
  std::lock_guard<std::mutex> lock(engine);
  (kind == RemarkKind::Chosen     ? remark::passed(location, options)
   : kind == RemarkKind::Declined ? remark::missed(location, options)
                                  : remark::analysis(location, options))
      << StringRef(message.str());
}

void ridge::remarkChosen(Operation *op, StringLiteral category,
                         StringLiteral name, const Twine &message) {
  emitRemark(RemarkKind::Chosen, op, op->getLoc(), category, name, message);
}

void ridge::remarkDeclined(Operation *op, StringLiteral category,
                           StringLiteral name, const Twine &message) {
  emitRemark(RemarkKind::Declined, op, op->getLoc(), category, name, message);
}

void ridge::remarkAssumed(Operation *op, StringLiteral category,
                          StringLiteral name, const Twine &message) {
  emitRemark(RemarkKind::Assumed, op, op->getLoc(), category, name, message);
}
