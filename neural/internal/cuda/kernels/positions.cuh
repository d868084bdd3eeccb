// What tells attention where a token stands: device.Rotation and device.Relative.
#pragma once

// rotate has a thread for each pair of columns, and its grid has the heads of Q, K and V along y.
// The values keep their numbers, and only pass through to `rounded`.
KERNEL(BLOCK) rotate(float *qkv, bf16 *rounded, const float *angles, int dim, float sign, const Group *groups, int tiles) {
  Cell c(groups, tiles);
  int half = dim / 2, place = c.index / half, col = c.index % half;
  if (place >= c.group.count) return;
  int at = ((c.group.first + place) * gridDim.y + c.head) * dim + col;
  float x = qkv[at], y = qkv[at + half];
  if (unsigned(c.head) < gridDim.y / 3 * 2) {
    float cos = angles[place * dim + col], sin = sign * angles[place * dim + half + col], turned = x * cos - y * sin;
    qkv[at + half] = y = y * cos + x * sin;
    qkv[at] = x = turned;
  }
  if (rounded) rounded[at] = to_bf16(x), rounded[at + half] = to_bf16(y);
}

enum { QUERIES, KEYS };  // the first two thirds of a row

// Thirds are one head's columns in a matrix that is laid out as QKV is.
template <class T>
struct Thirds {
  T *matrix;
  int dim;

  INLINE T *at(int row, int third) const { return matrix + ((row * 3 + third) * gridDim.y + blockIdx.y) * dim; }
};

constexpr int SQUARE = 16, DEPTH = 32;

// stage copies DEPTH columns from `col` on, of the rows from `from` on. What lies outside the rows [0, end) or the head is 0.
template <int ROWS>
INLINE void stage(float (&tile)[ROWS][DEPTH + 1], Thirds<const float> src, int third, int from, int end, int col) {
  for (int i = threadIdx.x; i < ROWS * DEPTH; i += BLOCK) {
    int row = from + i / DEPTH, c = col + i % DEPTH;
    bool inside = 0 <= row && row < end && c < src.dim;
    tile[i / DEPTH][i % DEPTH] = inside ? src.at(row, third)[c] : 0;
  }
}

// relative_bias has a block for each square of scores, which meets 2·SQUARE − 1 distances. Row `middle` of positions is distance 0.
KERNEL(BLOCK) relative_bias(float *bias, const float *qkv, const float *positions, int middle, int dim, float scale,
                            const Group *groups, int tiles) {
  __shared__ float q[SQUARE][DEPTH + 1], k[SQUARE][DEPTH + 1], qp[2 * SQUARE][DEPTH + 1], kp[2 * SQUARE][DEPTH + 1];
  Group g = groups[blockIdx.x / tiles];
  int square = blockIdx.x % tiles, across = g.width / SQUARE, top = square / across * SQUARE, left = square % across * SQUARE;
  if (top >= g.count) return;
  int i = threadIdx.x / SQUARE, j = threadIdx.x % SQUARE, distance = SQUARE - 1 + j - i, least = middle + left - top - (SQUARE - 1);
  float sum = 0;
  for (int col = 0; col < dim; col += DEPTH) {
    __syncthreads();
    stage(q, {qkv, dim}, QUERIES, g.first + top, g.first + g.count, col);
    stage(k, {qkv, dim}, KEYS, g.first + left, g.first + g.count, col);
    stage(qp, {positions, dim}, QUERIES, least, 2 * middle + 1, col);
    stage(kp, {positions, dim}, KEYS, least, 2 * middle + 1, col);
    __syncthreads();
    for (int c = 0; c < DEPTH; c++) sum += q[i][c] * kp[distance][c] + qp[distance][c] * k[j][c];
  }
  if (top + i < g.count) bias[g.block(blockIdx.y) + (top + i) * g.width + left + j] = left + j < g.count ? scale * sum : PADDED;
}

// relative_back_tokens adds to the gradients of Q and, in the second layer of its grid, of K. A thread has a quad of one row.
KERNEL(BLOCK) relative_back_tokens(float *d_qkv, const float *d_bias, const float *positions, int middle, int dim, float scale,
                                   const Group *groups, int tiles) {
  Cell c(groups, tiles);
  const Group &g = c.group;
  int quads = (dim + 3) / 4, own = c.index / quads, col = c.index % quads * 4, third = blockIdx.z;
  if (own >= g.count) return;
  Thirds<const float> distances{positions, dim};
  Quad sum{};
  for (int other = 0; other < g.count; other++) {
    int query = third == QUERIES ? own : other, key = third == QUERIES ? other : own;
    float d = d_bias[g.block(c.head) + query * g.width + key];
    add(sum, load(distances.at(middle + key - query, 1 - third) + col, dim - col), scale * d);
  }
  deliver(Thirds<float>{d_qkv, dim}.at(g.first + own, third) + col, dim - col, sum, 1);
}

// relative_back_positions does the same for the queries and the keys of the distances, which all groups share.
KERNEL(BLOCK) relative_back_positions(float *d_positions, const float *d_bias, const float *qkv, int middle, int dim, float scale,
                                      const Group *groups, int count) {
  Place p(dim);
  if (p.row > 2 * middle) return;
  int distance = p.row - middle, third = blockIdx.z;
  Thirds<const float> tokens{qkv, dim};
  Quad sum{};
  for (int group = 0; group < count; group++) {
    Group g = groups[group];
    for (int query = max(0, -distance); query < g.count - max(0, distance); query++) {
      int key = query + distance, other = third == QUERIES ? key : query;
      float d = d_bias[g.block(blockIdx.y) + query * g.width + key];
      add(sum, load(tokens.at(g.first + other, 1 - third) + p.col, p.n), scale * d);
    }
  }
  deliver(Thirds<float>{d_positions, dim}.at(p.row, third) + p.col, p.n, sum, 1);
}
