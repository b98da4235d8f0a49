// Deprecated: this file has moved.

#include "ridge/Planning/Kernels/Fusion.h"
