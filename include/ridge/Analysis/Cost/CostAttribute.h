// Deprecated: this file has moved.

#include "ridge/Planning/Diagnosis/CostAttribute.h"
