// Removes the temporaries that only carry data to or from a copy.

#ifndef RIDGE_LIB_LOWERING_FORWARDING_H
#define RIDGE_LIB_LOWERING_FORWARDING_H

#include "Callees.h"

namespace ridge {

/// Works on buffers that no pass has freed yet.
void forwardCopies(const Callee &callee);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_FORWARDING_H
