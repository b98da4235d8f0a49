// Which release this is.

#include "ridge/Support/Version.h"

#include "llvm/Config/llvm-config.h"

const char *ridge::getVersion() { return RIDGE_VERSION; }

void ridge::printVersion(llvm::raw_ostream &os) {
  os << "Ridge " << getVersion()
     << ", built with MLIR " LLVM_VERSION_STRING "\n";
}
