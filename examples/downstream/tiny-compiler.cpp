// A compiler with Ridge in the middle. The front end, one op, bufferization,
// the lowering, the JIT and the allocator are its own.
//
// usage: tiny-compiler model.mlir

#include "TinyDialect.h"

#include "ridge/Execution/LoweredModule.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Planning/Analyses.h"

#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Format.h"

using namespace mlir;

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

namespace {
/// Reads one of Ridge's analyses.
struct ListCosts : PassWrapper<ListCosts, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ListCosts)

  void runOnOperation() override {
    const auto &costs = getAnalysis<ridge::CostAnalysis>();
    getOperation().walk([&](Operation *op) {
      const ridge::OpDiagnosis *row = costs.lookup(op);
      if (row && (isa<linalg::BatchMatmulOp>(op) ||
                  isa<tiny::TinyDialect>(op->getDialect())))
        llvm::outs() << row->name << ' ' << row->shape << ": "
                     << row->counts.flops.str() << " flops, " << row->bound()
                     << "-bound\n";
    });
    markAllAnalysesPreserved();
  }
};

/// Takes Ridge's kernels and tiny.cumsum alike, by their upstream interfaces.
struct Bufferize : PassWrapper<Bufferize, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Bufferize)

  /// A memref.copy with strides would need a runtime library.
  static LogicalResult copy(OpBuilder &b, Location loc, Value from, Value to) {
    if (from.getType() == to.getType() &&
        cast<MemRefType>(to.getType()).getLayout().isIdentity())
      memref::CopyOp::create(b, loc, from, to);
    else
      linalg::CopyOp::create(b, loc, from, to);
    return success();
  }

  void runOnOperation() override {
    bufferization::OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.setFunctionBoundaryTypeConversion(
        bufferization::LayoutMapOption::IdentityLayoutMap);
    options.memCpyFn = copy;
    bufferization::BufferizationState state;
    if (failed(runOneShotModuleBufferize(getOperation(), options, state)))
      signalPassFailure();
  }
};
} // namespace

static void addRidge(OpPassManager &pm) {
  ridge::OptimizeOptions options;
  options.threads = 1;
  ridge::Reviews reviews;
  reviews.tiles = [](const ridge::tiling::PlannedKernel &planned,
                     ridge::tiling::Schedule &schedule) {
    llvm::outs() << planned.kernel.root->getName() << ": "
                 << schedule.describe() << '\n';
    return true;
  };
  ridge::buildReviewedPipeline(pm, options, reviews);
}

static constexpr StringLiteral kFrontEnd =
    "func.func(tosa-to-linalg-named, tosa-to-linalg), tosa-to-arith, "
    "tosa-to-tensor";

// With use-generic-functions, the code calls the allocator below.
static constexpr StringLiteral kBackEnd =
    "buffer-deallocation-pipeline, convert-bufferization-to-memref, "
    "convert-linalg-to-loops, func.func(lower-vector-multi-reduction), "
    "convert-vector-to-scf{full-unroll}, expand-strided-metadata, "
    "lower-affine, convert-scf-to-cf, convert-math-to-llvm, "
    "convert-math-to-libm, func.func(llvm-request-c-wrappers), "
    "convert-vector-to-llvm, finalize-memref-to-llvm{use-generic-functions}, "
    "convert-to-llvm, reconcile-unrealized-casts";

