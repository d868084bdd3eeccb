// Attention that never stores its scores, by the method of FlashAttention (Dao et al. 2022).
// The forward pass keeps the logarithm of each softmax's denominator, and the backward pass
// works the weights out again: once for the queries' gradients, and once for the keys' and values'.
#pragma once

#include "tiles.cuh"

#define ATTENTION_PARAMETERS                                                                            \
  const float *qkv, const float *bias, const Group *groups, int tiles, int dim, float scale, int window, \
      unsigned mask_key, unsigned threshold, float factor
#define THIS_HEAD Head(qkv, bias, groups[blockIdx.x / tiles], blockIdx.x % tiles * OWNED, dim, scale, window, {mask_key, threshold, factor})

// A Head is a block's share of one head of one group.
struct Head {
  const float *qkv, *bias;
  Group g;
  int first, start;  // of the block's own rows, and of the warp's
  int dim, width, col;
  float scale;
  int window;  // the furthest that a key may lie from its query
  Mask mask;

  INLINE Head(const float *qkv, const float *bias, Group g, int first, int dim, float scale, int window, Mask mask)
      : qkv(qkv), bias(bias), g(g), first(first), start(first + threadIdx.x / 32 * 16),
        dim(dim), width(gridDim.y * dim), col(blockIdx.y * dim), scale(scale), window(window), mask(mask) {}

  INLINE Rows rows(const float *matrix, int stride) const { return {matrix + col, stride, dim, g.first, g.count}; }
  INLINE Rows q() const { return rows(qkv, 3 * width); }
  INLINE Rows k() const { return rows(qkv + width, 3 * width); }
  INLINE Rows v() const { return rows(qkv + 2 * width, 3 * width); }

  // The block's own rows meet those from nearest up to beyond.
  INLINE int nearest() const { return max(0, first - window); }
  INLINE int beyond() const { return min(g.count, first + OWNED + window); }

  INLINE bool has(int query, int key) const { return max(query, key) < g.count && max(query - key, key - query) <= window; }
  INLINE unsigned place(int query, int key) const { return g.block(blockIdx.y) + query * g.width + key; }
  // note is the place of a query in what has one number for each row and head.
  INLINE int note(int query) const { return (g.first + min(query, g.count - 1)) * gridDim.y + blockIdx.y; }

  INLINE float score(float product, int query, int key) const {
    return has(query, key) ? product * scale + (bias ? bias[place(query, key)] : 0) : PADDED;
  }
  INLINE float survives(int query, int key) const { return mask.keeps(place(query, key)) ? mask.factor : 0; }
};

template <int D, bool WIDE, bool EXACT>
INLINE void attend(Head h, float *dst, bf16 *rounded, float *log_sums) {
  __shared__ Tile<D, EXACT> keys, values;
  if (h.first >= h.g.count) return;
  Meeting<D, WIDE, EXACT> qk(h.q(), h.k(), h.start, keys);
  float out[D / 8][4] = {}, top[2] = {PADDED, PADDED}, sum[2] = {}, s[TILE / 8][4];
  for (int from = h.nearest(); from < h.beyond(); from += TILE) {
    advance(keys, qk.others, values, h.v(), from);
    if (!WIDE && h.start >= h.g.count) continue;
    qk.score(s, from);
    float shrink[2] = {top[0], top[1]};
    EACH_NUMBER(TILE / 8) {
      s[n][e] = h.score(s[n][e], h.start + row_of(e), from + 8 * n + col_of(e));
      top[e / 2] = fmaxf(top[e / 2], s[n][e]);
    }
    UNROLL for (int half = 0; half < 2; half++) {
      top[half] = fmaxf(top[half], __shfl_xor_sync(ALL_LANES, top[half], 1));
      top[half] = fmaxf(top[half], __shfl_xor_sync(ALL_LANES, top[half], 2));
      shrink[half] = fast_exp(shrink[half] - top[half]);
      sum[half] *= shrink[half];
    }
    EACH_NUMBER(D / 8) out[n][e] *= shrink[e / 2];
    EACH_NUMBER(TILE / 8) {
      sum[e / 2] += s[n][e] = fast_exp(s[n][e] - top[e / 2]);
      if (!h.survives(h.start + row_of(e), from + 8 * n + col_of(e))) s[n][e] = 0;
    }
    values.mix(out, s);
  }
  UNROLL for (int half = 0; half < 2; half++) {
    int query = h.start + row_of(2 * half);
    float total = lane_sum<4>(sum[half]);
    if (log_sums && query < h.g.count && threadIdx.x % 4 == 0 && blockIdx.z == 0) log_sums[h.note(query)] = top[half] + logf(total);
    sum[half] = h.mask.factor / total;
  }
  EACH_NUMBER(D / 8) out[n][e] *= sum[e / 2];
  Output{dst, rounded, h.width, h.col, 0}.put(out, h.q(), h.start);
}

