// The gradient's norm and AdamW, each over all parameters in one launch.
#pragma once

constexpr int CHUNK = 32 * BLOCK;  // the numbers that a block takes

// EACH_OF_CHUNK visits a thread's quads in the block's chunk of a job.
#define EACH_OF_CHUNK(job) \
  for (int start = (blockIdx.x - job.first) * CHUNK, at = start + 4 * threadIdx.x; at < min(job.size, start + CHUNK); at += 4 * BLOCK)

// block_sum writes the sum of x over the block.
INLINE void block_sum(float *dst, float x) {
  __shared__ float warps[BLOCK / 32];
  x = lane_sum<32>(x);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = x;
  __syncthreads();
  if (threadIdx.x > 0) return;
  for (int w = 1; w < BLOCK / 32; w++) x += warps[w];
  *dst = x;
}

struct Gradient {
  int first, size;
  Address<float> numbers;
};

// sum_squares leaves a part of the sum for each block.
KERNEL(BLOCK) sum_squares(float *parts, const Gradient *gradients, int count) {
  Gradient g = job_of_block(gradients, count);
  float sum = 0;
  EACH_OF_CHUNK(g) {
    Quad q = load(g.numbers.get() + at, g.size - at);
    UNROLL for (int k = 0; k < 4; k++) sum += q.x[k] * q.x[k];
  }
  block_sum(parts + blockIdx.x, sum);
}

// sum_all runs as one block.
KERNEL(BLOCK) sum_all(float *total, const float *src, int size) {
  float sum = 0;
  for (int at = threadIdx.x; at < size; at += BLOCK) sum += src[at];
  block_sum(total, sum);
}

// A Parameter is a device.Parameter.
struct Parameter {
  int first, size, decay, unused;
  Address<float> weight, grad, mean, square;
  Address<bf16> rounded;
};

// adamw is a device.Update. The floor is the CPU's, so that checkpoints agree.
KERNEL(BLOCK) adamw(const Parameter *parameters, int count, float keep1, float take1, float keep2, float take2, float rate,
                    float epsilon, float shrink) {
  constexpr float floor = 1e-30f;
  Parameter p = job_of_block(parameters, count);
  float *weight = p.weight.get(), *grad = p.grad.get(), *mean = p.mean.get(), *square = p.square.get();
  if (!p.decay) shrink = 1;
  EACH_OF_CHUNK(p) {
    int n = p.size - at;
    Quad w = load(weight + at, n), g = load(grad + at, n), m = load(mean + at, n), v = load(square + at, n);
    UNROLL for (int k = 0; k < 4; k++) {
      m.x[k] = floor + keep1 * m.x[k] + take1 * g.x[k];
      v.x[k] = floor + keep2 * v.x[k] + take2 * g.x[k] * g.x[k];
      w.x[k] = shrink * w.x[k] - rate * m.x[k] / (sqrtf(v.x[k]) + epsilon);
    }
    store(mean + at, n, m);
    store(square + at, n, v);
    store(weight + at, n, w);
    if (bf16 *rounded = p.rounded.get()) store(rounded + at, n, w);
  }
}
