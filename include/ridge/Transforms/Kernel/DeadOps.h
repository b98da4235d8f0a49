// Deprecated: this file has moved.

#include "ridge/CodeGen/Builder/DeadOps.h"
