// What the page shows beyond the JSON report: groups, roofs, layers and advice.
//
// It is an array with an object for each function, which names ops by their
// positions in the report. Only Page/ reads it, so it may change freely.

#include "Layers.h"
#include "Views.h"

#include "ridge/Support/Json.h"

using namespace llvm;
using namespace ridge;
using namespace ridge::report;

static void writeLayer(json::OStream &json, const Layer &layer) {
  json.object([&] {
    writeJsonText(json, "label", layer.label);
    writeJsonText(json, "path", layer.path);
    writeJsonNumber(json, "seconds", layer.seconds);
    json.attributeArray("children", [&] {
      for (const Layer *child : layer.getSortedChildren())
        writeLayer(json, *child);
    });
  });
}

static void writeKernel(json::OStream &json, const KernelRow &kernel,
                        const FunctionDiagnosis &function) {
  json.attribute("root", kernel.root - function.ops.data());
  json.attributeArray("fused", [&] {
    for (const OpDiagnosis *row : kernel.fused)
      json.value(row - function.ops.data());
  });
  writeJsonText(json, "name", kernel.layer);
  writeJsonNumber(json, "seconds", kernel.seconds);
  writeJsonNumber(json, "baseline", kernel.baselineSeconds.value_or(NAN));
}

static void writeRoof(json::OStream &json, const KernelTime &kernel,
                      const Roof &roof) {
  writeJsonText(json, "name", roof.name);
  writeJsonNumber(json, "share", roof.share);
  writeJsonNumber(json, "intensity", kernel.operations / roof.bytes);
  writeJsonNumber(json, "gigaOps", kernel.operations / kernel.seconds / 1e9);
  writeJsonNumber(json, "seconds", kernel.seconds);
  writeJsonNumber(json, "bytes", kernel.compulsoryBytes);
  json.attributeObject("parts", [&] {
    for (const auto &[name, seconds] : kernel.parts)
      writeJsonNumber(json, name, seconds);
  });
}

static void writeFunction(json::OStream &json,
                          const FunctionDiagnosis &function,
                          const RooflineModel &model) {
  std::vector<KernelGroup> groups = groupKernels(function);
  json.attributeArray("groups", [&] {
    for (const KernelGroup &group : groups)
      json.object([&] {
        writeJsonText(json, "name", group.name);
        json.attribute("isFarOff", group.outcome && isFarOff(*group.outcome));
        if (std::optional<Roof> roof = findRoof(group.getRoot(), model))
          json.attributeObject(
              "roof", [&] { writeRoof(json, *group.getRoot().kernel, *roof); });
        json.attributeArray("kernels", [&] {
          for (const KernelRow &kernel : group.kernels)
            json.object([&] { writeKernel(json, kernel, function); });
        });
      });
  });
  json.attributeBegin("layers");
  writeLayer(json, buildLayers(groups));
  json.attributeEnd();
  json.attributeArray("advice", [&] {
    for (const std::string &sentence : describeAdvice(function))
      json.value(jsonText(sentence));
  });
}

void report::printPageData(const Diagnosis &diagnosis, raw_ostream &os) {
  json::OStream json(os);
  RooflineModel model = diagnosis.model();
  json.array([&] {
    for (const FunctionDiagnosis &function : diagnosis.functions)
      json.object([&] { writeFunction(json, function, model); });
  });
}
