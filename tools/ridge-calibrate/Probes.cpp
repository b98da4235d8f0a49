// The MLIR text of the loops that ridge-calibrate times.

#include "Probes.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Target/Machine.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace ridge;

/// `pattern` for each index below `count`, which replaces its every '#'.
static std::string forEach(unsigned count, const std::string &pattern,
                           StringRef separator = "\n") {
  SmallVector<StringRef> pieces;
  StringRef(pattern).split(pieces, '#');
  return join(map_range(seq(count),
                        [&](unsigned i) { return join(pieces, utostr(i)); }),
              separator);
}

/// `body` defines %result, from the vector types !v and !floats.
static std::string function(StringRef elementType, unsigned lanes,
                            const std::string &body) {
  return formatv("!v = vector<{0}x{1}>\n!floats = vector<{0}xf32>\n", lanes,
                 elementType)
             .str() +
         "func.func @probe(%data: memref<?xf32>, %repeats: index) -> f32 {\n"
         "%r = call @kernel(%data, %repeats) : (memref<?xf32>, index) -> f32\n"
         "return %r : f32\n}\n"
         "func.func private @kernel(%data: memref<?xf32>, %repeats: index) -> "
         "f32 "
         "attributes {" +
         kKernelAttrName.str() +
         "} {\n"
         "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n" +
         body + "\nreturn %result : f32\n}";
}

/// A loop that carries `count` vectors, from %<in># through %<name># to
/// %<name>_end_#. `body` defines %<out>#.
static std::string loop(StringRef range, unsigned count, StringRef in,
                        StringRef name, StringRef out,
                        const std::string &body) {
  return formatv("{0} = scf.for {1} iter_args({2}) -> ({3}) {{\n{4}\n"
                 "scf.yield {5} : {3}\n}\n",
                 forEach(count, ("%" + name + "_end_#").str(), ", "), range,
                 forEach(count, ("%" + name + "# = %" + in + "#").str(), ", "),
                 forEach(count, "!v", ", "), body,
                 forEach(count, ("%" + out + "#").str(), ", "));
}

static constexpr StringLiteral kRepeats = "%r = %c0 to %repeats step %c1";

/// Converts between floats and the vectors that a chain works on.
static std::string convert(StringRef type, bool toFloats, StringRef from) {
  StringRef op = type == "f32"   ? "bitcast"
                 : type == "f64" ? (toFloats ? "truncf" : "extf")
                                 : (toFloats ? "sitofp" : "fptosi");
  return formatv("arith.{0} {1} : {2}", op, from,
                 toFloats ? "!v to !floats" : "!floats to !v");
}

static std::string sumOfChains(StringRef type, unsigned count) {
  std::string text = "%sum0 = arith.constant 0.0 : f32\n";
  for (unsigned i = 0; i < count; ++i)
    text += formatv("%f{0} = {1}\n{2} = vector.reduction <add>, %f{0}, %sum{0} "
                    ": !floats into f32\n",
                    i, convert(type, true, "%x_end_" + utostr(i)),
                    i + 1 == count ? "%result" : "%sum" + utostr(i + 1));
  return text;
}

static std::string offsets(unsigned count, unsigned lanes) {
  return formatv("%lanes = arith.constant {0} : index\n", lanes).str() +
         forEach(count, "%n# = arith.constant # : index\n"
                        "%at# = arith.muli %n#, %lanes : index\n");
}

