// A group of fused ops as one loop nest with one scalar body.

#ifndef RIDGE_PLANNING_KERNELS_KERNEL_H
#define RIDGE_PLANNING_KERNELS_KERNEL_H

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Data/Quantization/Formats.h"
#include "ridge/Planning/Kernels/LinearIndex.h"

namespace ridge::tiling {

/// One scalar value of the body.
struct Node {
  enum Kind {
    /// An element of `Kernel::operands[ref]`. Any inputs are indices, one for
    /// each of the operand's `lookups`.
    Load,
    /// `attribute`.
    Constant,
    /// `Kernel::scalars[ref]`, which is defined outside the loops.
    Captured,
    /// `Kernel::indices[ref]`.
    Position,
    /// `Kernel::accumulators[ref]` before a step, and after the last step.
    Partial,
    Total,
    /// inputs[0] * inputs[1] + inputs[2], rounded once where that is faster.
    Fma,
    /// The elementwise op `name`, with the dictionary `attribute`.
    Compute,
    /// Whether `Kernel::guards[ref]` holds.
    Inside,
    /// Ends the program unless its input is true. `attribute` is an array of
    /// the message and its location.
    Assert
  };

  Kind kind;
  mlir::Type type;
  int ref = -1;
  llvm::SmallVector<int, 3> inputs;
  std::optional<mlir::OperationName> name;
  mlir::Attribute attribute;
  /// The loops that the value varies with.
  LoopMask loops = 0;
  /// Whether it is evaluated in each step of the reduction.
  bool isInReduction = false;
  /// The assertions that make it safe to evaluate.
  llvm::SmallVector<int, 0> checks;

  template <typename... Ops>
  bool is() const {
    return name && ((name->getTypeID() == mlir::TypeID::get<Ops>()) || ...);
  }
};

/// Quantized weights that a kernel decodes itself, as ridge-quantize stored
/// them.
struct CodedWeights {
  const quantization::WeightFormat *format;
  int64_t depth;
  bool roundsActivations;
  /// The codes, scales and zero points; see quantization::getParts.
  llvm::SmallVector<mlir::ElementsAttr> parts;
};

/// An axis of an operand along which the body computes the index, as for the
/// rows of an embedding. That index is added to the one in the subscript.
struct Lookup {
  /// In the written order of the axes.
  unsigned axis;
  /// For a dynamic axis, the size to plan for.
  int64_t size = 0;
};

/// A tensor or memref that the kernel reads or writes.
struct Operand {
  mlir::Value value;
  Subscript subscript;
  Access::Role role = Access::Role::Edge;
  /// For an output, the node that is stored. For an input whose every use is
  /// through one widening cast, that cast.
  int node = -1;
  /// For a padded output, the value of the border around `subscript`'s range.
  mlir::TypedAttr border;
  std::optional<ConstantView> constant;
  /// The axes of `value` in the order in which they are stored, if that is not
  /// the written one. `subscript` follows this order.
  llvm::SmallVector<int64_t, 0> layout;
  /// Its shape, if it is passed between the stages of a band a block at a time.
  llvm::SmallVector<int64_t, 0> blockShape;
  /// Whether only kernels read it.
  bool isInternal = false;
  /// If set, `value` is never computed; the kernel reads these instead.
  std::shared_ptr<const CodedWeights> coded;
  llvm::SmallVector<Lookup, 0> lookups;
  /// An input is read only where these of `Kernel::guards` hold.
  llvm::SmallVector<int, 0> guards;
  /// Whether it is an output that is stored in every step of the reduction, as
  /// the running sums of a scan are.
  bool isScanned = false;
  /// If set, the kernel moves the elements as integers of this type.
  mlir::Type carrier;

  bool isWeights() const {
    return role == Access::Role::Stream && (constant || coded);
  }
  /// Whether the subscript alone says what each iteration touches.
  bool isRegular() const { return lookups.empty() && guards.empty(); }
  mlir::ShapedType getStoredType() const;
  /// The position in `subscript` of a written axis.
  unsigned getStoredAxis(unsigned axis) const;
  void setLayout(llvm::ArrayRef<int64_t> order);
};

struct Accumulator {
  int initial = -1;
  int next = -1;
  /// If the steps may be regrouped: the op that joins two partial values, and
  /// its neutral element.
  std::optional<mlir::OperationName> combiner;
  mlir::TypedAttr neutral;
};

struct SparseRoot;

struct Kernel {
  /// The op whose loops these are, and which carries the schedule.
  mlir::Operation *root = nullptr;
  /// The op whose place the kernel takes: the last of the group.
  mlir::Operation *last = nullptr;
  /// The other ops of the group. An op that is cheap to repeat, such as a
  /// broadcast, may be in several groups.
  llvm::SmallVector<mlir::Operation *> fused;

  llvm::SmallVector<Loop> loops;
  /// For each loop, a value and the axis of it that has the loop's extent.
  llvm::SmallVector<std::pair<mlir::Value, unsigned>> extentSources;
  /// Inputs of the reduction, then other inputs, then outputs.
  llvm::SmallVector<Operand, 0> operands;
  llvm::SmallVector<mlir::Value> scalars;
  Subscript indices;
  llvm::SmallVector<Guard, 0> guards;
  /// Each node comes after its inputs.
  llvm::SmallVector<Node, 0> nodes;
  llvm::SmallVector<Accumulator, 1> accumulators;
  /// The nodes that are evaluated even if no output needs them.
  llvm::SmallVector<int, 0> assertions;
  /// For the fused ops of which only a slice is used: the share of their work
  /// that the kernel does.
  llvm::SmallDenseMap<mlir::Operation *, double, 1> partialOps;
  /// Set if the root has a sparse operand, whose levels then drive the loops.
  std::shared_ptr<const SparseRoot> sparse;
  BackEnd backEnd = BackEnd::Kernels;
  bool usesVectorMath = true, allowsWinograd = true;

  /// Whether Ridge's dense emitter gets the kernel. Only that has lookups,
  /// guards, assertions, scans and complex numbers.
  bool takesAnyBody() const { return backEnd == BackEnd::Kernels && !sparse; }
  bool isScan() const {
    return llvm::any_of(operands, std::mem_fn(&Operand::isScanned));
  }
  /// Appends the op `Op`, and returns its node.
  template <typename Op>
  int addOp(mlir::Type type, llvm::ArrayRef<int> inputs,
            mlir::Attribute attributes = {}) {
    nodes.push_back(
        {Node::Compute, type, -1, llvm::SmallVector<int, 3>(inputs),
         mlir::OperationName(Op::getOperationName(), type.getContext()),
         attributes});
    return nodes.size() - 1;
  }
  int addConstant(mlir::Attribute value, mlir::Type type) {
    nodes.push_back({Node::Constant, type, -1, {}, std::nullopt, value});
    return nodes.size() - 1;
  }
};

/// Forms FMAs, accumulates narrow floats in f32 and finds the reductions that
/// may be regrouped, as far as `strictFp` allows. Then drops dead nodes, merges
/// equal ones and puts the kernel in the order that is described above.
void finishBody(Kernel &kernel, bool strictFp);

/// The fused ops that compute something, such as "linalg.add and linalg.tanh".
/// Empty if there are none.
std::string describeFusedWork(const Kernel &kernel);

/// The kernel as the model sees it. Reuse distances are left at 0.
LoopNest getLoopNest(const Kernel &kernel, const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_PLANNING_KERNELS_KERNEL_H
