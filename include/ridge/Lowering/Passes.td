// The steps of ridge-lower-to-llvm that upstream does not provide.

include "ridge/Transforms/PassBase.td"

def LowerLeftovers : RidgePass<"ridge-lower-leftovers"> {
  let summary = "Lower TOSA ops and lift branches, if there are any";
  let description = [{
    A step of `ridge-lower-to-llvm`. TOSA ops become linalg ops, and `cf`
    branches become `scf` ops.
  }];
}

def InPlaceOption : Option<"inPlace", "in-place", "bool", "false",
    "Let functions write the arguments that are marked writable">;

def ChooseSignatures : RidgePass<"ridge-choose-signatures"> {
  let summary = "Decide where public functions put their results";
  let description = [{
    A step of `ridge-lower-to-llvm`. Records a destination for each result that
    the [options](embedding.md#options-of-the-lowering) take out of a signature.
  }];
  let options = [
    InPlaceOption,
    Option<"outParams", "out-params", "bool", "false",
           "Give each tensor result a parameter">
  ];
}

def PassDestinations : RidgePass<"ridge-pass-destinations"> {
  let summary = "Write results where they are wanted, without a copy";
  let description = [{
    A step of `ridge-lower-to-llvm`, which also fits between any other
    bufferization and its deallocation. Kernels and other private functions
    take their results' buffers from their callers. A temporary that is only
    copied to or from another buffer is replaced by that buffer.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::memref::MemRefDialect"
  ];
}

def UseWorkspace : RidgePass<"ridge-use-workspace"> {
  let summary = "Move every allocation into a workspace from the caller";
  let description = [{
    A step of `ridge-lower-to-llvm` with `workspace=true`.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::memref::MemRefDialect"
  ];
}

def UseAllocator : RidgePass<"ridge-use-allocator"> {
  let summary = "Call other functions in place of malloc and free";
  let description = [{
    A step of `ridge-lower-to-llvm`, which works on the LLVM dialect.
  }];
  let options = [
    Option<"allocFunction", "alloc-function", "std::string", [{""}],
           "C function to call in place of malloc">,
    Option<"freeFunction", "free-function", "std::string", [{""}],
           "C function to call in place of free">
  ];
}

def PrepareBufferization : RidgePass<"ridge-prepare-bufferization"> {
  let summary = "Set up the calling convention and expand aggregate ops";
  let description = [{
    A step of `ridge-lower-to-llvm`. Gives each public function a C interface
    and read-only tensor arguments, lowers `ml_program` globals, and
    expands the ops that have no bufferization, such as `linalg.softmax`.
  }];
  let options = [InPlaceOption];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::bufferization::BufferizationDialect", "mlir::linalg::LinalgDialect",
    "mlir::math::MathDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect"
  ];
}

def CheckSizes : RidgePass<"ridge-check-sizes"> {
  let summary = "Assert that the dynamic sizes of each op agree";
  let description = [{
    A step of `ridge-lower-to-llvm`, which `ridge-clean-up` and the passes that
    emit dense and quantized kernels also take.
    Puts a `cf.assert` before each op for each rule
    about sizes that its types leave open and that no earlier assert implies.
    See [run-time checks](running.md#run-time-checks).
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::memref::MemRefDialect", "mlir::tensor::TensorDialect"
  ];
}

def PlanBuffers : RidgePass<"ridge-plan-buffers"> {
  let summary = "Share one allocation among temporaries and free the rest";
  let description = [{
    A step of `ridge-lower-to-llvm`. Temporaries of static size get offsets in
    one arena for each call, those in loops and the large scratch of kernels
    too, and reuse it when their lifetimes do not overlap. Those of dynamic size
    share a second one. Every other buffer is freed by upstream's
    ownership-based deallocation, and each result is an allocation of its own.
  }];
  let options = [
    Option<"stackBytes", "stack-bytes", "unsigned", "0",
           "An arena of at most this size is on the stack">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"
  ];
}

def Bufferize : RidgePass<"ridge-bufferize"> {
  let summary = "Run one-shot bufferization in near linear time";
  let description = [{
    A step of `ridge-lower-to-llvm`. Upstream's bufferization, followed by
    canonicalization. Long chains of updates and deep nests of loops are
    analysed in parts, and still work in place.
  }];
  let dependentDialects = [
    "mlir::bufferization::BufferizationDialect", "mlir::func::FuncDialect",
    "mlir::memref::MemRefDialect"
  ];
}

def FreeEarly : RidgePass<"ridge-free-early"> {
  let summary = "Free each temporary after its last use";
  let description = [{
    A step of `ridge-lower-to-llvm`. The frees that the program wrote stay where
    they are.
  }];
}

def HugePages : RidgePass<"ridge-huge-pages"> {
  let summary = "Ask Linux to back large allocations with huge pages";
  let description = [{
    A step of `ridge-lower-to-llvm`. A block of 32 MB or more is fresh memory in
    every call, and faulting it in 4 kB at a time takes longer than most ops.
    Such a block also starts on a page, so that its stores do not delay loads
    from the same offset of another.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"
  ];
}

def PrepareLLVM : RidgePass<"ridge-prepare-llvm"> {
  let summary = "Put kernels on threads and expand what LLVM lowers badly";
  let description = [{
    A step of `ridge-lower-to-llvm`. The `scf.forall` loops of Ridge's kernels
    become OpenMP loops, and kernels become internal to the module. Strided
    copies are expanded, so they call no runtime library.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
    "mlir::LLVM::LLVMDialect", "mlir::omp::OpenMPDialect",
    "mlir::vector::VectorDialect"
  ];
}

def PrefixSymbols : RidgePass<"ridge-prefix-symbols"> {
  let summary = "Give public functions a prefix, and names that C can spell";
  let description = [{
    Run it before `ridge-lower-to-llvm`, so that several modules can be linked
    into one program. Any character that a C identifier cannot hold becomes `_`,
    and more are appended if two names would then be equal.
  }];
  let options = [
    Option<"prefix", "prefix", "std::string", [{""}],
           "Letters, digits and underscores to put before each name">
  ];
}

def ReserveNames : RidgePass<"ridge-reserve-names"> {
  let summary = "Rename definitions that would capture calls of a runtime";
  let description = [{
    A step of `ridge-lower-to-llvm`. A function or global that is named like
    something in the C library or another runtime, such as `tanh` or `free`,
    becomes `local.tanh` or `local.free`.
  }];
}

def NameEntries : RidgePass<"ridge-name-entries"> {
  let summary = "Give the C entries of renamed functions their first names";
  let description = [{
    A step of `ridge-lower-to-llvm`. The entry of a function that
    `ridge-reserve-names` renamed is `_mlir_ciface_tanh` all the same.
  }];
}

def ExposeVersions : RidgePass<"ridge-expose-versions"> {
  let summary = "Have the versions of a function lowered as it is";
  let description = [{
    A step of `ridge-lower-to-llvm`. Makes the functions that `ridge.versions`
    lists public, so that their signatures change as the original's does.
  }];
  let options = [
    Option<"discard", "discard", "bool", "false", "Erase them instead">
  ];
}

def DispatchVersions : RidgePass<"ridge-dispatch-versions"> {
  let summary = "Make a function call its version for the sizes that it gets";
  let description = [{
    A step of `ridge-lower-to-llvm`, on buffers. Starts each function with a
    branch to each of its versions, which become private again.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::func::FuncDialect", "mlir::memref::MemRefDialect"
  ];
}

def FollowABI : RidgePass<"ridge-follow-abi"> {
  let summary = "Pass booleans and narrow integers as the triple's C ABI does";
  let description = [{
    A step of `ridge-lower-to-llvm`. Marks the arguments and results of public
    and external functions `signext` or `zeroext`. Fails on a triple that Ridge
    does not support, such as a big-endian one.
  }];
  let dependentDialects = ["mlir::LLVM::LLVMDialect"];
}

def PrepareMath : RidgePass<"ridge-prepare-math"> {
  let summary = "Rewrite the math ops that upstream lowers inaccurately";
  let description = [{
    A step of `ridge-lower-to-llvm`. [Numbers](numbers.md#where-stock-mlir-differs)
    lists the ops, such as `math.expm1` and arithmetic on bf16.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::func::FuncDialect",
    "mlir::LLVM::LLVMDialect", "mlir::math::MathDialect",
    "mlir::vector::VectorDialect"
  ];
}

def LowerChecks : RidgePass<"ridge-lower-checks"> {
  let summary = "Make failed asserts and allocations report their cause";
  let description = [{
    A step of `ridge-lower-to-llvm`. A `cf.assert` that fails, and a
    `memref.alloc` that overflows or gets no memory, call the internal function
    `__ridge_fail`, which prints to stderr and aborts.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::LLVM::LLVMDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect"
  ];
}

def ConstantsToBytes : RidgePass<"ridge-constants-to-bytes"> {
  let summary = "Retype large LLVM globals as byte arrays";
  let description = [{
    A step of `ridge-lower-to-llvm`. LLVM handles a byte array in one piece, but
    any other array element by element, which takes 40 times as long.
  }];
}

def CheckLowered : RidgePass<"ridge-check-lowered"> {
  let summary = "Fail if any code is not in the LLVM or OpenMP dialect";
  let description = [{
    The last step of `ridge-lower-to-llvm`.
  }];
}
