// Ridge's C API, in the conventions of MLIR's.

#ifndef RIDGE_C_RIDGE_H
#define RIDGE_C_RIDGE_H

#include "ridge-c/Program.h"

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RidgeTarget {
  void *ptr;
} RidgeTarget;

typedef struct RidgeCosts {
  void *ptr;
} RidgeCosts;

typedef enum RidgeBound {
  RidgeBoundUnknown,
  RidgeBoundCompute,
  RidgeBoundMemory
} RidgeBound;

/// For one execution. What is not known is -1.
typedef struct RidgeOpCost {
  int64_t flops, intOps, transcendentals, bytesRead, bytesWritten;
  double seconds;
  RidgeBound bound;
} RidgeOpCost;

/// Lets mlirParsePassPipeline name Ridge's passes and pipelines.
MLIR_CAPI_EXPORTED void ridgeRegisterPasses(void);
/// Adds the `transform.ridge.*` ops.
MLIR_CAPI_EXPORTED void ridgeRegisterTransformOps(MlirDialectRegistry registry);

/// Loads a built-in target or a target file. On failure it returns a null
/// target, and gives the reason to `onError` unless that is null.
MLIR_CAPI_EXPORTED RidgeTarget ridgeTargetLoad(MlirStringRef nameOrPath,
                                               MlirStringCallback onError,
                                               void *userData);
/// Prints `target` as a target file.
MLIR_CAPI_EXPORTED void ridgeTargetPrint(RidgeTarget target,
                                         MlirStringCallback callback,
                                         void *userData);
MLIR_CAPI_EXPORTED void ridgeTargetDestroy(RidgeTarget target);
static inline bool ridgeTargetIsNull(RidgeTarget target) { return !target.ptr; }

/// Prices every op of `module`; `threads` is 0 for all cores. The result is
/// valid until the module changes. On failure it is null, with a diagnostic.
MLIR_CAPI_EXPORTED RidgeCosts ridgeCostsCreate(MlirModule module,
                                               RidgeTarget target,
                                               unsigned threads);
MLIR_CAPI_EXPORTED void ridgeCostsDestroy(RidgeCosts costs);
static inline bool ridgeCostsIsNull(RidgeCosts costs) { return !costs.ptr; }

/// Fails for an op that is free, such as a reshape, or is not in the module.
MLIR_CAPI_EXPORTED MlirLogicalResult ridgeCostsLookup(RidgeCosts costs,
                                                      MlirOperation op,
                                                      RidgeOpCost *cost);

/// Prints the report as "text", "json", "csv" or "html", in pieces, and fails
/// for any other format. `top` limits the rows of each function in the text; 0
/// lists all.
MLIR_CAPI_EXPORTED MlirLogicalResult
ridgeCostsPrintReport(RidgeCosts costs, MlirStringRef format, unsigned top,
                      MlirStringCallback callback, void *userData);

/// Runs ridge-optimize on `module`, with options such as "threads=2". A failure
/// comes with a diagnostic.
MLIR_CAPI_EXPORTED MlirLogicalResult ridgeOptimize(MlirModule module,
                                                   MlirStringRef options);

#ifdef __cplusplus
}
#endif

#endif // RIDGE_C_RIDGE_H