std::string calibrate::chainProbe(Step step, StringRef type, unsigned lanes,
                                  unsigned chains) {
  std::string a = "%in" + utostr(chains), b = "%in" + utostr(chains + 1), body;
  if (step == Step::Add)
    body = forEach(chains, "%y# = arith.addf " + a + ", %x# : !v");
  else if (step == Step::MultiplyPairs)
    body =
        "%pairs = vector.bitcast " + a + " : !v to vector<32xbf16>\n" +
        forEach(chains,
                "%y# = llvm.call_intrinsic "
                "\"llvm.x86.avx512bf16.dpbf16ps.512\"(%x#, %pairs, %pairs) : "
                "(!v, vector<32xbf16>, vector<32xbf16>) -> !v");
  else if (step == Step::Divide)
    body = forEach(chains, "%y# = arith.divf " + a + ", %x# : !v");
  else if (step == Step::Transcendental)
    // As in a kernel, no exp waits for another. Each repeat reads other inputs,
    // so that none is hoisted.
    body = "%odd = arith.andi %r, %c1 : index\n%shift = arith.muli %odd, "
           "%lanes : index\n" +
           forEach(chains,
                   "%p# = arith.addi %at#, %shift : index\n"
                   "%l# = vector.load %data[%p#] : memref<?xf32>, !v\n"
                   "%t# = math.exp %l# : !v\n%y# = arith.addf %x#, %t# : !v");
  else if (type.starts_with("f"))
    body = forEach(chains, "%y# = vector.fma " + a + ", " + b + ", %x# : !v");
  else
    // A product of two invariants would be hoisted out of the loop.
    body = forEach(chains, "%t# = arith.muli %x#, %x# : !v\n"
                           "%y# = arith.addi %t#, " +
                               b + " : !v");
  return function(
      type, lanes,
      offsets(chains + 2, lanes) +
          forEach(chains + 2,
                  "%raw# = vector.load %data[%at#] : memref<?xf32>, !floats\n"
                  "%in# = " +
                      convert(type, false, "%raw#") + "\n") +
          loop(kRepeats, chains, "in", "x", "y", body) +
          sumOfChains(type, chains));
}

std::string calibrate::readProbe(unsigned lanes, unsigned streams) {
  // Each step reads a few vectors of each equal part of the data.
  unsigned perStream = kLoadsPerStep / streams;
  std::string starts = formatv("%streams = arith.constant {0} : index\n"
                               "%part = arith.divui %size, %streams : index\n",
                               streams);
  for (unsigned load = 0; load < kLoadsPerStep; ++load)
    starts += formatv("%stream{0} = arith.constant {1} : index\n"
                      "%base{0} = arith.muli %stream{0}, %part : index\n"
                      "%start{0} = arith.addi %base{0}, %at{2} : index\n",
                      load, load / perStream, load % perStream);
  std::string pass =
      loop("%i = %c0 to %part step %at" + utostr(perStream), kLoadsPerStep, "x",
           "s", "y",
           forEach(kLoadsPerStep,
                   "%p# = arith.addi %i, %start# : index\n"
                   "%l# = vector.load %data[%p#] : memref<?xf32>, !v\n"
                   "%y# = arith.addf %s#, %l# : !v"));
  return function(
      "f32", lanes,
      offsets(kLoadsPerStep + 1, lanes) +
          "%size = memref.dim %data, %c0 : memref<?xf32>\n" + starts +
          forEach(kLoadsPerStep, "%in# = arith.constant dense<0.0> : !v\n") +
          loop(kRepeats, kLoadsPerStep, "in", "x", "s_end_", pass) +
          sumOfChains("f32", kLoadsPerStep));
}

std::string calibrate::writeProbe(unsigned lanes) {
  // Each repeat writes another value, so that none can be left out.
  return function("f32", lanes,
                  formatv(R"(%result = arith.constant 1.0 : f32
%lanes = arith.constant {0} : index
%size = memref.dim %data, %c0 : memref<?xf32>
scf.for {1} {{
  %count = arith.index_cast %r : index to i32
  %value = arith.sitofp %count : i32 to f32
  %values = vector.broadcast %value : f32 to !v
  scf.for %i = %c0 to %size step %lanes {{
    vector.store %values, %data[%i] : memref<?xf32>, !v
  }
})",
                          lanes, kRepeats));
}

std::string calibrate::forkJoinProbe(unsigned threads) {
  return function("f32", 1,
                  formatv(R"(%result = arith.constant 1.0 : f32
%spacing = arith.constant {0} : index
scf.for {1} {{
  scf.forall (%thread) in ({2}) {{
    %at = arith.muli %thread, %spacing : index
    memref.store %result, %data[%at] : memref<?xf32>
  }
})",
                          kFloatsPerThread, kRepeats, threads));
}

std::string calibrate::freshMemoryProbe() {
  return formatv(
      R"(func.func @probe(%data: memref<?xf32>, %repeats: index) -> memref<{0}xi8> {{
%fresh = memref.alloc() : memref<{0}xi8>
%one = arith.constant 1 : i8
affine.for %page = 0 to {0} step {1} {{
  affine.store %one, %fresh[%page] : memref<{0}xi8>
}
return %fresh : memref<{0}xi8>
})",
      kFreshProbeBytes, Machine::kPageBytes);
}
