// Uses the C API as a C program would. c-api.test checks what it prints.

#include "ridge-c/Ridge.h"

#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/Linalg.h"
#include "mlir-c/Pass.h"

#include <inttypes.h>
#include <stdio.h>

static void print(MlirStringRef text, void *unused) {
  printf("%.*s", (int)text.length, text.data);
}

static MlirWalkResult printCost(MlirOperation op, void *costs) {
  RidgeOpCost cost;
  if (mlirLogicalResultIsFailure(
          ridgeCostsLookup(*(RidgeCosts *)costs, op, &cost)))
    return MlirWalkResultAdvance;
  print(mlirIdentifierStr(mlirOperationGetName(op)), NULL);
  printf(": %" PRId64 " flops, %" PRId64 " bytes read, %g s, %s\n", cost.flops,
         cost.bytesRead, cost.seconds,
         cost.bound == RidgeBoundCompute  ? "compute"
         : cost.bound == RidgeBoundMemory ? "memory"
                                          : "unknown");
  return MlirWalkResultAdvance;
}

static MlirLogicalResult printDiagnostic(MlirDiagnostic diagnostic,
                                         void *unused) {
  mlirDiagnosticPrint(diagnostic, print, NULL);
  printf("\n");
  return mlirLogicalResultSuccess();
}

/// Reports and optimizes with no pass manager.
static bool reportAndOptimize(MlirModule module, RidgeCosts costs) {
  MlirStringRef (*text)(const char *) = mlirStringRefCreateFromCString;
  mlirContextAttachDiagnosticHandler(mlirModuleGetContext(module),
                                     printDiagnostic, NULL, NULL);
  return mlirLogicalResultIsFailure(
             ridgeCostsPrintReport(costs, text("pdf"), 0, print, NULL)) &&
         mlirLogicalResultIsSuccess(
             ridgeCostsPrintReport(costs, text("json"), 0, print, NULL)) &&
         mlirLogicalResultIsFailure(ridgeOptimize(module, text("speed=11"))) &&
         mlirLogicalResultIsSuccess(ridgeOptimize(module, text("threads=2")));
}

int main(int argc, char **argv) {
  MlirContext context = mlirContextCreate();
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__func__(), context);
  mlirDialectHandleRegisterDialect(mlirGetDialectHandle__linalg__(), context);
  MlirModule module = mlirModuleCreateParse(
      context,
      mlirStringRefCreateFromCString(
          "!m = tensor<100x100xf32> !v = tensor<?xf32>\n"
          "func.func @f(%a: !m, %v: !v) -> (!m, !v) {\n"
          "  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m\n"
          "  %1 = linalg.exp ins(%v : !v) outs(%v : !v) -> !v\n"
          "  return %0, %1 : !m, !v\n}"));

  if (!ridgeTargetIsNull(ridgeTargetLoad(
          mlirStringRefCreateFromCString("pentium"), print, NULL)))
    return 1;
  printf("\n");
  RidgeTarget target =
      ridgeTargetLoad(mlirStringRefCreateFromCString("onnx"), NULL, NULL);
  RidgeCosts costs = ridgeCostsCreate(module, target, 1);
  if (ridgeCostsIsNull(costs))
    return 2;
  mlirOperationWalk(mlirModuleGetOperation(module), printCost, &costs,
                    MlirWalkPreOrder);
  if (argc > 1 && !reportAndOptimize(module, costs))
    return 4;
  ridgeCostsDestroy(costs);
  ridgeTargetDestroy(target);

  ridgeRegisterPasses();
  MlirPassManager passes = mlirPassManagerCreate(context);
  const char *pipeline =
      argc > 1 ? "builtin.module()" : "builtin.module(ridge-optimize)";
  if (mlirLogicalResultIsFailure(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(passes),
          mlirStringRefCreateFromCString(pipeline), print, NULL)) ||
      mlirLogicalResultIsFailure(
          mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module))))
    return 3;
  mlirOperationPrint(mlirModuleGetOperation(module), print, NULL);
  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return 0;
}
