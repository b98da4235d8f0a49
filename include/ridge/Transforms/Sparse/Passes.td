// Ridge's sparse passes.

include "ridge/Transforms/PassBase.td"
