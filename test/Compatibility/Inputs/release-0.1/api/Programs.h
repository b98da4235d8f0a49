// The IR that the tests work on, and ways to find its parts.

#ifndef RELEASED_API_PROGRAMS_H
#define RELEASED_API_PROGRAMS_H

#include "Check.h"

#include "ridge/Target/TargetFile.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Remarks.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"

namespace pin {
using llvm::cast;
using llvm::failed;
using llvm::succeeded;
using mlir::ModuleOp;
using mlir::Operation;
using mlir::Value;
using mlir::linalg::LinalgOp;

/// relu(a @ b).
constexpr llvm::StringLiteral kLayer = R"(
  !a = tensor<16x32xf32>
  !b = tensor<32x24xf32>
  !c = tensor<16x24xf32>
  func.func @main(%a: !a, %b: !b) -> !c {
    %zeros = arith.constant dense<0.0> : !c
    %0 = linalg.matmul ins(%a, %b : !a, !b) outs(%zeros : !c) -> !c
    %empty = tensor.empty() : !c
    %1 = linalg.max ins(%0, %zeros : !c, !c) outs(%empty : !c) -> !c
    return %1 : !c
  })";

/// A matrix with three nonzeros times a vector.
constexpr llvm::StringLiteral kSparse = R"(
  !m = tensor<512x512xf32>
  !v = tensor<512xf32>
  func.func @main(%x: !v) -> !v {
    %w = arith.constant sparse<[[0, 7], [150, 2], [511, 511]], [1.0, 2.0, 3.0]> : !m
    %zeros = arith.constant dense<0.0> : !v
    %0 = linalg.matvec ins(%w, %x : !m, !v) outs(%zeros : !v) -> !v
    return %0 : !v
  })";

/// The 24x64 weights `wave(24 * 64)`, pinned to a format, times a vector.
inline std::string weightedProgram() {
  return R"(
    !m = tensor<24x64xf32>
    func.func @main(%x: tensor<64xf32>) -> tensor<24xf32> {
      %w = arith.constant dense<"0x)" +
         llvm::toHex(valuesOf<uint8_t>(bytesOf(wave(24 * 64)))) + R"("> : !m
      %zeros = arith.constant dense<0.0> : tensor<24xf32>
      %0 = linalg.matvec {ridge.precision = "int8-g32"}
          ins(%w, %x : !m, tensor<64xf32>) outs(%zeros : tensor<24xf32>) -> tensor<24xf32>
      return %0 : tensor<24xf32>
    })";
}

inline Target machine() { return take(parseTargetFile(kMachine, "")); }

/// A parsed module, and the errors and remarks that its context has seen.
struct Program {
  explicit Program(StringRef source,
                   std::unique_ptr<mlir::MLIRContext> given = nullptr)
      : owner(std::move(given)) {
    if (!owner) {
      mlir::DialectRegistry registry;
      mlir::registerAllDialects(registry);
      mlir::registerAllExtensions(registry);
      owner = std::make_unique<mlir::MLIRContext>(registry);
    }
    context = owner.get();
    for (StringRef name :
         {"arith", "bufferization", "dlti", "func", "linalg", "llvm", "math",
          "memref", "scf", "sparse_tensor", "tensor", "vector"})
      context->getOrLoadDialect(name);
    parsed = mlir::parseSourceString<ModuleOp>(source, context);
    if (!CHECK(parsed))
      std::exit(1);
    module = *parsed;
    context->getDiagEngine().registerHandler([this](mlir::Diagnostic &message) {
      bool isError = message.getSeverity() == mlir::DiagnosticSeverity::Error;
      (isError ? errors : remarks) += message.str() + "\n";
    });
  }

  void collectRemarks() {
    mlir::remark::RemarkCategories all;
    all.all = all.passed = all.missed = all.analysis = all.failed = "ridge.*";
    CHECK(succeeded(mlir::remark::enableOptimizationRemarks(
        *context, nullptr,
        std::make_unique<mlir::remark::RemarkEmittingPolicyAll>(), all,
        /*printAsEmitRemarks=*/true)));
  }
  /// The last op with this name or this attribute, or null.
  Operation *find(StringRef name) {
    Operation *found = nullptr;
    module.walk([&](Operation *op) {
      if (op->getName().getStringRef() == name || op->hasAttr(name))
        found = op;
    });
    return found;
  }
  LinalgOp linalg(StringRef name) { return cast<LinalgOp>(find(name)); }
  mlir::func::FuncOp function(StringRef name = "main") {
    return module.lookupSymbol<mlir::func::FuncOp>(name);
  }
  mlir::Attribute attribute(StringRef text) {
    return mlir::parseAttribute(text, context);
  }
  std::string text() {
    return printed([&](auto &os) { module.print(os); });
  }

  std::string errors, remarks;
  std::unique_ptr<mlir::MLIRContext> owner;
  mlir::MLIRContext *context;
  mlir::OwningOpRef<ModuleOp> parsed;
  ModuleOp module;
};
} // namespace pin

#endif
