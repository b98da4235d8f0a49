// Ridge's diagnosis passes.

include "ridge/Transforms/PassBase.td"
