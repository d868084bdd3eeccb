// The products within attention, on the tensor cores. These take their factors in TF32. For an
// EXACT product each float is split into two numbers in TF32, and three products of those keep
// 21 bits of it (Ootomo and Yokota 2022).
//
// A block owns 64 rows, 16 for each warp, and keeps them in registers. The rows that they
// meet pass through shared memory, 32 at a time. A head's columns are padded with zeros
// to D. A head wider than the largest D is WIDE: scores are then summed over chunks of D
// columns, and each chunk of the result has a block of its own, along z.
#pragma once

constexpr int ATTENTION_BLOCK = 128, OWNED = 64, TILE = 32;

// Of the 16 × 8 matrix C of mma, a thread's number e is in this row and this column.
INLINE int row_of(int e) { return threadIdx.x % 32 / 4 + e / 2 * 8; }
INLINE int col_of(int e) { return threadIdx.x % 4 * 2 + e % 2; }

// EACH_NUMBER visits a thread's numbers in a row of N such matrices.
#define EACH_NUMBER(N) UNROLL for (int n = 0; n < (N); n++) UNROLL for (int e = 0; e < 4; e++)

// Rows are one head's columns of `count` rows of a matrix, from `first` on.
struct Rows {
  const float *matrix;
  int stride, dim, first, count;

  INLINE const float *row(int i) const { return matrix + (first + i) * stride; }
};

// operand returns the bits that a factor has on its way to a product.
template <bool EXACT>
INLINE unsigned operand(float x) { return EXACT ? __float_as_uint(x) : tf32(x); }

INLINE unsigned high_part(unsigned x) { return tf32(__uint_as_float(x)); }
INLINE unsigned low_part(unsigned x) { return tf32(__uint_as_float(x) - __uint_as_float(high_part(x))); }

// product is mma for operands.
template <bool EXACT>
INLINE void product(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  if constexpr (EXACT) {
    unsigned high[4], low[4];
    UNROLL for (int i = 0; i < 4; i++) high[i] = high_part(a[i]), low[i] = low_part(a[i]);
    mma(c, low, high_part(b0), high_part(b1));
    mma(c, high, low_part(b0), low_part(b1));
    mma(c, high, high_part(b0), high_part(b1));
  } else {
    mma(c, a, b0, b1);
  }
}

template <int D, bool EXACT>
struct Tile {
  // With four more columns, neither product below has two lanes in one bank.
  __align__(16) float numbers[TILE][D + 4];

  // A Share is a thread's quads of a tile, on their way to it.
  static constexpr int QUADS = TILE * D / 4 / ATTENTION_BLOCK;
  struct Share {
    Quad quads[QUADS];
  };
  static INLINE int row_for(int quad) { return (quad * ATTENTION_BLOCK + threadIdx.x) / (D / 4); }
  static INLINE int first_col() { return threadIdx.x % (D / 4) * 4; }

  // fetch takes the rows from `from` on, and their columns from `col` on. It is apart from fill so that the loads wait together.
  static INLINE Share fetch(const Rows &rows, int from, int col) {
    Share share;
    col += first_col();
    UNROLL for (int i = 0; i < QUADS; i++) {
      int row = from + row_for(i);
      share.quads[i] = load(rows.row(min(row, rows.count - 1)) + col, row < rows.count ? rows.dim - col : 0);
    }
    return share;
  }

  // fill goes between two barriers.
  INLINE void fill(const Share &share) {
    UNROLL for (int i = 0; i < QUADS; i++) {
      const float *x = share.quads[i].x;
      *(float4 *)&numbers[row_for(i)][first_col()] = float4{rounded(x[0]), rounded(x[1]), rounded(x[2]), rounded(x[3])};
    }
  }

  static INLINE float rounded(float x) { return __uint_as_float(operand<EXACT>(x)); }
  INLINE unsigned at(int row, int col) const { return __float_as_uint(numbers[row][col]); }

  // meet adds own·tileᵀ to scores.
  INLINE void meet(float (&scores)[TILE / 8][4], const unsigned (&own)[D / 8][4]) const {
    int g = threadIdx.x % 32 / 4, t = threadIdx.x % 4;
    UNROLL for (int k = 0; k < D / 8; k++) {
      UNROLL for (int n = 0; n < TILE / 8; n++) product<EXACT>(scores[n], own[k], at(8 * n + g, 8 * k + t), at(8 * n + g, 8 * k + t + 4));
    }
  }

