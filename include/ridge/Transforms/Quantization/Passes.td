// Ridge's quantization passes.

include "ridge/Transforms/PassBase.td"
