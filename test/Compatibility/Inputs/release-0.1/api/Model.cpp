// Counts, the roofline and the model of quantized products.

#include "Check.h"

#include "ridge/Model/Cost/Count.h"
#include "ridge/Model/Cost/LinearImage.h"
#include "ridge/Model/Cost/OpCounts.h"
#include "ridge/Model/Cost/Roofline.h"
#include "ridge/Model/Quantization/Choice.h"
#include "ridge/Model/Quantization/ProductCost.h"
#include "ridge/Model/Quantization/WeightLayout.h"
#include "ridge/Target/TargetFile.h"

namespace pin {
TEST(Counts) {
  Count n = Count::symbol("n", 2), gap = Count::unknown("why"), total = 3;
  total += 4;
  total *= 2;
  CHECK(total.isNumber() && *total == 14 && (total - 4).is(10));
  CHECK(n.isFormula() && n.symbolName() == "n" && n.loops() == 2);
  CHECK((n * 64 + 8).str() == "64*n + 8" && (n + n).equals(n * 2));
  CHECK((gap + 1).isUnknown() && gap.reason() == "why" && gap.str() == "?");
  CHECK((gap * 0).is(0) && (Count(INT64_MAX) * 2).isUnknown());
  CHECK(Count::fromReal(2.5).is(2) && Count::product({2, 3, 4}).is(24));
  CHECK(Count::floorDiv(7, 2).is(3) && Count::ceilDiv(7, 2).is(4));
  CHECK(Count::min(7, 2).is(2) && Count::max(7, 2).is(7));
  CHECK((n * 2 + 1).interval([](StringRef) {
    return std::optional(Count::Interval(0, 5));
  }) == Count::Interval(1, 11));
  // 2i + j, for i below 4 and j below 3, takes the values 0 to 8.
  LinearVariable window;
  window.coefficients = {1};
  window.extent = 3;
  CHECK(countLinearImage({LinearVariable{{2}, 4}, window})->is(9));
}

TEST(OpCounts) {
  ScalarMix one, mix;
  one.add(ScalarClass::Plain, ElementKind::F32, 5);
  const ScalarMix::Entry &entry = one.entries[0];
  CHECK(entry.scalarClass == ScalarClass::Plain &&
        entry.kind == ElementKind::F32 && entry.count.is(5));
  one.add(ScalarClass::Division, ElementKind::I32, 3);
  one.add(ScalarClass::Transcendental, ElementKind::F32, 2);
  one.add(ScalarClass::Move, ElementKind::F32, 7);
  mix.add(one, 2);
  OpCounts counts = mix.counts(), sum;
  CHECK(counts.flops.is(10) && counts.intOps.is(6) &&
        counts.transcendentals.is(4));
  counts.bytesRead = 30;
  counts.bytesWritten = 10;
  sum.add(counts, 3);
  CHECK(sum.areNumbers() && sum.operations() == 60 && sum.bytes() == 120);
  CHECK(sum.intensity() == 0.5);
  CHECK(OpCounts::unknown("why").firstGap()->reason() == "why");
  CHECK(kCountFields[3].first == "bytes_read" &&
        (sum.*kCountFields[3].second).is(90));
}

TEST(Roofline) {
  // With rates only, a time is the larger of two quotients.
  Target target = take(loadTarget("onnx"));
  RooflineModel model(target, 0);
  CHECK(model.target().name == "onnx" && model.threads() == 1);
  CHECK(model.opsPerSecond(ElementKind::F32) == 100e9 &&
        model.bytesPerSecond(0) == 50e9);
  ScalarMix mix;
  mix.add(ScalarClass::Plain, ElementKind::F32, 1000);
  CHECK(near(model.computeSeconds(mix), 1e-8));
  RooflineOp op;
  CHECK(op.contractionSteps == 0 && op.elementBytes == 0);
  RooflineTime computing = model.predict(mix, op);
  CHECK(!computing.bindingLevel() &&
        model.lever(computing, 0).kind == Lever::MoreCompute);
  op.uses.push_back(DataUse{5000, 6000});
  CHECK(op.uses[0].bytes == 5000 && op.uses[0].reuseDistanceBytes == 6000);
  RooflineTime time = model.predict(mix, op), sum;
  CHECK(near(time.seconds, 1e-7) && time.bindingLevel() == 0U);
  Lever lever = model.lever(time, 5000);
  CHECK(lever.kind == Lever::FewerBytes && lever.name() == "fewer bytes");
  CHECK(near(lever.floorSeconds, 1e-8));
  CHECK(model.lever(time, 1000).kind == Lever::BetterReuse);
  sum.add(time, 2);
  PerLevel bytes = sum.levelBytes;
  CHECK(bytes[0] == 10000 && near(sum.levelSeconds[0], 2e-7) &&
        near(sum.computeSeconds, 2e-8));
}

TEST(QualityPolicy) {
  quant::QualityPolicy policy;
  CHECK(policy.maxError == 0.05 && policy.qualityWeight == 0.6);
  CHECK(policy.errorBudget == 0 && !policy.narrowCompute &&
        works(policy.verify()));
  quant::Tradeoff original{0, 1}, good{0.001, 0.3}, coarse{0.2, 0.1},
      slow{0.001, 2};
  CHECK(good.error == 0.001 && good.seconds == 0.3 && !good.narrowsArithmetic);
  CHECK(policy.admits(quant::Bound::Memory, good, original));
  CHECK(!policy.admits(quant::Bound::Compute, good, original));
  CHECK(!policy.admits(quant::Bound::Unknown, good, original));
  CHECK(policy.score(good, original) != policy.score(slow, original));
  CHECK(same(
      quant::rank(quant::Bound::Memory, policy, {original, coarse, good, slow}),
      {2, 0}));
  std::vector<std::vector<quant::Tradeoff>> menus = {{original, {0.1, 0.9}},
                                                     {original, {0.1, 0.2}}};
  CHECK(same(quant::spendBudget(menus, 0.015), {0, 1}));
  policy.qualityWeight = 2;
  CHECK(fails(policy.verify(), "quality-weight"));
}

TEST(QuantizedProductCost) {
  static_assert(quant::kBlockDepth == 32);
  quant::WeightLayout six{quant::WeightLayout::Integer, 6, 32, true};
  quant::WeightLayout half{quant::WeightLayout::Half, 16};
  quant::WeightLayout bytes{quant::WeightLayout::Integer, 8, 32};
  CHECK(six.isInteger() && !half.isInteger() && six.middleCode() == 32);
  CHECK(six.scaleBytes() == 2 && six.headerBytes() == 3 &&
        same(six.planeBits(), {4, 2}));
  CHECK(six.groupDepth(40) == 32 && six.numGroups(40) == 2);
  CHECK(six.paddedDepth(40) == 64 && six.channelBytes(40) == 54);

  Target target = take(parseTargetFile(kMachine, "")),
         x86 = take(loadTarget("avx2-server"));
  CHECK(quant::findDotUnit(x86, half) == quant::DotUnit::None);
  CHECK(quant::findDotUnit(x86, six) == quant::DotUnit::MultiplyAddPairs);
  CHECK(quant::findDotUnit(take(loadTarget("avx512-server")), six) ==
        quant::DotUnit::Vnni);
  CHECK(quant::findDotUnit(take(loadTarget("neoverse-n1")), six) ==
        quant::DotUnit::Sdot);

  quant::ProductShape shape{1, 1, 4096, 4096}, tall = shape;
  tall.rows = 256;
  quant::ProductSchedule schedule =
      quant::scheduleProduct(shape, bytes, false, target, 1);
  CHECK(schedule.lanes >= 1 && schedule.rows == 1 && schedule.panels >= 1);
  CHECK(schedule.threads == 1 && schedule.dot == quant::DotUnit::None);
  CHECK(near(quant::packedBytes(shape, bytes, schedule),
             4096.0 * bytes.channelBytes(4096), 0.1));
  quant::Baseline baseline;
  baseline.bytes = baseline.weightBytes = 4.0 * 4096 * 4096;
  baseline.seconds = baseline.memorySeconds = baseline.bytes / 20e9;
  quant::CandidateTime time =
      quant::priceProduct(shape, bytes, schedule, baseline, target);
  CHECK(isTime(time.seconds) && isTime(time.computeSeconds) &&
        isTime(time.memorySeconds));
  CHECK(time.memorySeconds < baseline.memorySeconds);
  CHECK(quant::priceProduct(tall, bytes, schedule, baseline, target).seconds >
        time.seconds);
  CHECK(isTime(
      quant::priceGather(1e6, 512, true, bytes, baseline, target).seconds));
}
} // namespace pin
