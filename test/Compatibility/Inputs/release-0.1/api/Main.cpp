// usage: released-api SCRATCH_FOLDER [TEST...]

#include "Check.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace pin {
static std::string folder;
static int checks, failures;

static auto &getTests() {
  static std::vector<std::pair<StringRef, void (*)()>> tests;
  return tests;
}

bool addTest(const char *name, void (*body)()) {
  getTests().emplace_back(name, body);
  return true;
}

bool check(bool holds, const char *condition, const char *file, int line) {
  ++checks;
  failures += !holds;
  if (!holds)
    llvm::errs() << file << ':' << line << ": failed: " << condition << '\n';
  return holds;
}

std::string scratchPath(StringRef name) { return folder + "/" + name.str(); }

std::string readFile(StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

bool fails(llvm::Error error, StringRef part) {
  if (!error)
    return false;
  std::string message = toString(std::move(error));
  return !message.empty() && holds(message, part);
}

bool works(llvm::Error error) {
  if (!error)
    return true;
  llvm::errs() << toString(std::move(error)) << '\n';
  return false;
}
} // namespace pin

int main(int argc, char **argv) {
  if (argc < 2 || llvm::sys::fs::create_directories(argv[1])) {
    llvm::errs() << "usage: released-api SCRATCH_FOLDER [TEST...]\n";
    return 2;
  }
  pin::folder = argv[1];
  llvm::ArrayRef<char *> wanted(argv + 2, argv + argc);
  int tests = 0;
  for (auto [name, body] : pin::getTests())
    if (wanted.empty() || llvm::is_contained(wanted, name)) {
      llvm::errs() << name << '\n';
      body();
      ++tests;
    }
  llvm::outs() << tests << " tests, " << pin::failures << " of " << pin::checks
               << " checks failed\n";
  return pin::failures || !tests;
}
