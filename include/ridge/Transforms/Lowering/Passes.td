// Ridge's lowering passes.

include "ridge/Transforms/PassBase.td"
