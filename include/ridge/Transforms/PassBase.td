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
def SearchOption : Option<"search", "search", "std::string", [{"gradient"}],
    "How to find cache tiles: gradient or exhaustive">;
def SignaturesOption : Option<"signatures", "signatures", "bool", "false",
    "Let encodings change the types of public functions">;

def PrecisionOptions {
  list<Option> all = [
    Option<"maxError", "max-error", "double", "0.05",
           "Limit on each op's relative RMS error">,
    Option<"qualityWeight", "quality-weight", "double", "0.6",
           "Weight of quality against speed, from 0 to 1">,
    ListOption<"formats", "formats", "std::string",
               "Formats or families to consider (all)">,
    Option<"activations", "activations", "std::string", [{"auto"}],
           "Round activations to int8: auto, keep or int8">,
    ListOption<"samples", "samples", "std::string",
               ".npy files of activations to measure errors on">,
    Option<"errorBudget", "error-budget", "double", "0",
           "Limit on the combined error of a function's ops; 0 is none">,
    Option<"narrowCompute", "narrow-compute", "bool", "false",
           "Let compute-bound ops use a faster int8 unit">,
    Option<"statistics", "statistics", "std::string", [{""}],
           "File from ridge-run --calibrate, to round weights by">,
    Option<"maxModelError", "max-model-error", "double", "-1",
           "Limit on the predicted error of a function's results; -1 is none">
  ];
}

// What generated kernels, and the storages that they read, are made of.
def KernelDialects {
  list<string> all = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::cf::ControlFlowDialect",
    "mlir::func::FuncDialect", "mlir::linalg::LinalgDialect",
    "mlir::LLVM::LLVMDialect", "mlir::math::MathDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect",
    "mlir::sparse_tensor::SparseTensorDialect", "mlir::tensor::TensorDialect",
    "mlir::vector::VectorDialect"
  ];
}

#endif // RIDGE_TRANSFORMS_PASSBASE_TD
