//go:build gpu

// gorgonia.org/cu calls cuInit as the program starts, and exits if that fails. So that the program
// can start on any machine, this file defines every function of the driver that cu refers to. The
// linker then needs no libcuda, and the real one is opened only when a card is asked for.

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

// NVIDIA's own libraries must go on finding the real functions.
#pragma GCC visibility push(hidden)
#include <cuda.h>

static void *driver;

CUresult cuInit(unsigned flags) { return CUDA_SUCCESS; }

CUresult logictool_start_driver(void) {
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  return driver ? ((__typeof__(cuInit) *)dlsym(driver, "cuInit"))(0) : CUDA_ERROR_FILE_NOT_FOUND;
}

// cuda.h renames many functions, such as cuMemAlloc to cuMemAlloc_v2, so a name is expanded before it is quoted.
#define QUOTED(name) #name

#define FORWARD(name, parameters, arguments)       \
  CUresult name parameters {                       \
    static __typeof__(name) *real;                 \
    if (!real) real = dlsym(driver, QUOTED(name)); \
    return real arguments;                         \
  }

FORWARD(cuDriverGetVersion, (int *version), (version))
FORWARD(cuDeviceGet, (CUdevice *dev, int ordinal), (dev, ordinal))
FORWARD(cuDeviceGetName, (char *name, int size, CUdevice dev), (name, size, dev))
FORWARD(cuDeviceGetAttribute, (int *value, CUdevice_attribute which, CUdevice dev), (value, which, dev))
FORWARD(cuDevicePrimaryCtxRetain, (CUcontext *context, CUdevice dev), (context, dev))
FORWARD(cuCtxSetCurrent, (CUcontext context), (context))
FORWARD(cuStreamCreate, (CUstream *stream, unsigned flags), (stream, flags))
FORWARD(cuStreamSynchronize, (CUstream stream), (stream))
FORWARD(cuMemGetInfo, (size_t *free, size_t *total), (free, total))
FORWARD(cuMemAlloc, (CUdeviceptr *address, size_t bytes), (address, bytes))
FORWARD(cuMemFree, (CUdeviceptr address), (address))
FORWARD(cuMemHostAlloc, (void **host, size_t bytes, unsigned flags), (host, bytes, flags))
FORWARD(cuMemsetD32Async, (CUdeviceptr dst, unsigned word, size_t n, CUstream stream), (dst, word, n, stream))
FORWARD(cuMemcpyHtoDAsync, (CUdeviceptr dst, const void *src, size_t bytes, CUstream stream), (dst, src, bytes, stream))
FORWARD(cuMemcpyDtoHAsync, (void *dst, CUdeviceptr src, size_t bytes, CUstream stream), (dst, src, bytes, stream))
FORWARD(cuModuleLoadData, (CUmodule *module, const void *image), (module, image))
FORWARD(cuModuleGetFunction, (CUfunction *f, CUmodule module, const char *name), (f, module, name))
FORWARD(cuLaunchKernel, (CUfunction f, unsigned x, unsigned y, unsigned z, unsigned tx, unsigned ty, unsigned tz, unsigned shared,
                         CUstream stream, void **params, void **extra), (f, x, y, z, tx, ty, tz, shared, stream, params, extra))

// logictool calls none of the rest.
#define UNUSED(name)                                  \
  CUresult unused_##name(void) __asm__(QUOTED(name)); \
  CUresult unused_##name(void) { return CUDA_ERROR_NOT_SUPPORTED; }

