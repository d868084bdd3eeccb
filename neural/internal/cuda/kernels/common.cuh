#pragma once

// What only a card has. The stand-in defines these from NVIDIA's description of PTX.
#ifdef __CUDACC__
#define KERNEL(threads) extern "C" __global__ void __launch_bounds__(threads)
#define INLINE __device__ __forceinline__

INLINE float fast_exp(float x) { return __expf(x); }

// pointer gives the place of an address that came in a table.
INLINE void *pointer(unsigned long long address) { return (void *)address; }

INLINE unsigned tf32(float x) {
  unsigned bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(x));
  return bits;
}

// mma adds A·B to C on the tensor cores. A warp holds the matrices together; lane 4g + t has
//   of A, 16 × 8: [g][t], [g+8][t], [g][t+4], [g+8][t+4]
//   of B,  8 × 8: [t][g], [t+4][g]
//   of C, 16 × 8: [g][2t], [g][2t+1], [g+8][2t], [g+8][2t+1]
INLINE void mma(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
               : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}
#endif

#define UNROLL _Pragma("unroll")

constexpr int BLOCK = 256;  // threads, in every kernel but those of attention
constexpr unsigned ALL_LANES = 0xffffffff;
constexpr float PADDED = -1e30f;  // the score of a padded key

typedef unsigned short bf16;

// to_bf16 rounds to the nearest, and a tie to even.
INLINE unsigned to_bf16(float x) {
  unsigned bits = __float_as_uint(x);
  return x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// A Quad is four numbers that follow each other. It moves in one instruction if it is whole and aligned.
struct Quad {
  float x[4];
};

// load gives zeros for all but the first n numbers.
INLINE Quad load(const float *p, int n) {
  if (n >= 4 && (size_t)p % 16 == 0) {
    float4 v = *(const float4 *)p;
    return {{v.x, v.y, v.z, v.w}};
  }
  Quad q;
  UNROLL for (int k = 0; k < 4; k++) q.x[k] = k < n ? p[k] : 0;
  return q;
}

INLINE void store(float *p, int n, Quad q) {
  if (n >= 4 && (size_t)p % 16 == 0) {
    *(float4 *)p = float4{q.x[0], q.x[1], q.x[2], q.x[3]};
    return;
  }
  UNROLL for (int k = 0; k < 4; k++) if (k < n) p[k] = q.x[k];
}

INLINE void store(bf16 *p, int n, Quad q) {
  if (n >= 4 && (size_t)p % 8 == 0) {
    *(uint2 *)p = uint2{to_bf16(q.x[0]) | to_bf16(q.x[1]) << 16, to_bf16(q.x[2]) | to_bf16(q.x[3]) << 16};
    return;
  }
  UNROLL for (int k = 0; k < 4; k++) if (k < n) p[k] = to_bf16(q.x[k]);
}

INLINE void add(Quad &sum, Quad q, float weight = 1) { UNROLL for (int k = 0; k < 4; k++) sum.x[k] += weight * q.x[k]; }

INLINE void deliver(float *p, int n, Quad q, int keep) {
  if (keep) add(q, load(p, n));
  store(p, n, q);
}

// A Place is a thread's quad in a matrix, with the n columns from there to the end of its row.
struct Place {
  int row, col, n;

  INLINE Place(int cols) {
    int quads = (cols + 3) / 4, thread = blockIdx.x * BLOCK + threadIdx.x;
    row = thread / quads, col = thread % quads * 4, n = cols - col;
  }
};

// lane_sum returns the sum over each run of LANES lanes, to all of them.
template <int LANES>
INLINE float lane_sum(float x) {
  UNROLL for (int step = 1; step < LANES; step *= 2) x += __shfl_xor_sync(ALL_LANES, x, step);
  return x;
}

// An Address is a pointer within a table.
template <class T>
struct Address {
  unsigned long long bits;

  INLINE T *get() const { return bits ? (T *)pointer(bits) : nullptr; }
};

// One launch can serve many buffers. Each has a job in a table, and the blocks from the job's `first` on.
template <class Job>
INLINE Job job_of_block(const Job *jobs, int count) {
  int low = 0;
  for (int high = count; high - low > 1;) {
    int middle = (low + high) / 2;
    if (jobs[middle].first <= int(blockIdx.x)) low = middle;
    else high = middle;
  }
  return jobs[low];
}

// A Mask is dropout, with the hash of package kernel: both devices drop the same places.
struct Mask {
  unsigned key, threshold;
  float factor;

  INLINE bool keeps(unsigned place) const {
    if (threshold >> 24) return true;
    unsigned h = place * 0x9e3779b1u ^ key;
    h = (h ^ h >> 16) * 0x85ebca6bu;
    h = (h ^ h >> 13) * 0xc2b2ae35u;
    return h >> 8 < threshold;
  }
};

// A Group is a device.Group.
struct Group {
  int first, count;  // of its rows
  int width, before;

  // block returns where the scores of a head start. Every grid over groups has its heads along y.
  INLINE unsigned block(int head) const { return gridDim.y * before + unsigned(head) * count * width; }
};

// A Cell is a thread's place among a group's scores, in a grid that gives each group `tiles` blocks.
struct Cell {
  Group group;
  int head, index;

  INLINE Cell(const Group *groups, int tiles)
      : group(groups[blockIdx.x / tiles]), head(blockIdx.y), index(blockIdx.x % tiles * BLOCK + threadIdx.x) {}
  INLINE int query() const { return index / group.width; }
  INLINE int key() const { return index % group.width; }
};
