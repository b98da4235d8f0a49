// Keeps the compiler's libraries out of the memory of a process that only runs.
//
// Loading libLLVM and libMLIR reads about 60 MB of relocation tables and static
// constructors, once. Those pages would stay resident for as long as the
// process lives, and a loaded program needs none of them.

#include "LibraryPages.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#ifdef __linux__
#include <link.h>
#include <sys/mman.h>

static int releasePages(dl_phdr_info *library, size_t, void *) {
  llvm::StringRef name = llvm::sys::path::filename(library->dlpi_name);
  if (!name.starts_with("libLLVM") && !name.starts_with("libMLIR"))
    return 0;
  uintptr_t page = llvm::sys::Process::getPageSizeEstimate();
  for (const auto &segment :
       llvm::ArrayRef(library->dlpi_phdr, library->dlpi_phnum)) {
    uintptr_t start = library->dlpi_addr + segment.p_vaddr,
              first = llvm::alignTo(start, page),
              end = llvm::alignDown(start + segment.p_filesz, page);
    if (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W) && first < end)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives numbers.
      madvise(reinterpret_cast<void *>(first), end - first, MADV_DONTNEED);
  }
  return 0;
}

void ridge::releaseLibraryPages() { dl_iterate_phdr(releasePages, nullptr); }
#else
void ridge::releaseLibraryPages() {}
#endif