UNUSED(cuArray3DCreate) UNUSED(cuArray3DGetDescriptor) UNUSED(cuArrayCreate) UNUSED(cuArrayDestroy) UNUSED(cuArrayGetDescriptor)
UNUSED(cuCtxCreate) UNUSED(cuCtxDestroy) UNUSED(cuCtxDisablePeerAccess) UNUSED(cuCtxEnablePeerAccess) UNUSED(cuCtxGetApiVersion)
UNUSED(cuCtxGetCacheConfig) UNUSED(cuCtxGetCurrent) UNUSED(cuCtxGetDevice) UNUSED(cuCtxGetFlags) UNUSED(cuCtxGetLimit)
UNUSED(cuCtxGetSharedMemConfig) UNUSED(cuCtxGetStreamPriorityRange) UNUSED(cuCtxPopCurrent) UNUSED(cuCtxPushCurrent)
UNUSED(cuCtxResetPersistingL2Cache) UNUSED(cuCtxSetCacheConfig) UNUSED(cuCtxSetLimit) UNUSED(cuCtxSetSharedMemConfig)
UNUSED(cuCtxSynchronize) UNUSED(cuDeviceCanAccessPeer) UNUSED(cuDeviceGetCount) UNUSED(cuDeviceGetP2PAttribute) UNUSED(cuDeviceGetUuid)
UNUSED(cuDevicePrimaryCtxGetState) UNUSED(cuDevicePrimaryCtxRelease) UNUSED(cuDevicePrimaryCtxReset) UNUSED(cuDevicePrimaryCtxSetFlags)
UNUSED(cuDeviceTotalMem) UNUSED(cuEventCreate) UNUSED(cuEventDestroy) UNUSED(cuEventElapsedTime) UNUSED(cuEventQuery) UNUSED(cuEventRecord)
UNUSED(cuEventSynchronize) UNUSED(cuFuncGetAttribute) UNUSED(cuFuncSetCacheConfig) UNUSED(cuFuncSetSharedMemConfig)
UNUSED(cuGraphAddChildGraphNode) UNUSED(cuGraphAddDependencies) UNUSED(cuGraphAddEmptyNode) UNUSED(cuGraphAddHostNode)
UNUSED(cuGraphAddKernelNode) UNUSED(cuGraphAddMemcpyNode) UNUSED(cuGraphAddMemsetNode) UNUSED(cuGraphClone) UNUSED(cuGraphCreate)
UNUSED(cuGraphDestroy) UNUSED(cuGraphDestroyNode) UNUSED(cuGraphExecDestroy) UNUSED(cuGraphGetEdges) UNUSED(cuLinkAddData)
UNUSED(cuLinkAddFile) UNUSED(cuLinkComplete) UNUSED(cuLinkCreate) UNUSED(cuLinkDestroy) UNUSED(cuMemAdvise) UNUSED(cuMemAllocManaged)
UNUSED(cuMemAllocPitch) UNUSED(cuMemFreeHost) UNUSED(cuMemGetAddressRange) UNUSED(cuMemPrefetchAsync) UNUSED(cuMemcpy) UNUSED(cuMemcpy2D)
UNUSED(cuMemcpy2DAsync) UNUSED(cuMemcpy2DUnaligned) UNUSED(cuMemcpy3D) UNUSED(cuMemcpy3DAsync) UNUSED(cuMemcpy3DPeer)
UNUSED(cuMemcpy3DPeerAsync) UNUSED(cuMemcpyAsync) UNUSED(cuMemcpyAtoA) UNUSED(cuMemcpyAtoD) UNUSED(cuMemcpyAtoH) UNUSED(cuMemcpyAtoHAsync)
UNUSED(cuMemcpyDtoA) UNUSED(cuMemcpyDtoD) UNUSED(cuMemcpyDtoDAsync) UNUSED(cuMemcpyDtoH) UNUSED(cuMemcpyHtoA) UNUSED(cuMemcpyHtoAAsync)
UNUSED(cuMemcpyHtoD) UNUSED(cuMemcpyPeer) UNUSED(cuMemcpyPeerAsync) UNUSED(cuMemsetD16) UNUSED(cuMemsetD16Async) UNUSED(cuMemsetD2D16)
UNUSED(cuMemsetD2D16Async) UNUSED(cuMemsetD2D32) UNUSED(cuMemsetD2D32Async) UNUSED(cuMemsetD2D8) UNUSED(cuMemsetD2D8Async)
UNUSED(cuMemsetD32) UNUSED(cuMemsetD8) UNUSED(cuMemsetD8Async) UNUSED(cuModuleGetGlobal) UNUSED(cuModuleGetSurfRef)
UNUSED(cuModuleGetTexRef) UNUSED(cuModuleLoad) UNUSED(cuModuleLoadDataEx) UNUSED(cuModuleLoadFatBinary) UNUSED(cuModuleUnload)
UNUSED(cuOccupancyMaxActiveBlocksPerMultiprocessor) UNUSED(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
UNUSED(cuPointerGetAttribute) UNUSED(cuPointerSetAttribute) UNUSED(cuStreamAttachMemAsync) UNUSED(cuStreamCreateWithPriority)
UNUSED(cuStreamDestroy) UNUSED(cuStreamGetFlags) UNUSED(cuStreamGetPriority) UNUSED(cuStreamQuery) UNUSED(cuStreamWaitEvent)
UNUSED(cuStreamWaitValue32) UNUSED(cuStreamWriteValue32) UNUSED(cuSurfRefGetArray) UNUSED(cuSurfRefSetArray) UNUSED(cuTexRefGetAddress)
UNUSED(cuTexRefGetAddressMode) UNUSED(cuTexRefGetArray) UNUSED(cuTexRefGetBorderColor) UNUSED(cuTexRefGetFilterMode)
UNUSED(cuTexRefGetFlags) UNUSED(cuTexRefGetFormat) UNUSED(cuTexRefGetMaxAnisotropy) UNUSED(cuTexRefSetAddress) UNUSED(cuTexRefSetAddress2D)
UNUSED(cuTexRefSetAddressMode) UNUSED(cuTexRefSetArray) UNUSED(cuTexRefSetBorderColor) UNUSED(cuTexRefSetFilterMode)
UNUSED(cuTexRefSetFlags) UNUSED(cuTexRefSetFormat) UNUSED(cuTexRefSetMaxAnisotropy) UNUSED(cuTexRefSetMipmapFilterMode)
UNUSED(cuTexRefSetMipmapLevelBias) UNUSED(cuTexRefSetMipmapLevelClamp)
