// The calls of the driver that logictool makes, against NVIDIA's own cuda.h. STANDIN_MEGABYTES
// sets the size of the card, and STANDIN_CAPABILITY its major compute capability.
#include <cuda.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <vector>

#include "standin.h"

struct CUctx_st {};
struct CUstream_st {};
struct CUmod_st {
  std::string ptx;
};
struct CUfunc_st {
  standin::Kernel kernel;
  unsigned most_threads;
};

namespace standin {
namespace {

std::mutex one_call;
CUctx_st primary;
CUstream_st the_stream;
thread_local CUcontext current;
CUresult failure = CUDA_SUCCESS;
std::vector<std::pair<const char *, std::function<void()>>> queue;
std::map<const char *, size_t> pinned;
size_t allocated;

std::map<std::string, Kernel> &kernels() {
  static std::map<std::string, Kernel> all;
  return all;
}

long setting(const char *name, long otherwise) { return getenv(name) ? atol(getenv(name)) : otherwise; }
size_t capacity() { return setting("STANDIN_MEGABYTES", 48) << 20; }

CUresult refuse(CUresult result, const char *call, const char *why) {
  fprintf(stderr, "stand-in: %s: %s\n", call, why);
  return result;
}

// Other memory would make a copy wait, or be collected by Go while the copy is in the stream.
bool is_pinned(const void *p, size_t bytes) {
  auto after = pinned.upper_bound((const char *)p);
  return after != pinned.begin() && (const char *)p + bytes <= std::prev(after)->first + std::prev(after)->second;
}

}  // namespace

void fault(const char *format, ...) {
  Fault f;
  va_list args;
  va_start(args, format);
  vsnprintf(f.message, sizeof f.message, format, args);
  va_end(args);
  if (running >= 0) abandon(f);
  throw f;
}

bool declare(Kernel kernel) { return kernels().emplace(kernel.name, kernel).second; }
bool has_context() { return current == &primary; }
bool is_stream(const void *stream) { return stream == &the_stream; }
void enqueue(const char *name, std::function<void()> work) { queue.emplace_back(name, std::move(work)); }

}  // namespace standin

using namespace standin;

#define REQUIRE(condition, error) \
  if (!(condition)) return refuse(CUDA_ERROR_##error, __func__, "it needs " #condition)

#define IN_CONTEXT                         \
  std::lock_guard guard(one_call);         \
  REQUIRE(has_context(), INVALID_CONTEXT); \
  if (failure != CUDA_SUCCESS) return failure

// A stream that does not block has no order with stream 0, so nothing may go there.
#define IN_STREAM \
  IN_CONTEXT;     \
  REQUIRE(is_stream(stream), INVALID_HANDLE)

CUresult cuInit(unsigned flags) {
  REQUIRE(flags == 0, INVALID_VALUE);
  const char *visible = getenv("CUDA_VISIBLE_DEVICES");
  return visible && *visible != '0' ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version) { return *version = CUDA_VERSION, CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *dev, int ordinal) { return *dev = 0, ordinal ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS; }
CUresult cuDeviceGetName(char *name, int size, CUdevice) { return snprintf(name, size, "stand-in"), CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice) { return *context = &primary, CUDA_SUCCESS; }

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice) {
  REQUIRE(which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR || which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, INVALID_VALUE);
  *value = which == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? setting("STANDIN_CAPABILITY", 8) : 0;
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  REQUIRE(!context || context == &primary, INVALID_CONTEXT);
  current = context;
  return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  IN_CONTEXT;
  REQUIRE(flags <= CU_STREAM_NON_BLOCKING, INVALID_VALUE);
  *stream = &the_stream;
  return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream) {
  IN_STREAM;
  for (auto &[name, work] : std::vector(std::move(queue))) {
    try {
      work();
    } catch (const Fault &f) {
      return failure = refuse(CUDA_ERROR_LAUNCH_FAILED, name, f.message);
    }
  }
  return CUDA_SUCCESS;
}

