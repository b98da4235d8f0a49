// Which release this is.

#ifndef RIDGE_SUPPORT_VERSION_H
#define RIDGE_SUPPORT_VERSION_H

#include "llvm/Support/raw_ostream.h"

namespace ridge {

/// "0.1.0".
const char *getVersion();

/// What the tools print for --version.
void printVersion(llvm::raw_ostream &os);

} // namespace ridge

#endif // RIDGE_SUPPORT_VERSION_H
