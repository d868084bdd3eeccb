// Kernels that move, sum and normalise rows.
#pragma once

// fold returns, to the first of `ways` threads that lie `apart`, the sum of their quads. The whole block calls it.
INLINE Quad fold(Quad q, int ways, int apart, bool first) {
  __shared__ __align__(16) float parts[BLOCK * 4];
  store(parts + 4 * threadIdx.x, 4, q);
  __syncthreads();
  for (int way = 1; first && way < ways; way++) add(q, load(parts + 4 * (threadIdx.x + way * apart), 4));
  __syncthreads();
  return q;
}

struct Entry {
  int row;
  float weight;
};

// gather sets row targets[i] of dst to the weighted sum of the rows of src that entries
// starts[i] to starts[i+1] name. It is embedding and pooling, and with the lists turned
// round their gradients. A list takes `across` quads of columns, `ways` threads deep.
KERNEL(BLOCK) gather(float *dst, int keep, const float *src, int cols, const int *targets, const int *starts,
                     const Entry *entries, int lists, int across, int ways) {
  int team = across * ways, list = blockIdx.x * (BLOCK / team) + threadIdx.x / team;
  int way = threadIdx.x % team / across, col = (blockIdx.y * across + threadIdx.x % across) * 4, n = cols - col;
  bool busy = list < lists && n > 0;
  Quad sum{};
  if (busy) {
    for (int i = starts[list] + way, end = starts[list + 1]; i < end; i += ways) {
      Entry e = entries[i];
      add(sum, load(src + e.row * cols + col, n), e.weight);
    }
  }
  if (ways > 1) sum = fold(sum, ways, across, way == 0);
  if (busy && way == 0) deliver(dst + targets[list] * cols + col, n, sum, keep);
}

KERNEL(BLOCK) paste(float *dst, int dst_stride, int keep, const float *src, int src_stride, int rows, int cols) {
  Place p(cols);
  if (p.row < rows) deliver(dst + p.row * dst_stride + p.col, p.n, load(src + p.row * src_stride + p.col, p.n), keep);
}

// sum_rows leaves, for each block along y, a row with its share of the sum of the rows of src.
// If `scaled` is not null, it gets the same for src times the normalised x: the gradient of a gain.
KERNEL(BLOCK) sum_rows(float *sums, float *scaled, const float *src, const float *x, const float *stats, int rows, int cols) {
  constexpr int ways = BLOCK / 32;
  int way = threadIdx.x / 32, col = (blockIdx.x * 32 + threadIdx.x % 32) * 4, n = cols - col;
  Quad sum{}, products{};
  for (int row = blockIdx.y * ways + way; n > 0 && row < rows; row += gridDim.y * ways) {
    Quad d = load(src + row * cols + col, n);
    add(sum, d);
    if (!scaled) continue;
    Quad q = load(x + row * cols + col, n);
    float mean = stats[2 * row], spread = stats[2 * row + 1];
    UNROLL for (int k = 0; k < 4; k++) products.x[k] += d.x[k] * (q.x[k] - mean) * spread;
  }
  sum = fold(sum, ways, 32, way == 0);
  if (scaled) products = fold(products, ways, 32, way == 0);
  if (way > 0 || n <= 0) return;
  store(sums + blockIdx.y * cols + col, n, sum);
  if (scaled) store(scaled + blockIdx.y * cols + col, n, products);
}

// Shares are the rows that one launch of sum_rows left, and the place of their sum.
struct Shares {
  int first, rows, cols, keep;
  Address<float> src, dst;
};

// finish_sums adds up the shares of many launches of sum_rows, with a thread for each column.
KERNEL(BLOCK) finish_sums(const Shares *all, int count) {
  Shares s = job_of_block(all, count);
  int col = (blockIdx.x - s.first) * BLOCK + threadIdx.x;
  if (col >= s.cols) return;
  float *src = s.src.get() + col, *dst = s.dst.get() + col, sum = s.keep ? *dst : 0;
  for (int row = 0; row < s.rows; row++) sum += src[row * s.cols];
  *dst = sum;
}

INLINE float sigmoid(float x) { return 1 / (1 + expf(-x)); }