// attend_back_queries also adds to d_bias, and leaves in `means` each query's Σ weight·dWeight, which is d_dst·dst.
template <int D, bool WIDE, bool EXACT>
INLINE void attend_back_queries(Head h, float *d_qkv, bf16 *rounded, int keep, float *d_bias, float *means, const float *d_dst,
                                const float *dst, const float *log_sums) {
  __shared__ Tile<D, EXACT> keys, values;
  if (h.first >= h.g.count) return;
  Rows d_out = h.rows(d_dst, h.width), out = h.rows(dst, h.width);
  float d_q[D / 8][4] = {}, mean[2] = {}, log_sum[2], s[TILE / 8][4], d[TILE / 8][4];
  UNROLL for (int half = 0; half < 2; half++) {
    int query = h.start + row_of(2 * half);
    for (int c = threadIdx.x % 4 * 4; query < h.g.count && c < h.dim; c += 16) {
      Quad a = load(d_out.row(query) + c, h.dim - c), b = load(out.row(query) + c, h.dim - c);
      // Rounded as in dWeight, or the two would not cancel where one key has all the weight.
      UNROLL for (int k = 0; k < 4; k++) mean[half] += Tile<D, EXACT>::rounded(a.x[k]) * b.x[k];
    }
    mean[half] = lane_sum<4>(mean[half]);
    log_sum[half] = log_sums[h.note(query)];
    if (query < h.g.count && threadIdx.x % 4 == 0 && blockIdx.z == 0) means[h.note(query)] = mean[half];
  }
  Meeting<D, WIDE, EXACT> qk(h.q(), h.k(), h.start, keys), dv(d_out, h.v(), h.start, values);
  for (int from = h.nearest(); from < h.beyond(); from += TILE) {
    if (!WIDE) advance(keys, qk.others, values, dv.others, from);
    if (!WIDE && h.start >= h.g.count) continue;
    qk.score(s, from);
    dv.score(d, from);
    EACH_NUMBER(TILE / 8) {
      int query = h.start + row_of(e), key = from + 8 * n + col_of(e);
      float d_score = fast_exp(h.score(s[n][e], query, key) - log_sum[e / 2]) * (d[n][e] * h.survives(query, key) - mean[e / 2]);
      if (d_bias && h.has(query, key) && blockIdx.z == 0) d_bias[h.place(query, key)] += d_score;
      d[n][e] = d_score * h.scale;
    }
    keys.mix(d_q, d);
  }
  Output{d_qkv, rounded, 3 * h.width, h.col, keep}.put(d_q, h.q(), h.start);
}

