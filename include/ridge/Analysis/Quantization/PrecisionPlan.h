// Deprecated: this file has moved.

#include "ridge/Planning/Precision/PrecisionPlan.h"