KERNEL(BLOCK) gate(float *dst, const float *src, const float *gates, int rows, int cols) {
  Place p(cols);
  if (p.row >= rows) return;
  Quad q{};
  add(q, load(src + p.row * cols + p.col, p.n), sigmoid(gates[p.row]));
  store(dst + p.row * cols + p.col, p.n, q);
}

// In the kernels below a warp takes a row, and finds it in the cache after the first pass.
#define EACH_QUAD for (int col = threadIdx.x % 32 * 4, n = cols - col; n > 0; col += 128, n -= 128)

KERNEL(BLOCK) gate_back(float *d_src, int keep, float *d_gates, int keep_gates, const float *d_dst, const float *src,
                        const float *gates, int rows, int cols) {
  int row = blockIdx.x * (BLOCK / 32) + threadIdx.x / 32;
  if (row >= rows) return;
  int at = row * cols;
  float open = sigmoid(gates[row]), dot = 0;
  EACH_QUAD {
    Quad d = load(d_dst + at + col, n), q = load(src + at + col, n);
    UNROLL for (int k = 0; k < 4; k++) dot += d.x[k] * q.x[k], d.x[k] *= open;
    deliver(d_src + at + col, n, d, keep);
  }
  dot = lane_sum<32>(dot);
  if (threadIdx.x % 32 == 0) d_gates[row] = open * (1 - open) * dot + (keep_gates ? d_gates[row] : 0);
}

KERNEL(BLOCK) norm_rows(float *dst, bf16 *rounded, float *stats, const float *src, const float *gain, const float *bias,
                        int rows, int cols, float epsilon) {
  int row = blockIdx.x * (BLOCK / 32) + threadIdx.x / 32;
  if (row >= rows) return;
  int at = row * cols;
  float mean = 0, variance = 0;
  EACH_QUAD {
    Quad q = load(src + at + col, n);
    mean += q.x[0] + q.x[1] + q.x[2] + q.x[3];
  }
  mean = lane_sum<32>(mean) / cols;
  EACH_QUAD {
    Quad q = load(src + at + col, n);
    UNROLL for (int k = 0; k < 4; k++) variance += k < n ? (q.x[k] - mean) * (q.x[k] - mean) : 0;
  }
  float spread = 1 / sqrtf(lane_sum<32>(variance) / cols + epsilon);
  if (threadIdx.x % 32 == 0) stats[2 * row] = mean, stats[2 * row + 1] = spread;
  EACH_QUAD {
    Quad q = load(src + at + col, n), g = load(gain + col, n), b = load(bias + col, n);
    UNROLL for (int k = 0; k < 4; k++) q.x[k] = g.x[k] * (q.x[k] - mean) * spread + b.x[k];
    store(dst + at + col, n, q);
    if (rounded) store(rounded + at + col, n, q);
  }
}

KERNEL(BLOCK) norm_rows_back(float *d_src, int keep, const float *d_dst, const float *src, const float *gain, const float *stats,
                             int rows, int cols) {
  int row = blockIdx.x * (BLOCK / 32) + threadIdx.x / 32;
  if (row >= rows) return;
  int at = row * cols;
  float mean = stats[2 * row], spread = stats[2 * row + 1], mean_d = 0, mean_dx = 0;
  EACH_QUAD {
    Quad d = load(d_dst + at + col, n), q = load(src + at + col, n), g = load(gain + col, n);
    UNROLL for (int k = 0; k < 4; k++) {
      mean_d += d.x[k] * g.x[k];
      mean_dx += d.x[k] * g.x[k] * (q.x[k] - mean) * spread;
    }
  }
  mean_d = lane_sum<32>(mean_d) / cols;
  mean_dx = lane_sum<32>(mean_dx) / cols;
  EACH_QUAD {
    Quad d = load(d_dst + at + col, n), q = load(src + at + col, n), g = load(gain + col, n);
    UNROLL for (int k = 0; k < 4; k++) d.x[k] = spread * (d.x[k] * g.x[k] - mean_d - (q.x[k] - mean) * spread * mean_dx);
    deliver(d_src + at + col, n, d, keep);
  }
}
