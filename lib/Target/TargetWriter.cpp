// Writes the JSON form of a target.

#include "ridge/Support/Json.h"
#include "ridge/Target/TargetFile.h"

using namespace llvm;
using namespace ridge;

static void writeBandwidth(json::OStream &json, const Bandwidth &bandwidth,
                           StringRef key = "bandwidth_gbs") {
  json.attributeObject(key, [&] {
    writeJsonNumber(json, "one_core", bandwidth.oneCoreBytesPerSecond / 1e9);
    writeJsonNumber(json, "all_cores", bandwidth.allCoresBytesPerSecond / 1e9);
  });
}

static void writeCache(json::OStream &json, const Cache &cache) {
  json.object([&] {
    json.attribute("size_bytes", cache.capacityBytes);
    if (cache.usableBytes)
      json.attribute("usable_bytes", cache.usableBytes);
    json.attribute("line_bytes", cache.lineBytes);
    json.attribute("ways", cache.ways);
    json.attribute("shared_by_cores", cache.sharedByCores);
    writeBandwidth(json, cache.bandwidth);
    if (cache.writeCost != 1)
      writeJsonNumber(json, "write_cost", cache.writeCost);
  });
}

static void writeRates(json::OStream &json, const Target &target) {
  json.attributeObject("peak_gflops", [&] {
    for (auto [kind, peak] : enumerate(target.peakOpsPerSecond))
      writeJsonNumber(json, elementKindName(ElementKind(kind)), peak / 1e9);
  });
  writeJsonNumber(json, "division_cost", target.divisionCost);
  writeJsonNumber(json, "transcendental_cost", target.transcendentalCost);
  if (!target.caches.empty())
    json.attributeArray("caches", [&] {
      for (const Cache &cache : target.caches)
        writeCache(json, cache);
    });
  writeBandwidth(json, target.memory);
  writeJsonNumber(json, "fork_join_seconds", target.forkJoinSeconds);
  if (target.additionLatency != Target().additionLatency)
    writeJsonNumber(json, "addition_latency", target.additionLatency);
  if (target.freshMemory.oneCoreBytesPerSecond)
    writeBandwidth(json, target.freshMemory, "fresh_memory_gbs");
  if (!target.sparseCoefficients.empty())
    json.attributeObject("sparse", [&] {
      for (const auto &entry : target.sparseCoefficients)
        json.attributeArray(entry.first, [&] {
          for (double coefficient : entry.second)
            json.rawValue(shortestDecimal(coefficient));
        });
    });
}

void ridge::printTargetFile(const Target &target, raw_ostream &os) {
  json::OStream json(os, /*IndentSize=*/2);
  auto writeIfSet = [&](StringRef key, StringRef text) {
    if (!text.empty())
      writeJsonText(json, key, text);
  };
  json.object([&] {
    json.attribute("schema", kTargetSchema);
    writeIfSet("name", target.name);
    writeIfSet("source", target.source);
    json.attribute("estimates", target.ratesAreEstimates);
    writeIfSet("triple", target.triple);
    writeIfSet("cpu", target.cpu);
    writeIfSet("features", target.features);
    json.attribute("cores", target.cores);
    if (target.vectorBits)
      json.attributeObject("vector", [&] {
        json.attribute("bits", target.vectorBits);
        json.attribute("registers", target.vectorRegisters);
        json.attribute("fmas_in_flight", target.fmasInFlight);
      });
    writeRates(json, target);
  });
  os << '\n';
}
