// Compiles, saves, loads and runs a function through libRidge.so alone.
// c-api.test checks what it prints.

#include "ridge-c/Program.h"

#include <stdio.h>
#include <string.h>

static const char source[] =
    "!v = tensor<?xf32>\n"
    "func.func @scale(%x: !v, %i: index) -> (!v, f32) {\n"
    "  %table = arith.constant dense_resource<table> : tensor<3xf32>\n"
    "  %n = arith.constant 3 : index\n"
    "  %fits = arith.cmpi ult, %i, %n : index\n"
    "  cf.assert %fits, \"no such factor\"\n"
    "  %factor = tensor.extract %table[%i] : tensor<3xf32>\n"
    "  %y = linalg.map ins(%x : !v) outs(%x : !v) (%a: f32, %b: f32) {\n"
    "    %product = arith.mulf %a, %factor : f32\n"
    "    linalg.yield %product : f32\n"
    "  }\n"
    "  return %y, %factor : !v, f32\n"
    "}";

static MlirStringRef text(const char *letters) {
  return mlirStringRefCreate(letters, strlen(letters));
}

static void printLine(MlirStringRef line, void *unused) {
  printf("%.*s\n", (int)line.length, line.data);
}

int main(int argc, char **argv) {
  float table[] = {2, 10, 100};
  RidgeWeights weights = {text("table"), table, sizeof(table)};
  RidgeCompileRequest request = {.source = text(source),
                                 .path = text("scale.mlir"),
                                 .options = text("dynamic-size=4"),
                                 .onStep = printLine};
  if (!ridgeProgramIsNull(ridgeProgramCompile(&request, printLine, NULL)))
    return 1;
  request.weights = &weights;
  request.numWeights = 1;
  RidgeProgram program = ridgeProgramCompile(&request, printLine, NULL);
  if (ridgeProgramIsNull(program) ||
      mlirLogicalResultIsFailure(ridgeProgramSave(
          program, text(argv[1]), text("my notes"), printLine, NULL)))
    return 2;
  ridgeProgramDestroy(program);
  memset(table, 0, sizeof(table));

  program = ridgeProgramLoad(text(argv[1]), printLine, NULL);
  if (ridgeProgramIsNull(program))
    return 3;
  printLine(ridgeProgramGetNotes(program), NULL);
  RidgeType type = ridgeProgramGetArgumentType(program, 0);
  printf("%zu arguments, %zu results; first: rank %zu, size %d, ",
         ridgeProgramGetNumArguments(program),
         ridgeProgramGetNumResults(program), type.rank, (int)type.shape[0]);
  printLine(type.element, NULL);
  printLine(ridgeProgramGetReport(program, text("text")), NULL);

  float x[] = {1, 2, 3, 4};
  int64_t index = 7;
  RidgeTensor arguments[] = {{.data = x, .shape = {4}}, {.data = &index}};
  RidgeTensor results[2];
  if (mlirLogicalResultIsSuccess(
          ridgeProgramRun(program, arguments, results, printLine, NULL)))
    return 4;
  index = 1;
  if (mlirLogicalResultIsFailure(
          ridgeProgramRun(program, arguments, results, printLine, NULL)))
    return 5;
  // Results outlive their program.
  ridgeProgramDestroy(program);
  for (int64_t i = 0; i < results[0].shape[0]; ++i)
    printf("%g ", ((float *)results[0].data)[i]);
  printf("by %g\n", *(float *)results[1].data);
  ridgeResultFree(results[0].allocation);
  ridgeResultFree(results[1].allocation);
  return 0;
}
