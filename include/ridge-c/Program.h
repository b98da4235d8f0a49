// Ridge's C API for compiling a function, saving it and running it.
//
// It needs no MLIR context and none of MLIR's C libraries. Each function that
// can fail gives the reason to `onError`, unless that is null.

#ifndef RIDGE_C_PROGRAM_H
#define RIDGE_C_PROGRAM_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One compiled function, with its weights and its report.
typedef struct RidgeProgram {
  void *ptr;
} RidgeProgram;

/// The data of `dense_resource<name>`, for a source that only names it.
typedef struct RidgeWeights {
  MlirStringRef name;
  const void *data;
  size_t bytes;
} RidgeWeights;

/// Members that are zero have their defaults.
typedef struct RidgeCompileRequest {
  /// MLIR text or bytecode. If its `data` is null, the file at `path` is read;
  /// otherwise `path` only names the source in messages.
  MlirStringRef source, path;
  const RidgeWeights *weights;
  size_t numWeights;
  /// By default the only public function, or else `main`.
  MlirStringRef function;
  /// The options of ridge-optimize, such as "threads=2 quantize=true".
  MlirStringRef options;
  /// Are told of each long step as it starts, and of each warning.
  MlirStringCallback onStep, onWarning;
  /// For each of the first results: a tensor argument of its type that it is to
  /// overwrite, or -1. That argument becomes a memref, and the result is gone.
  const int64_t *updates;
  size_t numUpdates;
} RidgeCompileRequest;

#define RIDGE_MAX_RANK 16

typedef enum RidgeKind {
  RidgeKindTensor,
  /// As an argument, it may be written.
  RidgeKindMemRef,
  /// Is passed as a tensor of rank 0.
  RidgeKindScalar
} RidgeKind;

/// Valid for as long as its program is.
typedef struct RidgeType {
  RidgeKind kind;
  /// As MLIR spells it, such as "f32". An `i1` takes a byte.
  MlirStringRef element;
  size_t rank;
  /// Dynamic sizes are -1.
  const int64_t *shape;
} RidgeType;

/// Dense row-major data, aligned for its elements.
typedef struct RidgeTensor {
  void *data;
  /// Of a result: what to give to ridgeResultFree. Unused in an argument.
  void *allocation;
  int64_t shape[RIDGE_MAX_RANK];
} RidgeTensor;

/// Such as "0.1.0".
MLIR_CAPI_EXPORTED const char *ridgeGetVersion(void);

/// Optimizes and compiles a function, for the target that the options or the
/// module name. If this machine cannot stand in for that, the program can still
/// be saved and give its report; there is a warning, and running it fails.
MLIR_CAPI_EXPORTED RidgeProgram
ridgeProgramCompile(const RidgeCompileRequest *request,
                    MlirStringCallback onError, void *userData);
/// Refuses a file that is damaged, or whose code this machine cannot run. The
/// file holds machine code, so it must be trusted as a shared library is.
MLIR_CAPI_EXPORTED RidgeProgram ridgeProgramLoad(MlirStringRef path,
                                                 MlirStringCallback onError,
                                                 void *userData);
/// Writes the file completely or not at all. `notes` are any bytes of the
/// caller's, which ridgeProgramGetNotes gives back after loading.
MLIR_CAPI_EXPORTED MlirLogicalResult
ridgeProgramSave(RidgeProgram program, MlirStringRef path, MlirStringRef notes,
                 MlirStringCallback onError, void *userData);
MLIR_CAPI_EXPORTED void ridgeProgramDestroy(RidgeProgram program);
static inline bool ridgeProgramIsNull(RidgeProgram program) {
  return !program.ptr;
}

MLIR_CAPI_EXPORTED bool ridgeProgramCanRun(RidgeProgram program);
MLIR_CAPI_EXPORTED MlirStringRef ridgeProgramGetNotes(RidgeProgram program);
/// The report on the optimized function, as "text", "json", "csv" or "html".
/// Empty for any other format, and if the function could not be priced.
MLIR_CAPI_EXPORTED MlirStringRef ridgeProgramGetReport(RidgeProgram program,
                                                       MlirStringRef format);
MLIR_CAPI_EXPORTED size_t ridgeProgramGetNumArguments(RidgeProgram program);
MLIR_CAPI_EXPORTED size_t ridgeProgramGetNumResults(RidgeProgram program);
MLIR_CAPI_EXPORTED RidgeType ridgeProgramGetArgumentType(RidgeProgram program,
                                                         size_t position);
MLIR_CAPI_EXPORTED RidgeType ridgeProgramGetResultType(RidgeProgram program,
                                                       size_t position);

/// Calls the function. Several threads may do so at once. A wrong size or a
/// failed run-time check is an error, after which there are no results to free.
MLIR_CAPI_EXPORTED MlirLogicalResult ridgeProgramRun(
    RidgeProgram program, const RidgeTensor *arguments, RidgeTensor *results,
    MlirStringCallback onError, void *userData);
/// The inputs that a function is calibrated on.
typedef struct RidgeCalibration {
  /// `numCalls` lists of `numArguments` tensors, one after the other.
  const RidgeTensor *arguments;
  size_t numCalls, numArguments;
  /// The error of the first `numResults` results of a call, which must grow in
  /// proportion to small changes of them. NaN ends the calibration. If it is
  /// null, the statistics have no sensitivities.
  double (*measure)(const RidgeTensor *got, const RidgeTensor *want,
                    void *userData);
  size_t numResults;
} RidgeCalibration;

/// Runs the function of `request`, and writes the file for the option
/// `statistics` to `path`, completely or not at all.
MLIR_CAPI_EXPORTED MlirLogicalResult ridgeCalibrate(
    const RidgeCompileRequest *request, const RidgeCalibration *calibration,
    MlirStringRef path, MlirStringCallback onError, void *userData);

/// Frees a result, which may have outlived its program.
MLIR_CAPI_EXPORTED void ridgeResultFree(void *allocation);

#ifdef __cplusplus
}
#endif

#endif // RIDGE_C_PROGRAM_H
