// Builders of ridge-optimize and ridge-lower-to-llvm.

#ifndef RIDGE_PIPELINES_PIPELINES_H
#define RIDGE_PIPELINES_PIPELINES_H

#include "ridge/Transforms/Optimize/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace ridge {

struct OptimizeOptions : mlir::PassPipelineOptions<OptimizeOptions> {
  Option<std::string> target{
      *this, "target",
      llvm::cl::desc("Built-in target or JSON file (default: the module's "
                     "DLTI, else host)")};
  Option<unsigned> threads{
      *this, "threads",
      llvm::cl::desc("Threads that the generated code may use; 0 is all cores"),
      llvm::cl::init(1)};
  Option<bool> winograd{
      *this, "winograd",
      llvm::cl::desc("Let convolutions use Winograd's algorithm"),
      llvm::cl::init(true)};
  Option<bool> strictFp{
      *this, "strict-fp",
      llvm::cl::desc("Give the same bits as the unoptimized lowering"),
      llvm::cl::init(false)};
  Option<std::string> search{
      *this, "search", llvm::cl::desc("Tile search: gradient or exhaustive"),
      llvm::cl::init("gradient")};
  Option<bool> signatures{
      *this, "signatures",
      llvm::cl::desc("Let sparse encodings change public functions' types"),
      llvm::cl::init(false)};
  Option<bool> quantize{
      *this, "quantize",
      llvm::cl::desc("Narrow the weights of memory-bound ops"),
      llvm::cl::init(false)};
  Option<double> maxError{
      *this, "max-error",
      llvm::cl::desc("Limit on each op's relative RMS error; implies quantize"),
      llvm::cl::init(0.05)};
  Option<double> qualityWeight{
      *this, "quality-weight",
      llvm::cl::desc("Weight of quality against speed, from 0 to 1"),
      llvm::cl::init(0.6)};
  ListOption<std::string> formats{
      *this, "formats", llvm::cl::desc("Weight formats to consider (all)")};
  Option<std::string> activations{
      *this, "activations",
      llvm::cl::desc("Round activations to int8: auto, keep or int8"),
      llvm::cl::init("auto")};
  ListOption<std::string> samples{
      *this, "samples",
      llvm::cl::desc(".npy files of activations to measure errors on")};
  Option<double> errorBudget{
      *this, "error-budget",
      llvm::cl::desc("Limit on a function's combined error; 0 is none"),
      llvm::cl::init(0)};
  Option<bool> narrowCompute{
      *this, "narrow-compute",
      llvm::cl::desc("Let compute-bound ops use a faster int8 unit"),
      llvm::cl::init(false)};
  ListOption<std::string> dynamicSize{
      *this, "dynamic-size",
      llvm::cl::desc("Sizes to plan for where dimensions are dynamic")};
  Option<bool> apply{
      *this, "apply",
      llvm::cl::desc(
          "Generate kernels; if false, every choice is only recorded"),
      llvm::cl::init(true)};
  Option<bool> printChoices{
      *this, "print-choices",
      llvm::cl::desc(
          "Print each kernel's choice and demands to standard error"),
      llvm::cl::init(false)};
  Option<std::string> versions{
      *this, "versions",
      llvm::cl::desc("Versions for other dynamic sizes: auto, always or never"),
      llvm::cl::init("auto")};
  Option<std::string> statistics{
      *this, "statistics",
      llvm::cl::desc("File from ridge-run --calibrate, to round weights by")};
  Option<double> maxModelError{
      *this, "max-model-error",
      llvm::cl::desc("Limit on the predicted error of a function's results; "
                     "needs statistics, and implies quantize"),
      llvm::cl::init(-1)};

  /// A limit on the error asks for quantization too.
  bool quantizes() const {
    return quantize || maxError.hasValue() || maxModelError.hasValue();
  }
};

/// Adds ridge-optimize: clean-up, precision, encodings, then tiles.
void buildOptimizePipeline(mlir::OpPassManager &pm,
                           const OptimizeOptions &options);

/// The same, with callbacks that can veto or override each choice.
void buildReviewedPipeline(mlir::OpPassManager &pm,
                           const OptimizeOptions &options,
                           const Reviews &reviews);

struct LowerToLLVMOptions : mlir::PassPipelineOptions<LowerToLLVMOptions> {
  Option<bool> inPlace{
      *this, "in-place",
      llvm::cl::desc("Update writable arguments, and do not return them"),
      llvm::cl::init(false)};
  Option<bool> outParams{
      *this, "out-params",
      llvm::cl::desc("Write tensor results to buffers that the caller passes"),
      llvm::cl::init(false)};
  Option<bool> workspace{
      *this, "workspace",
      llvm::cl::desc("Keep temporaries in a buffer that the caller passes; "
                     "implies out-params"),
      llvm::cl::init(false)};
  Option<std::string> allocFunction{
      *this, "alloc-function",
      llvm::cl::desc("C function to call in place of malloc")};
  Option<std::string> freeFunction{
      *this, "free-function",
      llvm::cl::desc("C function to call in place of free")};
  Option<std::string> symbolPrefix{
      *this, "symbol-prefix",
      llvm::cl::desc("Put this before the name of each public function")};
};

/// Adds ridge-lower-to-llvm, for any mix of optimized and untouched ops.
void buildLowerToLLVMPipeline(mlir::OpPassManager &pm);

/// The same, with a calling convention and memory that suit an embedder.
void buildCustomLoweringPipeline(mlir::OpPassManager &pm,
                                 const LowerToLLVMOptions &options);

} // namespace ridge

#endif // RIDGE_PIPELINES_PIPELINES_H
