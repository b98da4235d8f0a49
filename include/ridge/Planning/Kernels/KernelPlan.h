// The kernels of a function, each with its schedule and predicted time. Reports
// and transforms read the same plan. Changes no IR.

#ifndef RIDGE_PLANNING_KERNELS_KERNELPLAN_H
#define RIDGE_PLANNING_KERNELS_KERNELPLAN_H

#include "ridge/Model/Tiling/Search.h"
#include "ridge/Planning/Kernels/Fusion.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace ridge {
class SparsityAnalysis;
} // namespace ridge

namespace ridge::tiling {

struct PlanOptions : FusionOptions {
  /// 0 is all cores.
  unsigned threads = 1;
  SearchKind search = SearchKind::Gradient;
  /// Leave out the kernels whose root has no `ridge.schedule`.
  bool onlyRecorded = false;
  /// Leave out the kernels with these roots.
  llvm::DenseSet<mlir::Operation *> excluded;
  /// If set, leave out the kernels whose root it rejects.
  std::function<bool(mlir::Operation *)> isSelected;
  /// Take an op with sparse operands and no `ridge.sparse` to run the kernel
  /// that ridge-select-encodings would record. Otherwise it is declined.
  bool choosesSparse = false;
  /// If set, it is asked for the nonzeros of operands, in place of a new one.
  SparsityAnalysis *sparsity = nullptr;
};

/// Kernels that run as one: each block of their shared outer loops goes through
/// all of them, so that what they pass each other stays in the caches.
struct Band {
  /// Indices of consecutive kernels.
  size_t first = 0, last = 0;
  /// Iterations of each shared loop in one block. The last may have fewer.
  llvm::SmallVector<int64_t, 3> block;
  int64_t threads = 1;
  /// Predicted for the band, and for the kernels apart; 0 if it was recorded.
  double seconds = 0, separateSeconds = 0;

  /// "4 kernels in blocks of 1x8, 2 threads".
  std::string describe() const;
};

/// One block of a kernel in a band.
struct Stage {
  Kernel kernel;
  LoopNest nest;
  /// The kernel's loops that the band shares.
  llvm::SmallVector<unsigned, 3> loops;
  /// A loop that a causal mask ends early, or -1. It runs `lookahead` beyond
  /// the end of the block in the last of `loops`.
  int maskedLoop = -1;
  int64_t lookahead = 0;
};

struct PlannedKernel {
  enum Origin {
    Searched,
    /// Taken from the root's `ridge.schedule`.
    Recorded,
    /// Searched, because strict-fp or the back end forbids the recorded
    /// schedule.
    Overruled
  };

  Kernel kernel;
  LoopNest nest;
  /// In a band, this is what the schedule is for.
  std::optional<Stage> stage;
  /// `choice.cost` is for one execution of the whole kernel.
  Choice choice;
  Origin origin = Searched;
};

/// An op outside every kernel, which runs as plain loops or as a copy.
struct PlainOp {
  mlir::Operation *op;
  LoopNest nest;
  /// For one execution.
  ScheduleCost cost;
  /// An op updates its destination in place, unless that is an argument or a
  /// constant, or is used again. Then this is the cost of copying it first,
  /// for one execution or for all of them.
  std::optional<ScheduleCost> copy;
  double copiedBytes = 0;
  bool copiesOnce = false;
  /// Whether LLVM makes vector code of the innermost loop.
  bool isVectorized = false;
};

struct KernelPlan {
  /// The kernel that does the work of `op`, as its root or fused into it. Null
  /// if `op` is dead or stays as it is. Of several, the first.
  const PlannedKernel *lookup(mlir::Operation *op) const;

  /// In the order in which they run.
  std::vector<PlannedKernel> kernels;
  std::vector<Band> bands;
  /// The linalg ops that no kernel can do, each with the reason.
  std::vector<std::pair<mlir::Operation *, const char *>> declined;
  llvm::DenseMap<mlir::Operation *, size_t> kernelOf;
  /// The distinct bytes that one call of the function touches.
  double workingSetBytes = 0;
  /// In program order. They include the dense ops that were declined.
  std::vector<PlainOp> plainOps;
};

/// Plans functions for one target, and searches equal nests only once.
class KernelPlanner {
public:
  /// `target` must describe caches and vectors; see codegenTarget.
  KernelPlanner(Target target, PlanOptions options)
      : options(std::move(options)), target(std::move(target)),
        machine(this->target) {}

  /// The kernels of `function` with their nests, but with no choice made yet:
  /// what the storages of constants are priced on. It is read once, and must
  /// not change before `plan` takes it over or `forget` is called.
  const KernelPlan &read(mlir::FunctionOpInterface function);
  /// Forgets the functions that were read, but not the searches.
  void forget() {
    drafts.clear();
    weightsOfFewRows.clear();
  }

  /// Lets the next function pack its weights in any way.
  void forgetPackings() { packings.clear(); }

  /// Fails, with an error, if a `ridge.schedule` or `ridge.band` is illegal.
  /// Weights that an earlier function has packed are read as they are, if some
  /// schedule can.
  mlir::FailureOr<KernelPlan> plan(mlir::FunctionOpInterface function);

  /// The best schedule for any nest, such as one that is only being considered.
  const Choice &search(const LoopNest &nest);

  /// Has `search` know these, with the context's threads.
  void searchInParallel(mlir::MLIRContext *context,
                        llvm::ArrayRef<const LoopNest *> nests);

  const Target &getTarget() const { return target; }
  const Machine &getMachine() const { return machine; }

  /// All but the threads and the search may change between two plans.
  PlanOptions options;

private:
  Choice searchAnew(const LoopNest &nest) const;
  mlir::LogicalResult
  chooseLayouts(llvm::MutableArrayRef<PlannedKernel> kernels);
  mlir::LogicalResult chooseSchedules(KernelPlan &plan);
  mlir::LogicalResult choose(PlannedKernel &planned);

  Target target;
  Machine machine;
  std::map<mlir::Operation *, KernelPlan> drafts;
  llvm::StringMap<Choice> searched;
  /// The storage of some weights, and their offset in it.
  using WeightsKey = std::pair<mlir::Attribute, int64_t>;
  llvm::DenseMap<WeightsKey, Packing> packings;
  /// Those that some kernel multiplies by fewer rows than fill a vector.
  llvm::DenseSet<WeightsKey> weightsOfFewRows;
};

/// May change the schedule, all but its layout, or return false to leave the
/// kernel's ops as they are. After a veto it is asked again about the others.
using TileReview = std::function<bool(const PlannedKernel &, Schedule &)>;

/// The plan of each function. Fails, with an error, if a schedule is illegal.
mlir::FailureOr<std::vector<KernelPlan>>
planModule(mlir::ModuleOp module, KernelPlanner &planner,
           const TileReview &review = nullptr);
/// The same with a planner of its own. `target` must describe its core.
mlir::FailureOr<std::vector<KernelPlan>> planModule(mlir::ModuleOp module,
                                                    const Target &target,
                                                    const PlanOptions &options);

} // namespace ridge::tiling

#endif // RIDGE_PLANNING_KERNELS_KERNELPLAN_H
