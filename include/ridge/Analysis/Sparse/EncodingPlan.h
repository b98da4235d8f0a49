// Deprecated: this file has moved.

#include "ridge/Planning/Encodings/EncodingPlan.h"
