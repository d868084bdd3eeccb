// gorgonia.org/cu is written for CUDA 12, and CUDA 13 gave five of the functions that it refers to
// other parameters. With this folder first in CGO_CFLAGS it compiles. logictool calls none of the five.
#include_next <cuda.h>

#if CUDA_VERSION >= 13000 && !defined(LOGICTOOL_CUDA13)
#define LOGICTOOL_CUDA13

#undef cuCtxCreate
#undef cuMemAdvise
#undef cuMemPrefetchAsync
#undef cuGraphAddDependencies
#undef cuGraphGetEdges
#define cuCtxCreate logictoolCtxCreate
#define cuMemAdvise logictoolMemAdvise
#define cuMemPrefetchAsync logictoolMemPrefetchAsync
#define cuGraphAddDependencies logictoolGraphAddDependencies
#define cuGraphGetEdges logictoolGraphGetEdges

// ../libcuda.c defines them.
CUresult cuCtxCreate(CUcontext *, unsigned, CUdevice);
CUresult cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUdevice);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice, CUstream);
CUresult cuGraphAddDependencies(CUgraph, const CUgraphNode *, const CUgraphNode *, size_t);
CUresult cuGraphGetEdges(CUgraph, CUgraphNode *, CUgraphNode *, size_t *);
#endif
