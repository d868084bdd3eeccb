// What a kernel's source needs to compile as C++. Compiled with -fsanitize=thread, it
// reports every access to memory, and memory.cc takes the reports in place of the sanitizer.
#pragma once

#include <math.h>

#include <type_traits>
#include <utility>

#include "standin.h"

namespace standin {
Index thread_index() __attribute__((const)), block_index() __attribute__((const)), grid_size() __attribute__((const));
void barrier(int line);
float shuffle(int line, unsigned lanes, float x, int step);
unsigned round_to_tf32(float x) __attribute__((const));

struct Fragment {
  float c[4];
};
Fragment multiply(int line, Fragment c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1);

inline void mma_at(int line, float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  Fragment d = multiply(line, {{c[0], c[1], c[2], c[3]}}, a[0], a[1], a[2], a[3], b0, b1);
  c[0] = d.c[0], c[1] = d.c[1], c[2] = d.c[2], c[3] = d.c[3];
}

inline void aligned(const void *p, size_t bytes) {
  if ((size_t)p % bytes) fault("a vector of %zu bytes is misaligned", bytes);
}

template <class T>
constexpr char kind = std::is_pointer_v<T> ? 'p' : std::is_same_v<T, float> ? 'f' : std::is_integral_v<T> && sizeof(T) == 4 ? 'i' : '?';

template <class T>
__attribute__((no_sanitize_thread, noipa)) T argument(const uint64_t *p) {
  union {
    uint64_t bits;
    T value;
  } u{*p};
  return u.value;
}

template <auto function, class... Parameters, size_t... i>
void call(const uint64_t *args, std::index_sequence<i...>) {
  function(argument<Parameters>(args + i)...);
}

template <auto function, class... Parameters>
Kernel describe(const char *name, void (*)(Parameters...)) {
  static constexpr char kinds[] = {kind<Parameters>..., 0};
  return {name, kinds, [](const uint64_t *args) { call<function, Parameters...>(args, std::index_sequence_for<Parameters...>()); }};
}
}  // namespace standin

#define DECLARE(name) static bool declared_##name = standin::declare(standin::describe<name>(#name, name));

#define KERNEL(threads) static void
#define INLINE inline
#define __shared__ static
#define __align__(bytes) __attribute__((aligned(bytes)))
#define threadIdx standin::thread_index()
#define blockIdx standin::block_index()
#define gridDim standin::grid_size()
#define __syncthreads() standin::barrier(__LINE__)
#define __shfl_xor_sync(...) standin::shuffle(__LINE__, __VA_ARGS__)
#define mma(...) standin::mma_at(__LINE__, __VA_ARGS__)
#define tf32 standin::round_to_tf32
#define fast_exp expf
#define pointer standin::storage

inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline int max(int a, int b) { return a > b ? a : b; }
inline int min(int a, int b) { return a < b ? a : b; }

// A vector is loaded by its copy constructor, and stored by assignment.
struct float4 {
  float x, y, z, w;
  float4(float x, float y, float z, float w) : x(x), y(y), z(z), w(w) {}
  float4(const float4 &v) : x(v.x), y(v.y), z(v.z), w(v.w) { standin::aligned(&v, 16); }
  void operator=(const float4 &v) { standin::aligned(this, 16), x = v.x, y = v.y, z = v.z, w = v.w; }
};

struct uint2 {
  unsigned x, y;
  void operator=(const uint2 &v) { standin::aligned(this, 8), x = v.x, y = v.y; }
};
