// A compiled function as one block of bytes, which is also its file.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_IMAGE_H
#define RIDGE_LIB_EXECUTION_PROGRAM_IMAGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Memory.h"

#include <map>
#include <string>
#include <vector>

namespace ridge {

/// The version of the format that this release writes, and the newest it reads.
constexpr uint32_t kProgramFormat = 1;
/// The highest rank of an argument or a result.
constexpr unsigned kMaxProgramRank = 16;
/// The code's one entry, `void (void **)`. It takes a pointer to each argument
/// of the function's C interface, and then one for a lone scalar result.
constexpr llvm::StringLiteral kProgramEntry = "_mlir_ciface_.packed";

/// The type of an argument or a result.
struct PortType {
  /// "tensor", "memref" or "scalar".
  std::string kind;
  /// As MLIR spells it, such as "f32".
  std::string element;
  int64_t elementBytes = 0;
  /// Dynamic sizes are -1.
  std::vector<int64_t> shape;

  bool isScalar() const { return kind == "scalar"; }
};

/// What a program says about itself.
struct Manifest {
  std::string triple, cpu;
  /// The extensions of the instruction set that the code may use.
  std::vector<std::string> features;
  std::vector<PortType> arguments, results;
};

/// A manifest and named sections: "code" is an object file, "weights/SYMBOL"
/// the data of one of its undefined symbols, and "report/FORMAT" a report.
/// docs/python.md gives the layout.
class ProgramImage {
public:
  using Sections = std::map<std::string, llvm::StringRef>;

  static llvm::Expected<ProgramImage> create(const Manifest &manifest,
                                             const Sections &sections);
  /// Fails, with the reason, unless the file is whole.
  static llvm::Expected<ProgramImage> read(llvm::StringRef path);
  /// `notes` are the caller's own bytes, which `read` gives back.
  llvm::Error write(llvm::StringRef path, llvm::StringRef notes) const;

  Manifest manifest;
  /// Each is aligned to a cache line.
  Sections sections;
  std::string notes;

private:
  llvm::Error allocateBody(size_t bytes);
  llvm::StringRef getBody() const { return {body.data(), body.size()}; }
  llvm::Error parse();

  llvm::sys::OwningMemoryBlock memory;
  /// The manifest as JSON, and then the sections.
  llvm::MutableArrayRef<char> body;
  size_t manifestBytes = 0;
};

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_IMAGE_H