CUresult cuMemGetInfo(size_t *free, size_t *total) {
  IN_CONTEXT;
  *total = capacity(), *free = *total - allocated;
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  IN_CONTEXT;
  REQUIRE(bytes > 0, INVALID_VALUE);
  if (allocated + bytes > capacity() || !(*address = allocate(bytes))) return CUDA_ERROR_OUT_OF_MEMORY;
  allocated += bytes;
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  IN_CONTEXT;
  size_t bytes = release(address);
  REQUIRE(bytes > 0, INVALID_VALUE);
  allocated -= bytes;
  return CUDA_SUCCESS;
}

CUresult cuMemHostAlloc(void **p, size_t bytes, unsigned) {
  IN_CONTEXT;
  pinned[(char *)(*p = malloc(bytes))] = bytes;
  return CUDA_SUCCESS;
}

CUresult cuMemsetD32Async(CUdeviceptr dst, unsigned word, size_t n, CUstream stream) {
  IN_STREAM;
  REQUIRE(dst % 4 == 0, INVALID_VALUE);
  enqueue(__func__, [=] { std::fill_n((unsigned *)for_writing(dst, 4 * n), n, word); });
  return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr dst, const void *src, size_t bytes, CUstream stream) {
  IN_STREAM;
  REQUIRE(is_pinned(src, bytes), INVALID_VALUE);
  enqueue(__func__, [=] { memcpy(for_writing(dst, bytes), src, bytes); });
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoHAsync(void *dst, CUdeviceptr src, size_t bytes, CUstream stream) {
  IN_STREAM;
  REQUIRE(is_pinned(dst, bytes), INVALID_VALUE);
  enqueue(__func__, [=] { memcpy(dst, for_reading(src, bytes), bytes); });
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  IN_CONTEXT;
  REQUIRE(strstr((const char *)image, ".target sm_80"), INVALID_PTX);
  *module = new CUmod_st{(const char *)image};
  return CUDA_SUCCESS;
}

// The PTX is not run, but it must declare the parameters that the source has.
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  IN_CONTEXT;
  size_t entry = module->ptx.find(".entry " + std::string(name) + "(");
  REQUIRE(entry != std::string::npos && kernels().count(name), NOT_FOUND);
  std::istringstream words(module->ptx.substr(entry, module->ptx.find('{', entry) - entry));
  std::string kinds;
  unsigned most_threads = 1024;
  for (std::string word; words >> word;) {
    if (word == ".maxntid") words >> most_threads;
    if (word == ".param" && words >> word) kinds += word == ".u64" ? 'p' : word == ".u32" ? 'i' : word == ".f32" ? 'f' : '!';
  }
  REQUIRE(kinds == kernels()[name].kinds, INVALID_PTX);
  *function = new CUfunc_st{kernels()[name], most_threads};
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction f, unsigned x, unsigned y, unsigned z, unsigned threads, unsigned threads_y, unsigned threads_z,
                        unsigned shared_bytes, CUstream stream, void **params, void **extra) {
  IN_STREAM;
  REQUIRE(x >= 1 && x < 1u << 31 && y >= 1 && y <= 65535 && z >= 1 && z <= 65535, INVALID_VALUE);
  REQUIRE(threads >= 1 && threads <= f->most_threads && shared_bytes <= 48 << 10, INVALID_VALUE);
  REQUIRE(threads % 32 == 0 && threads_y == 1 && threads_z == 1 && !extra, NOT_SUPPORTED);
  std::vector<uint64_t> args(strlen(f->kernel.kinds));
  for (size_t i = 0; i < args.size(); i++) {
    bool pointer = f->kernel.kinds[i] == 'p';
    memcpy(&args[i], params[i], pointer ? 8 : 4);
    if (!pointer || !args[i]) continue;
    REQUIRE(is_device(args[i]), ILLEGAL_ADDRESS);
    args[i] = (uint64_t)storage(args[i]);
  }
  enqueue(f->kernel.name, [=] { run_grid({x, y, z}, threads, [&] { f->kernel.call(args.data()); }); });
  return CUDA_SUCCESS;
}
