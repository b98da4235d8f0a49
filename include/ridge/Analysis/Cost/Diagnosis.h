// Deprecated: this file has moved.

#include "ridge/Planning/Diagnosis/Diagnosis.h"