static LogicalResult compile(ModuleOp module) {
  PassManager pm(module.getContext());
  if (failed(parsePassPipeline(kFrontEnd, pm)))
    return failure();
  pm.addPass(std::make_unique<ListCosts>());
  addRidge(pm);
  // One-shot bufferization takes no sparse tensors, which Ridge may choose.
  if (failed(
          parsePassPipeline("ridge-emit-sparse-kernels, ridge-sparsify", pm)))
    return failure();
  pm.addPass(std::make_unique<Bufferize>());
  if (failed(parsePassPipeline(kBackEnd, pm)))
    return failure();
  return pm.run(module);
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

namespace {
/// Hands out memory from slabs, and takes it back all at once.
struct Pool {
  static Pool &get() {
    static Pool pool;
    return pool;
  }
  static void *allocate(size_t bytes) {
    ++get().allocated;
    return get().slabs.Allocate(bytes, alignof(std::max_align_t));
  }
  static void release(void *) { ++get().released; }

  llvm::BumpPtrAllocator slabs;
  int64_t allocated = 0, released = 0;
};

/// A row-major memref descriptor: two pointers, an offset, sizes and strides.
struct Descriptor {
  Descriptor(ArrayRef<int64_t> shape, float *data)
      : words(3 + 2 * shape.size()) {
    words[0] = words[1] = reinterpret_cast<intptr_t>(data);
    intptr_t stride = 1;
    for (size_t axis = shape.size(); axis-- > 0; stride *= shape[axis]) {
      words[3 + axis] = shape[axis];
      words[3 + shape.size() + axis] = stride;
    }
  }
  float *getPointer(size_t word) const {
    return llvm::bit_cast<float *>(words[word]);
  }

  std::vector<intptr_t> words;
};
} // namespace

static llvm::Expected<std::unique_ptr<ExecutionEngine>>
createEngine(ModuleOp module) {
  auto optimize = makeOptimizingTransformer(/*optLevel=*/2, /*sizeLevel=*/0,
                                            /*targetMachine=*/nullptr);
  ExecutionEngineOptions options;
  options.transformer = optimize;
  auto engine = ExecutionEngine::create(module, options);
  if (!engine)
    return engine;
  (*engine)->registerSymbols([](llvm::orc::MangleAndInterner intern) {
    auto define = [](auto *function) {
      return llvm::orc::ExecutorSymbolDef::fromPtr(
          function, llvm::JITSymbolFlags::Exported);
    };
    return llvm::orc::SymbolMap{
        {intern("_mlir_memref_to_llvm_alloc"), define(Pool::allocate)},
        {intern("_mlir_memref_to_llvm_free"), define(Pool::release)}};
  });
  return engine;
}

/// Calls @main with every element of every argument set to 1.
static llvm::Error run(ModuleOp module, FunctionType type) {
  auto engine = createEngine(module);
  if (!engine)
    return engine.takeError();
  auto result = cast<ShapedType>(type.getResult(0));
  std::vector<Descriptor> descriptors = {{result.getShape(), nullptr}};
  std::vector<std::vector<float>> inputs;
  for (Type input : type.getInputs()) {
    auto tensor = cast<ShapedType>(input);
    inputs.emplace_back(tensor.getNumElements(), 1.0F);
    descriptors.emplace_back(tensor.getShape(), inputs.back().data());
  }
  auto arguments = llvm::map_to_vector(
      descriptors, [](Descriptor &each) { return each.words.data(); });
  auto packed = llvm::map_to_vector(
      arguments, [](intptr_t *&each) { return static_cast<void *>(&each); });
  if (llvm::Error error = (*engine)->invokePacked("_mlir_ciface_main", packed))
    return error;

  const Descriptor &returned = descriptors.front();
  ArrayRef<float> values(returned.getPointer(1) + returned.words[2],
                         result.getNumElements());
  llvm::outs() << llvm::format("sum of the result: %.1f\n",
                               llvm::sum_of(values, 0.0));
  Pool::release(returned.getPointer(0));
  llvm::outs() << "blocks from the pool: " << Pool::get().allocated
               << ", given back: " << Pool::get().released << '\n';
  return llvm::Error::success();
}

/// The type of @main, or null if `run` cannot call it.
static FunctionType getMainType(ModuleOp module) {
  auto isFit = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.hasStaticShape() && !tensor.getEncoding() &&
           tensor.getElementType().isF32();
  };
  auto function = module.lookupSymbol<func::FuncOp>("main");
  if (function && function.getNumResults() == 1 &&
      isFit(function.getResultTypes()[0]) &&
      llvm::all_of(function.getArgumentTypes(), isFit))
    return function.getFunctionType();
  emitError(module.getLoc(), "there must be a @main that takes f32 tensors of "
                             "static shape, and returns one");
  return nullptr;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    llvm::errs() << "usage: tiny-compiler model.mlir\n";
    return 1;
  }
  std::unique_ptr<MLIRContext> context = ridge::createContext();
  context->loadDialect<tiny::TinyDialect, linalg::LinalgDialect>();
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[1], context.get());
  FunctionType type = module ? getMainType(*module) : nullptr;
  if (!type || failed(compile(*module)))
    return 1;
  if (llvm::Error error = run(*module, type)) {
    llvm::errs() << "error: " << toString(std::move(error)) << '\n';
    return 1;
  }
  return 0;
}
