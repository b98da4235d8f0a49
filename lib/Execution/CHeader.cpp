// Declares the entries of a compiled module in C.

#include "Lowering/Entries.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/NativeCode.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;
using namespace ridge;

static std::string print(Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

/// Floats that C lacks are given as their bits.
static std::string getScalarName(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return getScalarName(complex.getElementType());
  if (type.isF32() || type.isF64())
    return type.isF32() ? "float" : "double";
  if (type.isInteger(1))
    return "bool";
  bool isUnsigned = type.isUnsignedInteger() || isa<FloatType>(type);
  return llvm::formatv("{0}int{1}_t", isUnsigned ? "u" : "",
                       8 * getElementBytes(type));
}

namespace {
class HeaderWriter {
public:
  llvm::Error declare(StringRef name, FunctionType type,
                      const Convention &convention);
  std::string finish(StringRef guard, const LoweredModule &lowered) const;

private:
  /// Defines the descriptor of a tensor at its first use.
  std::string getName(Type type);

  std::set<std::string> defined;
  std::string text;
  llvm::raw_string_ostream os{text};
};
} // namespace

std::string HeaderWriter::getName(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return getScalarName(type);
  Type element = shaped.getElementType();
  std::string name =
      llvm::formatv("ridge_{0}d_{1}", shaped.getRank(), print(element));
  llvm::erase_if(name, [](char c) { return c == '<' || c == '>'; });
  if (!defined.insert(name).second)
    return name;
  os << llvm::formatv("#ifndef {0}\n#define {0}\ntypedef struct {{\n  {1} "
                      "*allocated, *data;\n  int64_t offset;\n",
                      StringRef(name).upper(), getScalarName(element));
  if (shaped.getRank())
    os << llvm::formatv("  int64_t sizes[{0}], strides[{0}];\n",
                        shaped.getRank());
  os << "} " << name << ";\n#endif\n\n";
  return name;
}

/// The name of the parameter at `position`, and a comment on it.
static std::string describeParameter(const Convention &convention,
                                     size_t position) {
  FunctionType written = convention.written;
  size_t result = llvm::find(convention.destinations, int64_t(position)) -
                  convention.destinations.begin();
  bool receives = result < convention.destinations.size();
  if (position < written.getNumInputs())
    return llvm::formatv(
        "arg{0} /* {1}{2} */", position, print(written.getInput(position)),
        receives ? ", becomes result " + std::to_string(result) : "");
  if (!receives)
    return "workspace";
  return llvm::formatv("result{0} /* {1}, written */", result,
                       print(written.getResult(result)));
}

llvm::Error HeaderWriter::declare(StringRef name, FunctionType type,
                                  const Convention &convention) {
  if (!llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return llvm::createStringError("its name is no C identifier");
  if (llvm::Error error = checkCallable(type))
    return error;
  for (Type part :
       llvm::concat<const Type>(type.getInputs(), type.getResults()))
    if (isa<FloatType>(part) && !part.isF32() && !part.isF64())
      return llvm::createStringError("C cannot pass a scalar of type " +
                                     print(part));

  std::vector<std::string> parameters, results;
  for (auto [position, result] :
       llvm::enumerate(convention.written.getResults()))
    if (convention.destinations.empty() ||
        convention.destinations[position] == kReturned)
      results.push_back(llvm::formatv("  {0} result{1}; /* {2} */\n",
                                      getName(result), position,
                                      print(result)));
  bool returnsScalar =
      results.size() == 1 && !isa<ShapedType>(type.getResult(0));
  if (!results.empty() && !returnsScalar) {
    os << "typedef struct {\n"
       << llvm::join(results, "") << "} ridge_" << name << "_results;\n\n";
    parameters.push_back(llvm::formatv("ridge_{0}_results *results", name));
  }
  for (auto [position, input] : llvm::enumerate(type.getInputs()))
    parameters.push_back(
        llvm::formatv(isa<ShapedType>(input) ? "const {0} *{1}" : "{0} {1}",
                      getName(input), describeParameter(convention, position)));
  if (convention.workspaceBytes)
    os << "#define RIDGE_" << name << "_WORKSPACE_BYTES "
       << *convention.workspaceBytes << '\n';
  os << (returnsScalar ? getName(type.getResult(0)) : "void")
     << " _mlir_ciface_" << name << '('
     << (parameters.empty() ? "void"
                            : "\n    " + llvm::join(parameters, ",\n    "))
     << ");\n\n";
  return llvm::Error::success();
}

std::string HeaderWriter::finish(StringRef guard,
                                 const LoweredModule &lowered) const {
  std::string allocator;
  if (lowered.allocFunction != "malloc")
    allocator += "void *" + lowered.allocFunction + "(size_t bytes);\n";
  if (lowered.freeFunction != "free")
    allocator += "void " + lowered.freeFunction + "(void *memory);\n";
  if (!allocator.empty())
    allocator = "/* For the program to define. */\n" + allocator + '\n';
  return llvm::formatv(
      R"(/* Generated by Ridge. Tensors are row-major, with offset 0. Pass the field
   `allocated` of each tensor that is returned to {2}(). */

#ifndef {0}
#define {0}

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

{1}#ifdef __cplusplus
}
#endif

#endif
)",
      guard, allocator + text, lowered.freeFunction);
}

llvm::Expected<std::string> ridge::getCHeader(const LoweredModule &lowered) {
  HeaderWriter writer;
  for (const auto &[name, type] : lowered.publicFunctions) {
    auto changed = lowered.conventions.find(name);
    if (llvm::Error error = writer.declare(name, type,
                                           changed == lowered.conventions.end()
                                               ? Convention{type}
                                               : changed->second))
      return llvm::createStringError("cannot declare @" + name +
                                     " in C: " + toString(std::move(error)));
  }
  // No two modules of one program have the same entry.
  std::string first = lowered.publicFunctions.empty()
                          ? ""
                          : lowered.publicFunctions.begin()->first;
  return writer.finish("RIDGE_" + first + "_H", lowered);
}
