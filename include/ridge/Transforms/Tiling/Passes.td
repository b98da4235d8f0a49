// Ridge's tiling passes.

include "ridge/Transforms/PassBase.td"
