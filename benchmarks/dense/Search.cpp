// The search beside exhaustive search, and beside schedules that are measured.

#include "Cases.h"
#include "Suites.h"

#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Model/Tiling/TileSpace.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Units.h"

#include "llvm/Support/FormatVariadic.h"

#include <deque>
#include <random>

using namespace mlir;
using namespace ridge;
using namespace ridge::bench;
using namespace ridge::tiling;
using llvm::formatv;

void bench::runSearch(Setup &setup) {
  std::vector<std::pair<std::string, std::string>> cases;
  for (const Matmul &shape : getMatmuls())
    cases.emplace_back(shape.getName(), shape.getSource(false));
  for (auto [position, conv] : llvm::enumerate(getConvs()))
    cases.emplace_back(conv.getName(), conv.getSource(position % 2));

  llvm::outs()
      << "predicted cost over the exhaustive search's\n"
         "case                         search  gradient  from 1s from whole\n";
  std::vector<double> polished, unpolished, milliseconds;
  for (const auto &[name, source] : cases) {
    if (!setup.selects(name))
      continue;
    LoopNest written =
        setup.plan(*parse(setup.context, source)).kernels.back().nest;
    SearchResult found;
    std::function<void()> search = [&] {
      found = findSchedule(written, setup.target, 1);
    };
    milliseconds.push_back(1e3 * timeInterleaved(search, {2, 0})[0]);
    SearchResult best =
        findSchedule(written, setup.target, 1, SearchKind::Exhaustive);
    polished.push_back(found.cost.seconds / best.cost.seconds);

    LoopNest nest = restate(written, best.schedule, setup.target);
    TileSpace space(nest, best.schedule, setup.target);
    for (double start : {0, 1})
      unpolished.push_back(space.descend(space.getPoint(start, start)).seconds /
                           best.cost.seconds);
    llvm::outs() << formatv("{0,-25} {1,6:f2} ms {2,9:f3} {3,8:f3} {4,10:f3}\n",
                            name, milliseconds.back(), polished.back(),
                            unpolished.end()[-2], unpolished.back());
  }
  summarize("gradient search", polished);
  summarize("descent alone, from bad starts", unpolished);
  summarize("milliseconds", milliseconds);
}

/// `count` distinct schedules of the chosen algorithm. Half have the chosen
/// register tile and packing, and half any that the core could run nearly as
/// fast; tiles are random.
static std::vector<Schedule> sampleSchedules(const PlannedKernel &planned,
                                             const Target &target,
                                             size_t count) {
  const Schedule &chosen = planned.choice.schedule;
  LoopNest nest = restate(planned.nest, chosen, target);
  std::vector<Schedule> candidates =
      getModel(chosen.algorithm).getCandidates(nest, target);
  llvm::erase_if(candidates, [&](const Schedule &candidate) {
    return getRegisterCost(nest, candidate, target).getLeastSeconds() >
           1.5 * planned.choice.cost.seconds;
  });
  std::vector<Schedule> schedules = {chosen};
  std::mt19937 random(1);
  std::uniform_real_distribution<double> fraction(0.3, 1.2);
  for (size_t tries = 0; schedules.size() <= count && tries < 100 * count;
       ++tries) {
    TileSpace space(nest,
                    tries % 2 ? candidates[random() % candidates.size()]
                              : schedules[0],
                    target);
    TileSpace::Point point = space.getPoint(1, 1);
    for (double &x : point)
      x *= std::min(1.0, fraction(random));
    Schedule schedule = space.getSchedule(space.round(point).sizes);
    schedule.algorithm = chosen.algorithm;
    schedule.collapsed = chosen.collapsed;
    if (llvm::none_of(schedules, [&](const Schedule &known) {
          return known.describe() == schedule.describe();
        }))
      schedules.push_back(schedule);
  }
  return schedules;
}

void bench::runMeasuredSchedules(Setup &setup) {
  const Matmul shapes[] = {{256, 256, 256},        {509, 521, 523},
                           {1000, 1000, 1000},     {12, 4096, 1024},
                           {128, 3072, 768, true}, {3136, 64, 576}};
  std::vector<std::pair<std::string, std::string>> cases;
  for (const Matmul &shape : shapes)
    cases.emplace_back(shape.getName(), shape.getSource(false));
  cases.emplace_back("128>128 @28 3x3 nchw",
                     Conv{128, 128, 28, 3, 1}.getSource(false));
  cases.emplace_back("256>1024 @14 1x1 nhwc",
                     Conv{256, 1024, 14, 1, 1}.getSource(true));

  llvm::outs()
      << "case                     schedules    chosen      best     ratio\n";
  std::vector<double> ratios;
  for (const auto &[name, source] : cases) {
    if (!setup.selects(name))
      continue;
    OwningOpRef<ModuleOp> module = parse(setup.context, source);
    PlannedKernel planned = setup.plan(*module).kernels.back();
    std::vector<Schedule> schedules =
        sampleSchedules(planned, setup.target, 100);
    std::deque<Case> codes;
    std::vector<std::function<void()>> calls;
    for (const Schedule &schedule : schedules) {
      planned.kernel.root->setAttr(kScheduleAttrName,
                                   toAttribute(schedule, &setup.context));
      Case &code = codes.emplace_back(compile(
          *module, "ridge-optimize{target=\"" + setup.targetName + "\"}"));
      check(name, code()[0], codes[0]()[0]);
      calls.emplace_back([&] { code.function(codes[0].arguments); });
    }
    std::vector<double> seconds =
        timeInterleaved(calls, {3, 10 * setup.timing.minSeconds});
    if (setup.isVerbose)
      for (auto [schedule, measured] : llvm::zip(schedules, seconds))
        llvm::outs() << formatv(
            "  {0:f3} {1}; {2}\n", measured / seconds[0], schedule.describe(),
            getCost(planned.nest, schedule, setup.target).describe());
    // The least of a hundred noisy times is too low, so the ten fastest are
    // timed again beside the chosen one.
    auto ranked = llvm::to_vector(llvm::seq<size_t>(1, calls.size()));
    llvm::sort(ranked,
               [&](size_t a, size_t b) { return seconds[a] < seconds[b]; });
    std::vector<std::function<void()>> finalists = {calls[0]};
    for (size_t index : ArrayRef(ranked).take_front(10))
      finalists.push_back(calls[index]);
    seconds = timeInterleaved(finalists, {30, 10 * setup.timing.minSeconds});
    double best = *llvm::min_element(seconds);
    ratios.push_back(seconds[0] / best);
    llvm::outs() << formatv("{0,-25} {1,8} {2,9} {3,9} {4,9:f3}\n", name,
                            schedules.size(), formatSeconds(seconds[0]),
                            formatSeconds(best), ratios.back());
    llvm::outs().flush();
  }
  summarize("chosen over best", ratios);
}
