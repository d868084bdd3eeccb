// Kernels that treat each number by itself. Where `rounded` is not null, it gets the
// result in bfloat16 too, for the matrix product that comes next.
#pragma once

enum { GELU, TANH, RELU };  // device.Activation

INLINE float normal_cdf(float x) { return 0.5f + 0.5f * erff(x * 0.70710678f); }

INLINE float activate(int f, float x) { return f == GELU ? x * normal_cdf(x) : f == TANH ? tanhf(x) : x <= 0 ? 0 : x; }

INLINE float slope(int f, float x) {
  if (f == GELU) return normal_cdf(x) + x * 0.39894228f * fast_exp(-0.5f * x * x);
  return f == TANH ? 1 - tanhf(x) * tanhf(x) : x > 0;
}

// pointwise computes dst = dropout(src + bias) + residual, and then activated = f(dst).
// Any of them but src may be null, and the outputs may be src.
KERNEL(BLOCK) pointwise(float *dst, float *activated, bf16 *rounded, const float *src, const float *bias, const float *residual,
                        int rows, int cols, int f, unsigned key, unsigned threshold, float factor) {
  Place p(cols);
  if (p.row >= rows) return;
  int at = p.row * cols + p.col, n = p.n;
  Mask mask{key, threshold, factor};
  Quad q = load(src + at, n);
  if (bias) add(q, load(bias + p.col, n));
  UNROLL for (int k = 0; k < 4; k++) q.x[k] = mask.keeps(at + k) ? q.x[k] * mask.factor : 0;
  if (residual) add(q, load(residual + at, n));
  if (dst) store(dst + at, n, q);
  if (activated) {
    UNROLL for (int k = 0; k < 4; k++) q.x[k] = activate(f, q.x[k]);
    store(activated + at, n, q);
  }
  if (rounded) store(rounded + at, n, q);
}

KERNEL(BLOCK) activate_back(float *grad, bf16 *rounded, const float *src, int size, int f) {
  int at = (blockIdx.x * BLOCK + threadIdx.x) * 4, n = size - at;
  if (n <= 0) return;
  Quad d = load(grad + at, n), q = load(src + at, n);
  UNROLL for (int k = 0; k < 4; k++) d.x[k] *= slope(f, q.x[k]);
  store(grad + at, n, d);
  if (rounded) store(rounded + at, n, d);
}

// geglu sets dst to the GELU of the left half of src, times its right half. Each half has `cols` columns.
KERNEL(BLOCK) geglu(float *dst, bf16 *rounded, const float *src, int rows, int cols) {
  Place p(cols);
  if (p.row >= rows) return;
  int at = p.row * cols + p.col, left = at + p.row * cols;
  Quad q = load(src + left, p.n), g = load(src + left + cols, p.n);
  UNROLL for (int k = 0; k < 4; k++) q.x[k] = activate(GELU, q.x[k]) * g.x[k];
  store(dst + at, p.n, q);
  if (rounded) store(rounded + at, p.n, q);
}

KERNEL(BLOCK) geglu_back(float *d_src, bf16 *rounded, int keep, const float *d_dst, const float *src, int rows, int cols) {
  Place p(cols);
  if (p.row >= rows) return;
  int at = p.row * cols + p.col, left = at + p.row * cols;
  Quad d = load(d_dst + at, p.n), q = load(src + left, p.n), g = load(src + left + cols, p.n), halves[2];
  UNROLL for (int k = 0; k < 4; k++) {
    halves[0].x[k] = d.x[k] * g.x[k] * slope(GELU, q.x[k]);
    halves[1].x[k] = d.x[k] * activate(GELU, q.x[k]);
  }
  UNROLL for (int half = 0; half < 2; half++) {
    int to = left + half * cols;
    if (keep) add(halves[half], load(d_src + to, p.n));
    store(d_src + to, p.n, halves[half]);
    if (rounded) store(rounded + to, p.n, halves[half]);
  }
}
