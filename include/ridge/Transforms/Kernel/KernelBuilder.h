// Deprecated: this file has moved.

#include "ridge/CodeGen/Builder/KernelBuilder.h"
