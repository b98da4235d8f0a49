// Options that several of Ridge's passes share.

#ifndef RIDGE_TRANSFORMS_PASSBASE_TD
#define RIDGE_TRANSFORMS_PASSBASE_TD

include "mlir/Pass/PassBase.td"

class RidgePass<string name> : Pass<name, "::mlir::ModuleOp">;

def TargetOption : Option<"target", "target", "std::string", [{""}],
    "Built-in target or JSON file (default: the module's DLTI, else host)">;
def ThreadsOption : Option<"threads", "threads", "unsigned", "1",
    "Threads that the generated code may use; 0 is all cores">;
def StrictFpOption : Option<"strictFp", "strict-fp", "bool", "false",
    "Give the same floating-point bits as the unoptimized lowering">;

#endif // RIDGE_TRANSFORMS_PASSBASE_TD