  // mix adds weights·tile to sums. A thread holds the columns 2t and 2t + 1 of the weights, where mma
  // wants t and t + 4. A sum has no order, so it takes the rows 2t and 2t + 1 of the tile to match.
  INLINE void mix(float (&sums)[D / 8][4], const float (&weights)[TILE / 8][4]) const {
    int g = threadIdx.x % 32 / 4, t = threadIdx.x % 4;
    UNROLL for (int k = 0; k < TILE / 8; k++) {
      const float *w = weights[k];
      unsigned a[4] = {operand<EXACT>(w[0]), operand<EXACT>(w[2]), operand<EXACT>(w[1]), operand<EXACT>(w[3])};
      UNROLL for (int n = 0; n < D / 8; n++) product<EXACT>(sums[n], a, at(8 * k + 2 * t, 8 * n + g), at(8 * k + 2 * t + 1, 8 * n + g));
    }
  }
};

// A Meeting scores a warp's own rows, from `start` on, against the other rows, a tile at a time.
template <int D, bool WIDE, bool EXACT>
struct Meeting {
  Rows own, others;
  int start;
  Tile<D, EXACT> &tile;
  unsigned held[D / 8][4];

  INLINE Meeting(Rows own, Rows others, int start, Tile<D, EXACT> &tile) : own(own), others(others), start(start), tile(tile) {
    if (!WIDE) hold(0);
  }

  INLINE void hold(int col) {
    UNROLL for (int half = 0; half < 2; half++) {
      int i = start + row_of(2 * half), end = i < own.count ? own.dim : 0;
      const float *row = own.row(min(i, own.count - 1));
      UNROLL for (int k = 0; k < D / 4; k++) {
        int c = col + 4 * k + threadIdx.x % 4;
        held[k / 2][k % 2 * 2 + half] = operand<EXACT>(c < end ? row[c] : 0);
      }
    }
  }

  // score needs the tile filled, unless WIDE. It leaves there the block's own chunk of columns, ready for mix.
  INLINE void score(float (&scores)[TILE / 8][4], int from) {
    EACH_NUMBER(TILE / 8) scores[n][e] = 0;
    if (!WIDE) tile.meet(scores, held);
    for (unsigned turn = 1; WIDE && turn <= gridDim.z; turn++) {
      int col = (blockIdx.z + turn) % gridDim.z * D;
      auto share = tile.fetch(others, from, col);
      hold(col);
      __syncthreads();
      tile.fill(share);
      __syncthreads();
      tile.meet(scores, held);
    }
  }
};

// advance moves two tiles on to the rows from `from` on, once the block is done with those before.
template <int D, bool EXACT>
INLINE void advance(Tile<D, EXACT> &a, const Rows &of_a, Tile<D, EXACT> &b, const Rows &of_b, int from) {
  auto for_a = a.fetch(of_a, from, blockIdx.z * D), for_b = b.fetch(of_b, from, blockIdx.z * D);
  __syncthreads();
  a.fill(for_a);
  b.fill(for_b);
  __syncthreads();
}

// An Output is one head's columns of a matrix, and of its copy in bfloat16 if there is one.
struct Output {
  float *matrix;
  bf16 *rounded;
  int stride, col, keep;

  // put writes a warp's sums to the rows from `start` on.
  template <int N>
  INLINE void put(const float (&sums)[N][4], const Rows &rows, int start) const {
    UNROLL for (int half = 0; half < 2; half++) {
      int i = start + row_of(2 * half);
      if (i >= rows.count) continue;
      int at = (rows.first + i) * stride + col;
      UNROLL for (int k = 0; k < 2 * N; k++) {
        int c = blockIdx.z * 8 * N + k / 2 * 8 + col_of(k);
        if (c >= rows.dim) continue;
        float x = sums[k / 2][2 * half + k % 2] + (keep ? matrix[at + c] : 0);
        matrix[at + c] = x;
        if (rounded) rounded[at + c] = to_bf16(x);
      }
    }
  }
};
