// Deprecated: this file has moved.

#include "ridge/CodeGen/Builder/Constants.h"
