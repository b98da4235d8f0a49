// The ridge-lower-to-llvm pipeline.

#include "ridge/Lowering/Passes.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace ridge;

// Code that updates its arguments in place is called often and does little, so
// the few rows that it has to hold on the way do not come from the heap.
static constexpr unsigned kInPlaceStackBytes = 64 << 10;

static void addBufferization(OpPassManager &pm,
                             const LowerToLLVMOptions &options) {
  pm.addPass(createBufferize());
  pm.addPass(createPassDestinations());
  if (options.workspace)
    pm.addPass(createUseWorkspace());
  pm.addPass(createPlanBuffers({options.inPlace ? kInPlaceStackBytes : 0}));
  pm.addPass(createCanonicalizerPass());
  pm.addPass(bufferization::createBufferDeallocationSimplificationPass());
  pm.addPass(bufferization::createLowerDeallocationsPass());
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createFreeEarly());
  pm.addPass(createConvertBufferizationToMemRefPass());
}

void ridge::buildLowerToLLVMPipeline(OpPassManager &pm) {
  buildCustomLoweringPipeline(pm, {});
}

void ridge::buildCustomLoweringPipeline(OpPassManager &pm,
                                        const LowerToLLVMOptions &options) {
  bool outParams = options.outParams || options.workspace;
  bool hasAllocator =
      !options.allocFunction.empty() || !options.freeFunction.empty();
  if (!options.symbolPrefix.empty())
    pm.addPass(createPrefixSymbols({options.symbolPrefix}));
  pm.addPass(createReserveNames());
  // A workspace has one size, which is for the function itself.
  pm.addPass(createExposeVersions({/*discard=*/options.workspace}));
  pm.addPass(createFollowABI());
  pm.addPass(createChooseSignatures({options.inPlace, outParams}));
  // Deallocation takes only structured loops, and bufferization no affine ones.
  pm.addPass(createLowerLeftovers());
  pm.addPass(createCheckSizes());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createPrepareBufferization({options.inPlace}));
  pm.addPass(createConvertElementwiseToLinalgPass());
  // Bufferization cannot handle sparse types.
  pm.addPass(createEmitSparseKernels());
  pm.addPass(createSparsify());
  addBufferization(pm, options);
  // A scalar may have become the only result.
  if (options.inPlace || outParams)
    pm.addPass(createFollowABI());
  // How its pages are mapped is the business of an embedder's allocator.
  if (!hasAllocator)
    pm.addPass(createHugePages());

  // Named ops do not survive changes to their bodies, so they go first. The
  // second conversion is for the copies that ridge-prepare-llvm makes.
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(createPrepareLLVM());
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addNestedPass<func::FuncOp>(vector::createLowerVectorMaskPass());
  pm.addNestedPass<func::FuncOp>(vector::createLowerVectorMultiReductionPass());
  // Without full unrolling, this leaves allocas inside loops.
  pm.addPass(createConvertVectorToSCFPass(
      VectorTransferToSCFOptions().enableFullUnroll()));
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(createLowerAffinePass());
  // Complex ops expand into math ops, and both kinds need preparing.
  pm.addPass(createPrepareMath());
  pm.addPass(createConvertComplexToStandardPass());
  pm.addPass(createPrepareMath());
  // LLVM's powi takes neither 64-bit exponents nor a vector of them.
  pm.addPass(createConvertMathToFuncs());
  pm.addPass(createLowerChecks());
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createDispatchVersions());
  pm.addPass(createConvertMathToLLVMPass({/*approximateLog1p=*/false}));
  pm.addPass(createConvertMathToLibmPass());
  pm.addPass(createConvertVectorToLLVMPass());
  pm.addPass(createConvertToLLVMPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
  if (hasAllocator)
    pm.addPass(
        createUseAllocator({options.allocFunction, options.freeFunction}));
  pm.addPass(createNameEntries());
  pm.addPass(createConstantsToBytes());
  pm.addPass(createCheckLowered());
}
