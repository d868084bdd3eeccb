// Runs a grid one block at a time, with a fibre for each thread. A thread runs until it
// ends, or has to wait: for its block at a barrier, or for its warp at a shuffle or an mma.
#include <setjmp.h>
#include <ucontext.h>

#include <cstdlib>

#include "card.h"

namespace standin {

int running = -1;

namespace {

constexpr size_t MOST_THREADS = 1024, STACK = 64 << 10;

enum State { READY, ENDED, AT_BARRIER, AT_SHUFFLE, AT_MMA };

struct Thread {
  jmp_buf start, waiting;  // unlike swapcontext, these make no system call
  bool begun;
  State state;
  int line, step;
  float value;
  Fragment c;
  unsigned a[4], b[2];
};

Thread *const all = new Thread[MOST_THREADS];
char *const stacks = (char *)malloc(MOST_THREADS * STACK);
unsigned made;
jmp_buf scheduler;

Index grid, block;
const std::function<void()> *body;
bool abandoned;
Fault reason;

void wait(State state, int line) {
  Thread &t = all[running];
  t.state = state, t.line = line;
  if (!_setjmp(t.waiting)) _longjmp(scheduler, 1);
}

void fibre() {
  if (_setjmp(all[made].start)) {
    (*body)();
    all[running].state = ENDED;
  }
  _longjmp(scheduler, 1);
}

void make_fibre() {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = {stacks + made * STACK, 0, STACK - made % 64 * 64};  // so that the tops do not share a set of the cache
  makecontext(&context, fibre, 0);
  if (!_setjmp(scheduler)) setcontext(&context);
  made++;
}

void resume(int thread) {
  Thread &t = all[running = thread];
  if (!_setjmp(scheduler)) _longjmp(std::exchange(t.begun, true) ? t.waiting : t.start, 1);
  running = -1;
  if (std::exchange(abandoned, false)) fault("%s, in thread %d of block (%u, %u, %u)", reason.message, thread, block.x, block.y, block.z);
}

// multiply_warp is mma.m16n8k8 for .tf32, by the tables under "Matrix Fragments for mma.m16n8k8" in the PTX manual.
void multiply_warp(Thread *warp) {
  float a[16][8], b[8][8], d[16][8] = {};
  for (int lane = 0; lane < 32; lane++) {
    int group = lane >> 2, member = lane % 4;
    for (int i = 0; i < 4; i++) a[i % 2 ? group + 8 : group][i < 2 ? member : member + 4] = truncate_to_tf32(__uint_as_float(warp[lane].a[i]));
    for (int i = 0; i < 2; i++) b[i ? member + 4 : member][group] = truncate_to_tf32(__uint_as_float(warp[lane].b[i]));
  }
  for (int row = 0; row < 16; row++)
    for (int k = 0; k < 8; k++)
      for (int col = 0; col < 8; col++) d[row][col] += a[row][k] * b[k][col];
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < 4; i++) warp[lane].c.c[i] += d[i < 2 ? lane >> 2 : (lane >> 2) + 8][lane % 4 * 2 + (i & 1)];
}

void together(Thread *threads, unsigned n, const char *what) {
  for (unsigned i = 1; i < n; i++) {
    if (threads[i].state != threads[0].state || (threads[i].state != ENDED && threads[i].line != threads[0].line))
      fault("the threads of a %s diverge, at lines %d and %d, in block (%u, %u, %u)", what, threads[0].line, threads[i].line, block.x, block.y, block.z);
  }
}

// run_warp returns when the warp has ended, or is at a barrier.
void run_warp(int first) {
  for (Thread *warp = all + first;;) {
    for (int lane = 0; lane < 32; lane++) resume(first + lane);
    together(warp, 32, "warp");
    if (warp->state == AT_MMA) {
      multiply_warp(warp);
    } else if (warp->state == AT_SHUFFLE) {
      for (int lane = 0; lane < 32; lane++) warp[lane].c.c[0] = warp[(lane ^ warp[lane].step) % 32].value;
    } else {
      return;
    }
  }
}

void run_block(unsigned threads) {
  begin_block();
  for (unsigned i = 0; i < threads; i++) all[i].begun = false, all[i].line = 0;
  do {
    for (unsigned first = 0; first < threads; first += 32) run_warp(first);
    together(all, threads, "block");
    pass_barrier();
  } while (all[0].state != ENDED);
}

}  // namespace

void run_grid(Index size, unsigned threads, const std::function<void()> &kernel) {
  while (made < threads) make_fibre();
  grid = size, body = &kernel;
  begin_launch();
  for (block.z = 0; block.z < grid.z; block.z++)
    for (block.y = 0; block.y < grid.y; block.y++)
      for (block.x = 0; block.x < grid.x; block.x++) run_block(threads);
}

bool is_stack(const void *p) { return size_t((const char *)p - stacks) / STACK == size_t(running); }

void abandon(const Fault &f) {
  abandoned = true, reason = f;
  _longjmp(scheduler, 1);
}

Index thread_index() { return {unsigned(running), 0, 0}; }
Index block_index() { return block; }
Index grid_size() { return grid; }

void barrier(int line) { wait(AT_BARRIER, line); }

float shuffle(int line, unsigned lanes, float x, int step) {
  if (lanes != 0xffffffff) fault("only shuffles of whole warps are supported");
  Thread &t = all[running];
  t.value = x, t.step = step;
  wait(AT_SHUFFLE, line);
  return t.c.c[0];
}

Fragment multiply(int line, Fragment c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
  Thread &t = all[running];
  t.c = c, t.a[0] = a0, t.a[1] = a1, t.a[2] = a2, t.a[3] = a3, t.b[0] = b0, t.b[1] = b1;
  wait(AT_MMA, line);
  return t.c;
}

float truncate_to_tf32(float x) { return __uint_as_float(__float_as_uint(x) & ~0x1fffu); }

// cvt.rna rounds to the nearest, and a tie away from zero.
unsigned round_to_tf32(float x) { return !isfinite(x) ? __float_as_uint(x) : (__float_as_uint(x) + 0x1000) & ~0x1fffu; }

}  // namespace standin
