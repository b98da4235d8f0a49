// The functions that a program's code calls: for memory, threads and failures.
//
// A failed check, such as of an index, must not end the host's process. It
// jumps back to where the thread entered generated code, whose frames own
// nothing but blocks of the pool. A thread cannot jump out of a parallel
// region, so each thread of a region has a landing place of its own, and the
// caller jumps on once they have all joined.

#include "Runtime.h"

#include "ridge/Lowering/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"

#include <atomic>
#include <csetjmp>
#include <cstdarg>
#include <cstring>
#include <dlfcn.h>

using namespace llvm;
using namespace ridge;

namespace {
/// What the threads of one call share.
struct RunningCall {
  MemoryPool &pool;
  MemoryPool::Loans &loans;
  /// Of the first check that failed.
  std::atomic<const char *> format = nullptr;
  int64_t first = 0, second = 0;
};

/// Where a thread entered generated code.
struct Landing {
  RunningCall *call;
  std::jmp_buf place;
};

/// The body of a parallel region, as OpenMP's runtime takes it.
using RegionBody = void (*)(int32_t *thread, int32_t *bound, void *shared);

struct ParallelRegion {
  RunningCall *call;
  RegionBody body;
  void *shared;
};
} // namespace

// Generated code passes no context to the functions below.
static thread_local Landing *currentLanding = nullptr;

static void enterCode(RunningCall &call, function_ref<void()> code) {
  Landing landing;
  landing.call = &call;
  Landing *outer = std::exchange(currentLanding, &landing);
  if (!setjmp(landing.place))
    code();
  currentLanding = outer;
}

static void *allocateForCall(size_t bytes) {
  RunningCall &call = *currentLanding->call;
  return call.pool.allocate(bytes, call.loans);
}

/// LLVM makes this of a `malloc` that is then filled with zeros.
static void *allocateZerosForCall(size_t count, size_t elementBytes) {
  size_t bytes = SaturatingMultiply(count, elementBytes);
  void *data = allocateForCall(bytes);
  return data ? std::memset(data, 0, bytes) : nullptr;
}

[[noreturn]] static void failCall(const char *format, int64_t first,
                                  int64_t second) {
  RunningCall &call = *currentLanding->call;
  if (const char *none = nullptr;
      call.format.compare_exchange_strong(none, format)) {
    call.first = first;
    call.second = second;
  }
  std::longjmp(currentLanding->place, 1);
}

/// A symbol of one of LLVM's runtimes, or null. A wheel has them on its search
/// path. They stay loaded, because OpenMP's threads outlive any one program.
static void *findInLibrary(StringRef library, const char *symbol) {
  for (StringRef folder : {"", RIDGE_LLVM_LIBRARY_DIR "/"})
    if (void *handle = dlopen((folder + library).str().c_str(), RTLD_NOW))
      return dlsym(handle, symbol);
  return nullptr;
}

static void runRegion(int32_t *thread, int32_t *bound, void *opaque) {
  auto &region = *static_cast<ParallelRegion *>(opaque);
  enterCode(*region.call, [&] { region.body(thread, bound, region.shared); });
}

static void forkCall(void *place, int32_t count, RegionBody body, ...) {
  static const auto fork =
      reinterpret_cast<void (*)(void *, int32_t, RegionBody, ...)>(
          findInLibrary("libomp.so", "__kmpc_fork_call"));
  assert(count <= 1 && "LLVM passes what a region shares in one struct");
  std::va_list rest;
  va_start(rest, body);
  ParallelRegion region{currentLanding->call, body,
                        count ? va_arg(rest, void *) : nullptr};
  va_end(rest);
  fork(place, 1, runRegion, &region);
  if (region.call->format)
    std::longjmp(currentLanding->place, 1);
}

Expected<void *> ridge::findRuntimeSymbol(StringRef name) {
  auto address = [](auto *function) {
    return reinterpret_cast<void *>(function);
  };
  std::string symbol = name.str();
  void *found = StringSwitch<void *>(name)
                    .Case("malloc", address(allocateForCall))
                    .Case("calloc", address(allocateZerosForCall))
                    .Case("free", address(MemoryPool::release))
                    .Case(kFailureFunctionName, address(failCall))
                    .Default(nullptr);
  if (name.starts_with("__kmpc_") || name.starts_with("omp_")) {
    found = findInLibrary("libomp.so", symbol.c_str());
    if (!found)
      return createStringError(
          "the code uses threads, and LLVM's libomp.so cannot be loaded");
    return name == "__kmpc_fork_call" ? address(forkCall) : found;
  }
  if (found || (found = dlsym(RTLD_DEFAULT, symbol.c_str())) ||
      (found = findInLibrary("libmlir_c_runner_utils.so", symbol.c_str())))
    return found;
  return createStringError("the code needs '" + name +
                           "', which no library of this process defines");
}

Error ridge::runInRuntime(void (*entry)(void **), void **arguments,
                          MemoryPool &pool, MemoryPool::Loans &loans) {
  RunningCall call{pool, loans};
  enterCode(call, [&] { entry(arguments); });
  if (!call.format)
    return Error::success();
  std::string message;
  raw_string_ostream(message) << format(call.format, call.first, call.second);
  return createStringError(StringRef(message).trim());
}
