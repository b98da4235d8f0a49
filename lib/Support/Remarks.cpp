// Explains decisions through MLIR's remark engine.

#include "ridge/Support/Remarks.h"

#include "mlir/IR/Remarks.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

static remark::RemarkOpts optionsFor(Operation *op, StringRef category,
                                     StringRef name) {
  auto options = remark::RemarkOpts::name(name).category(category);
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    function = op->getParentOfType<FunctionOpInterface>();
  return function ? options.function(function.getName()) : options;
}

void ridge::remarkChosen(Operation *op, StringLiteral category,
                         StringLiteral name, const Twine &message) {
  remark::passed(op->getLoc(), optionsFor(op, category, name))
      << StringRef(message.str());
}

void ridge::remarkDeclined(Operation *op, StringLiteral category,
                           StringLiteral name, const Twine &message) {
  remark::missed(op->getLoc(), optionsFor(op, category, name))
      << StringRef(message.str());
}

void ridge::remarkAssumed(Operation *op, StringLiteral category,
                          StringLiteral name, const Twine &message) {
  remark::analysis(op->getLoc(), optionsFor(op, category, name))
      << StringRef(message.str());
}
