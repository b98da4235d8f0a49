#include "ridge/Support/AtomicFile.h"

#include "llvm/Support/raw_ostream.h"
#include "gtest/gtest.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace {
struct AtomicFile : testing::Test {
  fs::path folder = testing::TempDir() + "é 100% " + std::to_string(getpid());
  fs::path file = folder / "report";

  void SetUp() override {
    fs::create_directory(folder);
    std::ofstream(file) << "old";
  }
  void TearDown() override { fs::remove_all(folder); }

  std::string contents() const {
    std::string text;
    std::ifstream(file) >> text;
    return text;
  }
  static std::string write(const fs::path &path, const std::string &text) {
    return toString(ridge::writeFileAtomically(
        path.string(), [&](llvm::raw_ostream &os) { os << text; }));
  }
};
} // namespace

TEST_F(AtomicFile, KeepsLinksAndPermissions) {
  fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, mode);
  fs::create_symlink(file, folder / "link");
  EXPECT_EQ(write(folder / "link", "new"), "");
  EXPECT_EQ(contents(), "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(file).permissions(), mode);
}

// A limit on file size fails a write halfway, as a full disk does.
TEST_F(AtomicFile, AFailedWriteKeepsTheOldFileAndLeavesNothing) {
  rlimit old;
  getrlimit(RLIMIT_FSIZE, &old);
  rlimit small = {100, old.rlim_max};
  auto *handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string error = write(file, std::string(100000, 'x'));
  setrlimit(RLIMIT_FSIZE, &old);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(error, "cannot write '" + file.string() + "': File too large");
  EXPECT_EQ(contents(), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}
