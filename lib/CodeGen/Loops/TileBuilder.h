// Builds scf loops over tiles of static size, and the slices and linalg ops
// that work on one tile.
//
// Everything here takes tensors and memrefs alike. A write returns the value
// that holds the result, which for a memref is the memref itself.

#ifndef RIDGE_LIB_CODEGEN_LOOPS_TILEBUILDER_H
#define RIDGE_LIB_CODEGEN_LOOPS_TILEBUILDER_H

#include "ridge/Planning/Kernels/LinearIndex.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"

namespace ridge::tiling::loops {

using Values = llvm::SmallVector<mlir::Value>;
using Indices = llvm::SmallVector<mlir::OpFoldResult>;

/// The iterations [begin, end) of a loop that has `extent` of them. `begin`,
/// and `end` unless it is the extent, are multiples of `grain`.
struct Span {
  mlir::OpFoldResult begin, end, extent;
  int64_t grain = 1;
};

/// A box of iterations: where it starts along each loop, and its static size.
struct Tile {
  Indices position;
  llvm::SmallVector<int64_t> sizes;
};

/// A whole tensor or memref, and the element of it for each iteration.
struct Array {
  mlir::Value buffer;
  Subscript subscript;
  /// The iteration that counts as 0 along each loop; empty if 0 does.
  Indices origin;
  /// Packed panels have this loop on two axes: the panel, and last the place in
  /// it.
  int panelLoop = -1;

  /// The last axis that varies with `loop`, or -1.
  int getAxis(unsigned loop) const;
};

/// A small tensor or memref, and the loop that runs along each of its axes.
/// Numbers from kMaxLoops on stand for axes of size 1 that no loop has.
struct Slice {
  mlir::Value value;
  llvm::SmallVector<int64_t> loops;
};

class TileBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using LoopBody = llvm::function_ref<Values(mlir::OpFoldResult, Values)>;
  using TileBody = llvm::function_ref<Values(const Tile &, Values)>;
  using Branch = llvm::function_ref<Values()>;

  /// Inserts before `op`. The loops will work on memrefs if `op` does.
  TileBuilder(mlir::Location loc, mlir::Operation *op);

  mlir::Value materialize(mlir::OpFoldResult index);
  /// `expr` of `operands`, folded where they are constant.
  mlir::OpFoldResult compute(mlir::AffineExpr expr,
                             llvm::ArrayRef<mlir::OpFoldResult> operands);
  mlir::OpFoldResult compute(const LinearIndex &index,
                             llvm::ArrayRef<mlir::OpFoldResult> position);
  mlir::OpFoldResult min(mlir::OpFoldResult a, mlir::OpFoldResult b);
  /// All of a loop.
  Span getRange(mlir::OpFoldResult extent);
  /// The first iteration of a nest.
  Tile getFirstTile(unsigned numLoops);

  /// An scf.for; just its body if that runs exactly once.
  Values loop(mlir::OpFoldResult begin, mlir::OpFoldResult end, int64_t step,
              Values carried, LoopBody body);
  /// An scf.if, each of whose branches gives new versions of `carried`.
  Values choose(mlir::Value condition, Values carried, Branch whenTrue,
                Branch whenFalse);
  /// Nests `loops`, outermost first, over the tiles of `sizes` in `ranges`.
  /// Remainders are peeled, so `body` is emitted once for each shape of tile.
  Values forEachTile(Tile outer, llvm::ArrayRef<int64_t> loops,
                     llvm::ArrayRef<Span> ranges, llvm::ArrayRef<int64_t> sizes,
                     Values carried, TileBody body);

  /// Uninitialized room for the part of `tile` along `loops`.
  Slice allocate(const Tile &tile, llvm::ArrayRef<int64_t> loops,
                 mlir::Type elementType);
  /// The part of `view` that `tile` reads, as a scalar if that is one element.
  /// The axis of `keptLoop` is there even if its size is 1.
  Slice read(const Array &view, const Tile &tile, int keptLoop = -1);
  /// The part of `view` that `tile` writes.
  Slice getDestination(const Array &view, const Tile &tile);
  /// Puts `written`, which is shaped as that part, in its place.
  mlir::Value write(mlir::Value written, const Array &view, const Tile &tile);

  /// The loop whose remainders are to stay vectors for as long as they can.
  int vectorLoop = -1;
  /// Whether the loops of a reduction will carry those vectors.
  bool hasSums = false;
  /// Where the stack memory of `allocate` goes; null for tensors.
  mlir::Block *stackFrame = nullptr;

private:
  struct Box;
  Box getBox(const Array &view, const Tile &tile, int keptLoop);
  Slice extract(const Array &view, const Box &box,
                llvm::function_ref<bool(size_t)> keepsAxis);
};

/// Builds one linalg.generic. Its parallel loops are those of its outputs, and
/// any other loop of an input is a reduction.
class GenericBuilder {
public:
  /// The `outputs` have the same loops.
  GenericBuilder(TileBuilder &b, llvm::ArrayRef<Slice> outputs);

  /// The element of `input`, or of an output, inside the body.
  mlir::Value read(const Slice &input);
  mlir::Value readOutput(unsigned position);
  /// How far into the tile the body is along `loop`; null if the op lacks it.
  mlir::Value getOffset(int64_t loop);
  /// Creates the op, and returns its outputs as it leaves them.
  Values finish(mlir::ValueRange yielded);

  /// Stands in the body.
  mlir::ImplicitLocOpBuilder body;

private:
  TileBuilder &b;
  std::unique_ptr<mlir::Block> block;
  llvm::SmallVector<Slice> inputs, outputs;
  llvm::SmallVector<int64_t> loops;
};

/// Returns `slice` with every element set to `scalar`.
mlir::Value fill(TileBuilder &b, const Slice &slice, mlir::Value scalar);

} // namespace ridge::tiling::loops

#endif // RIDGE_LIB_CODEGEN_LOOPS_TILEBUILDER_H