// attend_back_keys owns keys, and so gives the gradients of K and V.
template <int D, bool WIDE, bool EXACT>
INLINE void attend_back_keys(Head h, float *d_qkv, bf16 *rounded, int keep, const float *means, const float *d_dst, const float *log_sums) {
  __shared__ Tile<D, EXACT> queries, d_outs;
  if (h.first >= h.g.count) return;
  float d_k[D / 8][4] = {}, d_v[D / 8][4] = {}, s[TILE / 8][4], d[TILE / 8][4];
  Meeting<D, WIDE, EXACT> kq(h.k(), h.q(), h.start, queries), vd(h.v(), h.rows(d_dst, h.width), h.start, d_outs);
  for (int from = h.nearest(); from < h.beyond(); from += TILE) {
    if (!WIDE) advance(queries, kq.others, d_outs, vd.others, from);
    if (!WIDE && h.start >= h.g.count) continue;
    kq.score(s, from);
    vd.score(d, from);
    EACH_NUMBER(TILE / 8) {
      int key = h.start + row_of(e), query = from + 8 * n + col_of(e);
      float weight = fast_exp(h.score(s[n][e], query, key) - log_sums[h.note(query)]), survives = h.survives(query, key);
      d[n][e] = weight * (d[n][e] * survives - means[h.note(query)]) * h.scale;
      s[n][e] = survives ? weight : 0;
    }
    queries.mix(d_k, d);
    d_outs.mix(d_v, s);
  }
  EACH_NUMBER(D / 8) d_v[n][e] *= h.mask.factor;
  Output{d_qkv, rounded, 3 * h.width, h.width + h.col, keep}.put(d_k, h.k(), h.start);
  Output{d_qkv, rounded, 3 * h.width, 2 * h.width + h.col, keep}.put(d_v, h.v(), h.start);
}

#define ATTENTION_KERNELS(name, D, WIDE, EXACT)                                                                                   \
  KERNEL(ATTENTION_BLOCK) attend_##name(float *dst, bf16 *rounded, float *log_sums, ATTENTION_PARAMETERS) {                       \
    attend<D, WIDE, EXACT>(THIS_HEAD, dst, rounded, log_sums);                                                                    \
  }                                                                                                                               \
  KERNEL(ATTENTION_BLOCK) attend_back_queries_##name(float *d_qkv, bf16 *rounded, int keep, float *d_bias, float *means,          \
                                                     const float *d_dst, const float *dst, const float *log_sums,                 \
                                                     ATTENTION_PARAMETERS) {                                                      \
    attend_back_queries<D, WIDE, EXACT>(THIS_HEAD, d_qkv, rounded, keep, d_bias, means, d_dst, dst, log_sums);                    \
  }                                                                                                                               \
  KERNEL(ATTENTION_BLOCK) attend_back_keys_##name(float *d_qkv, bf16 *rounded, int keep, const float *means, const float *d_dst,  \
                                                  const float *log_sums, ATTENTION_PARAMETERS) {                                  \
    attend_back_keys<D, WIDE, EXACT>(THIS_HEAD, d_qkv, rounded, keep, means, d_dst, log_sums);                                    \
  }

ATTENTION_KERNELS(16, 16, false, false)
ATTENTION_KERNELS(32, 32, false, false)
ATTENTION_KERNELS(64, 64, false, false)
ATTENTION_KERNELS(wide, 64, true, false)
ATTENTION_KERNELS(exact_16, 16, false, true)
ATTENTION_KERNELS(exact_wide, 32, true, true)

// attention_weights writes out the softmax, with a thread for each query. It is for showing, not for speed.
KERNEL(BLOCK) attention_weights(float *weights, ATTENTION_PARAMETERS) {
  Head h = THIS_HEAD;
  int query = Cell(groups, tiles).index;
  if (query >= h.g.count) return;
  weights += h.place(query, 0);
  float top = PADDED, sum = 0;
  for (int key = 0; key < h.g.width; key++) {
    float product = 0;
    for (int c = 0; key < h.g.count && c < dim; c++) product += h.q().row(query)[c] * h.k().row(key)[c];
    top = fmaxf(top, weights[key] = h.score(product, query, key));
  }
  for (int key = 0; key < h.g.width; key++) sum += weights[key] = expf(weights[key] - top);
  for (int key = 0; key < h.g.width; key++) weights[key] /= sum;
}
