// Calls the function of a case of recipes.py many times, so that Python's
// overhead does not show.

#include <stdlib.h>

void _mlir_ciface_main(void *, void *, void *, void *);

/// Words that the function has no parameter for are ignored. If it `returns`,
/// the first is its result, of which only the last one is not freed.
void repeat(int times, int returns, void **words) {
  while (times--) {
    _mlir_ciface_main(words[0], words[1], words[2], words[3]);
    if (returns && times)
      free(*(void **)words[0]);
  }
}
