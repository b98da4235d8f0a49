// Ridge's sparse passes.

include "ridge/Transforms/PassBase.td"

def SelectEncodings : RidgePass<"ridge-select-encodings"> {
  let summary = "Choose and apply sparse encodings";
  let description = [{
    Prices every format of each tensor with many zeros, level by level and over
    all the ops that use it, against staying dense. A constant is assembled at
    compile time, and each op records its kernel:

    ```mlir
    %w = arith.constant sparse<...> : tensor<512x512xf32>
    %y = linalg.matvec ins(%w, %x : ...) outs(%zeros : ...)
    ```

    becomes

    ```mlir
    %w = sparse_tensor.assemble (%positions, %coordinates), %values
        : ... to tensor<512x512xf32, #CSR>
    %y = linalg.matvec {ridge.sparse = {kernel = "slices", lanes = 8}}
        ins(%w, %x : ...) outs(%zeros : ...)
    ```

    An encoding or a `ridge.sparse` that is already there is kept.
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption,
    SignaturesOption,
    ListOption<"dynamicSize", "dynamic-size", "std::string",
               "Sizes to plan for: SIZE for all, or NAME=SIZE (default: 1024)">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
    "mlir::sparse_tensor::SparseTensorDialect", "mlir::tensor::TensorDialect"
  ];
}

def BindArgument : RidgePass<"ridge-bind-argument"> {
  let summary = "Replace a function argument by a constant read from a file";
  let description = [{
    Reads a Matrix Market, FROSTT `.tns`, DLMC `.smtx` or NumPy `.npy` file. The
    argument leaves the function's type and its calls. A file with few nonzeros
    becomes a `sparse<...>` constant, and is never densified.
  }];
  let options = [
    Option<"function", "function", "std::string", [{""}],
           "The function (default: the only public one)">,
    Option<"index", "index", "unsigned", "0", "The argument, counted from 0">,
    Option<"file", "file", "std::string", [{""}], "The file to read">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::sparse_tensor::SparseTensorDialect",
    "mlir::tensor::TensorDialect"
  ];
}

def EmitSparseKernels : RidgePass<"ridge-emit-sparse-kernels"> {
  let summary = "Generate the vector kernels that `ridge.sparse` names";
  let description = [{
    A step of `ridge-lower-to-llvm`. Ops that record the `blocks`, `slices`,
    `windows` or `tiles` kernel become calls. The rest are left to
    `ridge-sparsify`.
  }];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::func::FuncDialect", "mlir::linalg::LinalgDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect",
    "mlir::sparse_tensor::SparseTensorDialect", "mlir::vector::VectorDialect"
  ];
}

def Sparsify : RidgePass<"ridge-sparsify"> {
  let summary = "Run upstream's sparsifier, with vectors and threads per op";
  let description = [{
    A step of `ridge-lower-to-llvm`. Does what `sparsification-and-bufferization`
    does with no runtime library, but vectorizes and parallelizes just the ops
    whose `ridge.sparse` says so.
  }];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::bufferization::BufferizationDialect",
    "mlir::complex::ComplexDialect", "mlir::func::FuncDialect",
    "mlir::linalg::LinalgDialect", "mlir::LLVM::LLVMDialect",
    "mlir::memref::MemRefDialect", "mlir::scf::SCFDialect",
    "mlir::sparse_tensor::SparseTensorDialect", "mlir::tensor::TensorDialect",
    "mlir::vector::VectorDialect"
  ];
}
