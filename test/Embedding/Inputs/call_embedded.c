// Calls embedded.mlir under the convention that its header states, and counts
// what the calls allocate. With an argument, it passes a buffer that is too
// small.

#include "embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                       \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                  \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)

enum { M = 70, N = 96 };
static _Atomic int taken, given;

void *take(size_t bytes) {
  ++taken;
  // A block that malloc and free would not accept from each other.
  return (char *)malloc(bytes + 24) + 24;
}

void give(void *memory) {
  ++given;
  free((char *)memory - 24);
}

static float x[M * N], w[N * N], want[M * N];

static void applyLayer(void) {
  static float next[M * N];
  for (int i = 0; i < M * N; ++i) {
    float sum = 0;
    for (int k = 0; k < N; ++k)
      sum += want[i / N * N + k] * w[k * N + i % N];
    next[i] = sum > 0 ? sum : 0;
  }
  memcpy(want, next, sizeof want);
}

static void expect(const float *got, int layers) {
  memcpy(want, x, sizeof want);
  while (layers--)
    applyLayer();
  float total = 0;
  for (int i = 0; i < M * N; ++i) {
    CHECK(got[i] == want[i]);
    total += want[i];
  }
  CHECK(total != 0);
}

static ridge_2d_f32 matrix(float *data, int rows) {
  return (ridge_2d_f32){data, data, 0, {rows, N}, {N, 1}};
}

#ifdef RIDGE_my_twice_WORKSPACE_BYTES
// Exactly `bytes`, at an odd address, between bytes that must not change.
static ridge_1d_i8 makeWorkspace(int64_t bytes) {
  int8_t *all = memset(malloc(bytes + 2), 77, bytes + 2);
  return (ridge_1d_i8){all, all + 1, 0, {bytes}, {1}};
}
#define WORKSPACE(name) , &name##Space
#else
#define WORKSPACE(name)
#endif

int main(int argc, char **argv) {
  // Small whole numbers, whose sums are exact in any order.
  for (int i = 0; i < M * N; ++i)
    x[i] = i * 7 % 5 - 1;
  for (int i = 0; i < N * N; ++i)
    w[i] = i * 11 % 47 < 2 ? 1 : i * 11 % 47 == 9 ? -1 : 0;
  ridge_2d_f32 xs = matrix(x, M), ws = matrix(w, N);
  ridge_1d_f32 some = {x, x, 0, {13}, {1}};

#ifdef OUT_PARAMS
  int fails = argc > 1 ? argv[1][0] : 0;
#endif
#ifdef RIDGE_my_twice_WORKSPACE_BYTES
  CHECK(_mlir_ciface_my_twice_workspace_size() ==
        RIDGE_my_twice_WORKSPACE_BYTES);
  CHECK(RIDGE_my_negate_WORKSPACE_BYTES == 0);
  ridge_1d_i8 twiceSpace =
      makeWorkspace(RIDGE_my_twice_WORKSPACE_BYTES - (fails == 'w'));
  ridge_1d_i8 repeatSpace = makeWorkspace(RIDGE_my_repeat_WORKSPACE_BYTES);
  ridge_1d_i8 negateSpace = makeWorkspace(0);
#endif

#ifdef OUT_PARAMS
  // Results need only the alignment of their elements.
  static float y[1 + M * N], same[N * N], negated[13];
  ridge_2d_f32 ys = matrix(y + 1, M), sames = matrix(same, N);
  ridge_1d_f32 negateds = {negated, negated, 0, {13 - (fails == 'r')}, {1}};
  float first = _mlir_ciface_my_twice(&xs, &ws, &ys, &sames WORKSPACE(twice));
  expect(ys.data, 2);
  CHECK(!memcmp(same, w, sizeof w));
  _mlir_ciface_my_repeat(&xs, &ws, 4, &ys WORKSPACE(repeat));
  expect(ys.data, 6);
  _mlir_ciface_my_repeat(&xs, &ws, 0, &ys WORKSPACE(repeat));
  expect(ys.data, 0);
  int before = taken;
  _mlir_ciface_my_negate(&some, &negateds WORKSPACE(negate));
  CHECK(taken == before && negated[12] == -x[12]);
#else
  ridge_my_twice_results twice;
  _mlir_ciface_my_twice(&twice, &xs, &ws);
  float first = twice.result1;
  expect(twice.result0.data, 2);
  ridge_my_repeat_results repeat;
  _mlir_ciface_my_repeat(&repeat, &xs, &ws, 4);
  expect(repeat.result0.data, 6);
  ridge_my_negate_results negate;
  _mlir_ciface_my_negate(&negate, &some);
  CHECK(negate.result0.data[12] == -x[12]);
  give(twice.result0.allocated);
  give(twice.result2.allocated);
  give(repeat.result0.allocated);
  give(negate.result0.allocated);
#endif
  memcpy(want, x, sizeof want);
  applyLayer();
  CHECK(first == want[0] && taken == given);

#ifdef RIDGE_my_twice_WORKSPACE_BYTES
  CHECK(twiceSpace.data[-1] == 77 &&
        twiceSpace.data[twiceSpace.sizes[0]] == 77);
  CHECK(repeatSpace.data[-1] == 77 &&
        repeatSpace.data[repeatSpace.sizes[0]] == 77);
#else
  CHECK(taken > 0);
#endif
  return 0;
}
