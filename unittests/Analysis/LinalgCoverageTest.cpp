#include "ridge/Analysis/Cost/Diagnosis.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace ridge;

// The lit test pins the counts; this keeps it complete as the dialect grows.
TEST(LinalgCoverage, EveryRegisteredOpIsCounted) {
  DialectRegistry registry;
  registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  std::string path = llvm::sys::path::parent_path(__FILE__).str() +
                     "/../../test/Analysis/Cost/linalg-ops.mlir";
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(path, &context);
  ASSERT_TRUE(module);

  llvm::StringSet<> counted;
  Diagnosis diagnosis =
      cantFail(diagnose(*module, cantFail(loadTarget("onnx"))));
  for (const FunctionDiagnosis &function : diagnosis.functions)
    for (const OpDiagnosis &row : function.ops)
      if (row.isKnown())
        row.op->walk([&](Operation *op) {
          counted.insert(op->getName().getStringRef());
        });
  size_t numOps = 0;
  for (RegisteredOperationName name : context.getRegisteredOperations())
    if (name.getDialectNamespace() == "linalg") {
      ++numOps;
      EXPECT_TRUE(counted.contains(name.getStringRef()))
          << name.getStringRef().str();
    }
  EXPECT_GT(numOps, 90u);
}
