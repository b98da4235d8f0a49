// Replaces a sparse product, and the ops fused into it, by a call of generated
// code.
//
// The call, the results and the epilogue are those of a dense kernel. In place
// of the matrix, the call passes the arrays that its kernel walks:
//
//   %y = linalg.matvec {ridge.sparse = ...} ins(%w, %x)
//   %r = linalg.add ins(%y, %bias)
//
// becomes
//
//   %r = call @ridge_sparse_blocks(%bias, %positions, %coordinates, %values,
//   %x)
//
// A constant is laid out anew for the kernel, and other matrices are read where
// they are.

#include "SparseEmitter.h"

#include "Assemble.h"
#include "CodeGen/Expectations.h"
#include "ProductBuilder.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Data/RowPacking.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

bool tiling::fusesIntoSparse(const Kernel &kernel) {
  return kernel.sparse &&
         !llvm::all_of(
             kernel.fused,
             llvm::IsaPred<linalg::FillOp, arith::ConstantOp, tensor::EmptyOp>);
}

/// Sets the arrays of a matrix that is known only at run time.
static void readArrays(OpBuilder &b, Location loc, SparseProduct &product) {
  Value matrix = product.matrix().value;
  for (auto [level, positions, coordinates] :
       {std::tuple(0, Bases, Rows), {1, Starts, Coordinates}}) {
    if (!product.nestMatrix().format.levels[level].isSparse())
      continue;
    product.arrays[positions] =
        sparse_tensor::ToPositionsOp::create(b, loc, matrix, level);
    product.arrays[coordinates] =
        sparse_tensor::ToCoordinatesOp::create(b, loc, matrix, level);
  }
  product.arrays[MatrixValues] =
      sparse_tensor::ToValuesOp::create(b, loc, matrix);
}

/// Rows of blocks, as the format has them. Panels are one more level on top.
static PackedRows packBlockRows(const SparseProduct &product) {
  const SparseEntries &entries = product.matrix().constant->getEntries();
  Format format = Format::fromRows(product.layout());
  LevelStorage storage = *assembleLevels(entries, format);
  PackedRows packed;
  packed.threadStarts =
      splitEvenly(storage.levels[1].positions, product.kernel.threads);
  packed.rows = storage.levels[0].coordinates;
  int64_t panel =
      product.kernel.kind == KernelKind::Tiles ? product.kernel.panel : 0;
  if (panel) {
    Level &columns = format.levels[1];
    columns.modulus = panel / columns.divisor;
    format.levels.insert(format.levels.begin(),
                         {LevelKind::Dense, columns.dim, panel});
    storage = *assembleLevels(entries, format);
  }
  LevelStorage::Arrays &blocks = storage.levels[panel ? 2 : 1];
  packed.groupStarts = std::move(blocks.positions);
  packed.coordinates = std::move(blocks.coordinates);
  packed.values = std::move(storage.values);
  return packed;
}

static PackedRows packConstant(const SparseProduct &product) {
  const SparseKernel &kernel = product.kernel;
  if (kernel.kind == KernelKind::Blocks || kernel.kind == KernelKind::Tiles)
    return packBlockRows(product);
  MatrixRows rows(product.matrix().constant->getEntries(),
                  product.roles.rowDim);
  if (kernel.kind == KernelKind::Windows)
    return packWindows(rows, kernel.lanes, kernel.threads);
  return packSlices(rows, kernel.lanes, kernel.panel,
                    !product.layout().compressedRows, kernel.threads);
}

static void createArrays(OpBuilder &b, Location loc, SparseProduct &product) {
  const PackedRows &packed = product.packed = packConstant(product);
  for (auto [array, numbers] : {std::pair(Starts, &packed.groupStarts),
                                {Coordinates, &packed.coordinates},
                                {Bases, &packed.bases},
                                {Rows, &packed.rows}})
    product.arrays[array] = createIndexArray(b, loc, *numbers);
  product.arrays[MatrixValues] = createArray(
      b, loc, getElementTypeOrSelf(product.matrix().value), packed.values);
}

func::FuncOp tiling::emitSparseKernel(const PlannedKernel &planned,
                                      const Machine &machine,
                                      KernelLibrary &library,
                                      ConstantPacker &packer) {
  const SparseOp &described = planned.kernel.sparse->described;
  const SparseKernel &kernel = planned.kernel.sparse->kernel;
  std::optional<MatrixProduct> roles =
      matchDirectKernel(described.nest, kernel.kind);
  assert(roles && "only a direct kernel fuses ops, or is emitted");
  SparseProduct product{described, *roles, kernel};
  Location loc = described.op->getLoc();

  KernelCall call(planned.kernel, packer);
  Arguments arguments = call.pass(planned);
  OpBuilder b(planned.kernel.last);
  (product.matrix().constant ? createArrays : readArrays)(b, loc, product);
  product.arrays[DenseOperand] = described.operands[roles->denseOperand].value;
  auto positions = llvm::map_to_vector(product.arrays, [&](Value array) {
    return array ? call.add(array) : -1;
  });

  KernelBuilder builder(loc, ("ridge_sparse_" + kernelName(kernel.kind)).str(),
                        call.getTypes());
  for (auto [array, position] : llvm::zip_equal(product.arrays, positions))
    if (array)
      array = builder.flatArgument(position).memref;
  NestEmitter nest(builder, planned, std::move(arguments), machine);
  nest.emit(nest.buffers, nest.extents,
            [&](KernelContext &context, ArrayRef<Index> extents) {
              ProductBuilder k(product, context, extents);
              (kernel.kind == KernelKind::Blocks    ? emitBlocks
               : kernel.kind == KernelKind::Slices  ? emitSlices
               : kernel.kind == KernelKind::Windows ? emitWindows
                                                    : emitTiles)(k);
            });
  func::FuncOp function = builder.finish(library);
  handOverExpectations(planned, call.finish(function));
  // The op is gone, so the call keeps the record of the choice.
  planned.kernel.last->getPrevNode()->setAttr(
      kSparseKernelAttrName, getKernelAttr(b.getContext(), kernel));
  return function;
}
