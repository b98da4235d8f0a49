// Fused kernels, their subscripts, plans and attributes.

#include "Programs.h"

#include "ridge/Analysis/Tiling/Fusion.h"
#include "ridge/Analysis/Tiling/Kernel.h"
#include "ridge/Analysis/Tiling/KernelPlan.h"
#include "ridge/Analysis/Tiling/LinearIndex.h"
#include "ridge/Analysis/Tiling/ScheduleAttr.h"

namespace pin {
TEST(Subscripts) {
  Program program(R"(
    func.func @main() -> tensor<6xf32> {
      %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
      %flat = tensor.collapse_shape %w [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
      return %flat : tensor<6xf32>
    })");
  SmallVector<tiling::Loop> loops = {{2}, {3}};
  tiling::Subscript at = tiling::getIdentity(loops);
  tiling::LinearIndex flat;
  flat.add(at[0], 3);
  flat.add(at[1], 1);
  CHECK(flat.coefficients[0] == 3 && flat.offset == 0 && flat.getLoops() == 3);
  mlir::AffineExpr i, j;
  mlir::bindDims(program.context, i, j);
  auto swap = mlir::AffineMap::get(2, 0, {j, i}, program.context);
  CHECK(tiling::isLinear(swap) &&
        !tiling::isLinear(mlir::AffineMap::get(2, 0, i % 2)));
  tiling::Subscript swapped = tiling::apply(swap, at);
  CHECK(swapped[0] == at[1] && tiling::invert(swap, swapped) == at);
  Operation *reshape = program.find("tensor.collapse_shape");
  CHECK(tiling::getStoredIndex(*ConstantView::get(reshape->getOperand(0)),
                               at) == flat);
  CHECK(tiling::getResultSubscript(reshape, at, loops) ==
        tiling::Subscript{flat});
  CHECK(tiling::getSourceSubscript(reshape, {flat}, loops) == at);
}

TEST(Fusion) {
  static_assert(tiling::kDefaultDynamicExtent > 0);
  Program program(kLayer);
  tiling::FusionOptions options;
  CHECK(!options.strictFp && !options.isUnoptimized && !options.getDynamicSize);
  tiling::Fusion fusion = tiling::fuse(program.function(), options);
  REQUIRE(fusion.kernels.size() == 1 && fusion.declined.empty());
  tiling::Kernel kernel = fusion.kernels[0];
  CHECK(kernel.root == program.find("linalg.matmul") &&
        kernel.last == program.find("linalg.max"));
  CHECK(llvm::is_contained(kernel.fused, kernel.last) &&
        kernel.extentSources.size() == 3);
  CHECK(kernel.loops[2].extent == 32 && kernel.scalars.empty() &&
        kernel.indices.empty());

  using Node = tiling::Node;
  auto count = [&](Node::Kind kind) {
    return llvm::count_if(kernel.nodes,
                          [&](const Node &node) { return node.kind == kind; });
  };
  CHECK(count(Node::Load) >= 2 && count(Node::Constant) >= 1 &&
        count(Node::Fma) == 1);
  CHECK(count(Node::Partial) == 1 && count(Node::Total) == 1 &&
        count(Node::Compute) >= 1);
  CHECK(count(Node::Captured) == 0 && count(Node::Position) == 0);
  for (auto [position, node] : llvm::enumerate(kernel.nodes)) {
    for (int input : node.inputs)
      CHECK(input < int(position));
    CHECK(node.type.isF32() && (node.kind != Node::Load || node.ref >= 0));
    CHECK((node.kind != Node::Constant || node.attribute) &&
          (node.kind != Node::Compute || node.name));
  }
  const tiling::Accumulator &sum = kernel.accumulators[0];
  CHECK(sum.initial >= 0 && sum.combiner->getStringRef() == "arith.addf" &&
        sum.neutral);
  CHECK(kernel.nodes[sum.next].isInReduction &&
        kernel.nodes[sum.next].loops == 7);

  tiling::Operand input = kernel.operands[0], output = kernel.operands.back();
  CHECK(input.role == tiling::Access::Role::Stream && !input.constant &&
        input.subscript.size() == 2);
  CHECK(output.value == kernel.last->getResult(0) &&
        kernel.nodes[output.node].is<mlir::arith::MaximumFOp>());
  CHECK(!output.border && !output.isInternal && output.blockShape.empty());
  output.setLayout({1, 0});
  CHECK(same(output.layout, {1, 0}) &&
        same(output.getStoredType().getShape(), {24, 16}));

  tiling::finishBody(kernel, false);
  tiling::LoopNest nest = tiling::getLoopNest(kernel, machine());
  CHECK(nest.loops.size() == 3 && nest.accumulators == 1 && nest.canReorder);
  options.isUnoptimized = true;
  CHECK(tiling::fuse(program.function(), options).kernels.size() == 2);
}

TEST(KernelPlans) {
  Program program(kLayer);
  Operation *matmul = program.find("linalg.matmul");
  tiling::PlanOptions options;
  CHECK(options.threads == 1 && options.search == tiling::SearchKind::Gradient);
  tiling::KernelPlanner planner(machine(), options);
  auto plan = planner.plan(program.function());
  REQUIRE(succeeded(plan) && plan->kernels.size() == 1);
  const tiling::PlannedKernel *planned = plan->lookup(matmul);
  CHECK(planned == &plan->kernels[0] && plan->kernelOf.at(matmul) == 0);
  CHECK(plan->bands.empty() && plan->declined.empty() && !planned->stage);
  CHECK(planned->origin == tiling::PlannedKernel::Searched &&
        isTime(planned->choice.cost.seconds));
  planner.searchInParallel(program.context, {&planned->nest});
  CHECK(works(tiling::verify(planner.search(planned->nest).schedule,
                             planned->nest, planner.getTarget())));

  auto replan = [&] {
    return tiling::KernelPlanner(machine(), options).plan(program.function());
  };
  options.onlyRecorded = true;
  CHECK(replan()->kernels.empty());
  mlir::Attribute written =
      program.attribute("{registers = [2, 1, 8], vector = 2}");
  matmul->setAttr(tiling::kScheduleAttrName, written);
  CHECK(replan()->kernels[0].origin == tiling::PlannedKernel::Recorded);
  CHECK(same(replan()->kernels[0].choice.schedule.registers, {2, 1, 8}));
  options.onlyRecorded = false;
  options.strictFp = true;
  CHECK(replan()->kernels[0].origin == tiling::PlannedKernel::Overruled);
  matmul->setAttr("ridge.schedule", program.attribute("{order = [0, 0, 1]}"));
  CHECK(failed(replan()) && !program.errors.empty());
  matmul->removeAttr("ridge.schedule");
  options.excluded.insert(matmul);
  CHECK(!replan()->lookup(matmul));

  tiling::Schedule schedule = take(tiling::parseSchedule(written, 3));
  schedule = take(
      tiling::parseSchedule(tiling::toAttribute(schedule, program.context), 3));
  CHECK(same(schedule.registers, {2, 1, 8}) && schedule.vectorLoop == 2 &&
        same(schedule.order, {0, 1, 2}));
  CHECK(fails(tiling::parseSchedule(program.attribute("{nonsense = 1}"), 3)));
}

TEST(Bands) {
  Program program(R"(
    !m = tensor<8x32xf32>
    func.func @main(%a: !m, %x: tensor<32xf32>, %y: tensor<8xf32>) -> !m {
      %0 = linalg.matvec {ridge.schedule = {}} ins(%a, %x : !m, tensor<32xf32>)
          outs(%y : tensor<8xf32>) -> tensor<8xf32>
      %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                           iterator_types = ["parallel", "parallel"]}
          ins(%0 : tensor<8xf32>) outs(%a : !m)
          attrs = {ridge.schedule = {}, ridge.band = {block = [4], stages = 2}} {
      ^bb0(%in: f32, %out: f32):
        %sum = arith.addf %in, %out : f32
        linalg.yield %sum : f32
      } -> !m
      return %1 : !m
    })");
  auto plan = tiling::KernelPlanner(machine(), {}).plan(program.function());
  REQUIRE(succeeded(plan) && plan->bands.size() == 1 && plan->kernels[0].stage);
  const tiling::Stage &stage = *plan->kernels[0].stage;
  CHECK(same(stage.loops, {0}) && stage.nest.loops[0].extent == 4 &&
        stage.kernel.loops[0].extent == 4);
  mlir::Attribute written =
      program.find(tiling::kBandAttrName)->getAttr("ridge.band");
  for (const tiling::Band &band :
       {plan->bands[0], take(tiling::parseBand(written, 1)),
        take(tiling::parseBand(
            tiling::toAttribute(plan->bands[0], program.context), 1))}) {
    CHECK(band.first == 0 && band.last == 1 && same(band.block, {4}) &&
          band.threads == 1);
    CHECK(isTimeOrZero(band.seconds) && isTimeOrZero(band.separateSeconds) &&
          holds(band.describe(), "2 kernels"));
  }
}
} // namespace pin
