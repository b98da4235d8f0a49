// Moves the elements of a register tile between memory and vectors.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_TILEMEMORY_H
#define RIDGE_LIB_CODEGEN_KERNELS_TILEMEMORY_H

#include "Frame.h"

namespace ridge::tiling {

/// Where an operand's element for each iteration lies.
struct View {
  mlir::Value memref;
  Index offset;
  /// Elements from one iteration of each loop to the next.
  llvm::SmallVector<Index, 8> strides;
  /// Decides how vectors are formed; see classify.
  Access access;

  /// If the operand is packed: the loop that is cut into panels, their width,
  /// the iteration at which the first starts, and the elements from one to the
  /// next.
  int panelLoop = -1;
  int64_t panelWidth = 0;
  Index panelOrigin, panelStride;
  /// For records of activations: the elements from one word of a record to the
  /// next.
  Index wordStride;
  /// Whether the panels hold elements that are already widened.
  bool isWidened = false;
  /// Whether whole vectors are stored around the caches.
  bool bypassesCaches = false;
  /// For each of the operand's lookups, the stride and the size of its axis.
  llvm::SmallVector<std::pair<Index, Index>, 0> lookedUp;
};

/// Lane `i` of the result is lane `pick(i)` of `first` followed by `second`.
mlir::Value shuffle(KernelBuilder &b, mlir::Value first, mlir::Value second,
                    int64_t lanes, llvm::function_ref<int64_t(int64_t)> pick);

/// Lane `i` of the result is lane `indices[i]` of `vector`. LLVM recognizes
/// this as one instruction, where the machine can permute.
mlir::Value permute(KernelBuilder &b, mlir::Value vector, mlir::Value indices);

/// Emits the accesses of one frame, within one block.
class TileMemory {
public:
  TileMemory(KernelBuilder &b, const Frame &frame, const Machine &machine)
      : b(b), frame(frame), hasCheapMasks(machine.hasMaskRegisters()) {}

  /// A vector, or a scalar if `view` does not vary with the vector loop. Lanes
  /// beyond the loop's end hold any value, and touch nothing outside the array.
  mlir::Value load(const View &view, const Point &point);
  /// The same for floats, which are widened to f32.
  mlir::Value loadFloats(const View &view, const Point &point);
  /// As `load`, for the lanes of `mask`, or for a scalar if that is one. The
  /// other lanes may lie outside the array, and hold any value. `mayRead`, if
  /// given, is a scalar that is false only if no lane is set.
  mlir::Value loadWhere(const View &view, const Point &point, mlir::Value mask,
                        mlir::Value mayRead);
  /// Stores `getValue` at each point along the loops that `view` varies with.
  void store(const View &view,
             llvm::function_ref<mlir::Value(const Point &)> getValue);
  /// Stores one value, to a view that needs no transpose.
  void storeAt(const View &view, const Point &point, mlir::Value value);
  /// Asks for the line that lies `ahead` elements past `point`.
  void prefetch(const View &view, const Point &point, Index ahead, bool isWrite,
                unsigned locality);

  Index getAddress(const View &view, const Point &point, int64_t lane = 0);

  /// Stores the first `count` lanes of `vector`.
  void storePrefix(mlir::Value vector, const View &view, Index address,
                   int64_t count);

private:
  VectorAccess getKind(const View &view) const;
  mlir::Value getLaneOffsets(const View &view);
  mlir::Value loadStrided(const View &view, const Point &point, Index first,
                          mlir::Value mask);
  void storeInterleaved(const View &view, const Point &first,
                        llvm::SmallVector<mlir::Value> values);
  mlir::Value gather(const View &view, const Point &point);
  void scatter(const View &view, const Point &point, mlir::Value vector);
  mlir::Value loadTransposed(const View &view, const Point &point, int rowLoop);
  void storeTransposed(const View &view, Point first, int rowLoop,
                       llvm::ArrayRef<mlir::Value> values);

  KernelBuilder &b;
  const Frame &frame;
  bool hasCheapMasks;
  llvm::DenseMap<const View *, Index> bases;
  llvm::DenseMap<std::pair<const View *, int64_t>, mlir::Value> transposed;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_TILEMEMORY_H
