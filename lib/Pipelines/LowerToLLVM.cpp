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

static void addBufferization(OpPassManager &pm) {
  pm.addPass(createBufferize());
  pm.addPass(createPlanBuffers());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(bufferization::createBufferDeallocationSimplificationPass());
  pm.addPass(bufferization::createLowerDeallocationsPass());
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createFreeEarly());
  pm.addPass(createConvertBufferizationToMemRefPass());
}

void ridge::buildLowerToLLVMPipeline(OpPassManager &pm) {
  pm.addPass(createReserveNames());
  pm.addPass(createFollowABI());
  // Deallocation takes only structured loops, and bufferization no affine ones.
  pm.addPass(createLowerLeftovers());
  pm.addPass(createCheckSizes());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createPrepareBufferization());
  pm.addPass(createConvertElementwiseToLinalgPass());
  // Bufferization cannot handle sparse types.
  pm.addPass(createEmitSparseKernels());
  pm.addPass(createSparsify());
  addBufferization(pm);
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
  pm.addPass(createConvertMathToLLVMPass({/*approximateLog1p=*/false}));
  pm.addPass(createConvertMathToLibmPass());
  pm.addPass(createConvertVectorToLLVMPass());
  pm.addPass(createConvertToLLVMPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
  pm.addPass(createNameEntries());
  pm.addPass(createConstantsToBytes());
  pm.addPass(createCheckLowered());
}
