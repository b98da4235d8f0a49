// Deprecated: this file has moved.

#include "ridge/Planning/Analyses.h"
