// Deprecated: this file has moved.

#include "ridge/Lowering/Passes.h.inc"
