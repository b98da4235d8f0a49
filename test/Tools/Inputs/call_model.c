// Calls the feed-forward block a thousand times through its generated header.
// Fails if a result differs from the file, or if the heap grows.

#include "model.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#define WIDTH 768

static size_t heapBytes(void) {
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv) {
  float x[WIDTH], expected[WIDTH];
  FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!file || fread(expected, sizeof(float), WIDTH, file) != WIDTH)
    return 1;
  fclose(file);
  for (int i = 0; i < WIDTH; ++i)
    x[i] = (float)i / WIDTH;
  ridge_2d_f32 input = {x, x, 0, {1, WIDTH}, {WIDTH, 1}};

  size_t settled = 0;
  for (int call = 0; call < 1000; ++call) {
    ridge_main_results results;
    _mlir_ciface_main(&results, &input);
    for (int i = 0; i < WIDTH; ++i) {
      float error = results.result0.data[i] - expected[i];
      if (!(error * error < 1e-8f))
        return 2;
    }
    free(results.result0.allocated);
    if (call == 100)
      settled = heapBytes();
  }
  // The allocator's own caches hold a little; a leak of one result is 3 kB a
  // call.
  return heapBytes() > settled + 20000 ? 3 : 0;
}
