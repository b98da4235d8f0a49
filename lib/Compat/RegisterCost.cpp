// The deprecated prices of register tiles, in seconds and not in slots.

#include "ridge/Model/Tiling/RegisterCost.h"

using namespace ridge;
using namespace ridge::tiling;

CoreRates::CoreRates(const Target &target) {
  Machine machine(target);
  slot = machine.slotSeconds;
  vectorLoad = slot * machine.vectorLoadSlots;
  scalarLoad = slot * machine.scalarLoadSlots;
  vectorStore = slot * machine.vectorStoreSlots;
  scalarStore = slot * machine.scalarStoreSlots;
  loopEntry = slot * machine.getLatencySlots();
}

RegisterCost tiling::getRegisterCost(const LoopNest &nest,
                                     const Schedule &schedule,
                                     const Target &target) {
  RegisterSlots slots = countRegisterSlots(nest, schedule, target);
  double slot = CoreRates(target).slot;
  return {slot * slots.reduction.elapsed, slot * slots.edge.elapsed,
          slot * slots.resume.elapsed};
}

double tiling::getPackSecondsPerElement(const Access &access,
                                        const LoopNest &nest,
                                        const Schedule &schedule,
                                        const Target &target) {
  return CoreRates(target).slot * getPackSlots(access, nest, schedule, target);
}
