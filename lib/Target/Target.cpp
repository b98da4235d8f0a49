// Looks targets up by name.

#include "ridge/Target/Target.h"

#include <algorithm>

using namespace ridge;

double Bandwidth::bytesPerSecond(unsigned threads) const {
  return std::min(oneCoreBytesPerSecond * threads, allCoresBytesPerSecond);
}

static Target fromRates(llvm::StringRef name, double gflops, double gbs) {
  Target target;
  target.name = name.str();
  target.peakOpsPerSecond.fill(gflops * 1e9);
  target.memory = {gbs * 1e9, gbs * 1e9};
  return target;
}

llvm::Expected<Target> ridge::loadTarget(llvm::StringRef nameOrPath) {
  if (nameOrPath == "host")
    return detectHost();
  if (nameOrPath == "onnx")
    return fromRates(nameOrPath, 100, 50);
  if (nameOrPath == "tflite")
    return fromRates(nameOrPath, 50, 25);
  if (nameOrPath == "arm-ethos")
    return fromRates(nameOrPath, 4, 16);
  return llvm::createStringError("unknown target '" + nameOrPath +
                                 "'; use host, onnx, tflite or arm-ethos");
}
