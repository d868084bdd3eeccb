//go:build gpu

package cuda

/*
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <cublas_v2.h>

static void *library;

#define CALL(name) ((__typeof__(name) *)dlsym(library, #name))

// load returns NULL, or the reason why the library cannot be loaded.
static const char *load(const char *path) { return (library = dlopen(path, RTLD_NOW)) ? NULL : dlerror(); }
static cublasStatus_t create(cublasHandle_t *handle) { return CALL(cublasCreate_v2)(handle); }
static cublasStatus_t setStream(cublasHandle_t handle, void *stream) { return CALL(cublasSetStream_v2)(handle, stream); }
static cublasStatus_t getVersion(cublasHandle_t handle, int *version) { return CALL(cublasGetVersion_v2)(handle, version); }
static const char *statusName(cublasStatus_t status) { return CALL(cublasGetStatusName)(status); }

// Go may not hold the card's addresses as pointers, so they become pointers here. Alpha and
// beta have the compute type, which is float, and are read from the host before the call returns.
static cublasStatus_t multiply(cublasHandle_t handle, int transA, int transB, int m, int n, int k,
		uint64_t a, int lda, uint64_t b, int ldb, float beta, uint64_t c, int ldc, cudaDataType factors, cublasComputeType_t compute) {
	float alpha = 1;
	return CALL(cublasGemmEx)(handle, transA ? CUBLAS_OP_T : CUBLAS_OP_N, transB ? CUBLAS_OP_T : CUBLAS_OP_N, m, n, k,
		&alpha, (const void *)a, factors, lda, (const void *)b, factors, ldb, &beta, (void *)c, CUDA_R_32F, ldc, compute, CUBLAS_GEMM_DEFAULT);
}
*/
import "C"

import (
	"fmt"
	"strings"
	"unsafe"

	"gorgonia.org/cu"

	"github.com/logictool/logictool/neural/internal/device"
)

// loadBLAS opens the latest cuBLAS that the driver can run. The five functions that we call are the same in all.
func loadBLAS() error {
	var reasons []string
	for release := cu.Version() / 1000; release >= oldestDriver/1000; release-- {
		for _, folder := range []string{"", "/usr/local/cuda/lib64/", "/opt/cuda/lib64/"} {
			path := C.CString(fmt.Sprintf("%slibcublas.so.%d", folder, release))
			reason := C.GoString(C.load(path))
			C.free(unsafe.Pointer(path))
			if reason == "" {
				return nil
			}
			if folder == "" {
				reasons = append(reasons, reason)
			}
		}
	}
	return fmt.Errorf("the card needs cuBLAS, which did not load (%s); add its folder to LD_LIBRARY_PATH, or use the device cpu", strings.Join(reasons, "; "))
}

// blas wraps cuBLAS itself, because gorgonia.org/cu/blas lacks cublasGemmEx.
type blas struct{ handle C.cublasHandle_t }

func blasFailed(call string, status C.cublasStatus_t) error {
	switch status {
	case C.CUBLAS_STATUS_SUCCESS:
		return nil
	case C.CUBLAS_STATUS_ALLOC_FAILED:
		return errNoMemory
	}
	return failed(call, fmt.Errorf("%s", C.GoString(C.statusName(status))))
}

func (b *blas) open(stream cu.Stream) error {
	if err := loadBLAS(); err != nil {
		return err
	}
	var handle C.cublasHandle_t
	if err := blasFailed("cublasCreate", C.create(&handle)); err != nil {
		return err
	}
	b.handle = handle
	return blasFailed("cublasSetStream", C.setStream(handle, unsafe.Pointer(stream.C())))
}

func (b *blas) version() (string, error) {
	var v C.int
	err := blasFailed("cublasGetVersion", C.getVersion(b.handle, &v))
	return fmt.Sprintf("%d.%d.%d", v/10000, v/100%100, v%100), err
}

func (b *blas) multiply(p gemm) error {
	stored, compute := C.cudaDataType(C.CUDA_R_32F), C.cublasComputeType_t(C.CUBLAS_COMPUTE_32F)
	switch p.factors {
	case device.TF32:
		compute = C.CUBLAS_COMPUTE_32F_FAST_TF32
	case device.BFloat16:
		stored = C.CUDA_R_16BF
	}
	return blasFailed("cublasGemmEx", C.multiply(b.handle, C.int(number(p.transA)), C.int(number(p.transB)), C.int(p.m), C.int(p.n), C.int(p.k),
		C.uint64_t(p.a), C.int(p.lda), C.uint64_t(p.b), C.int(p.ldb), C.float(number(p.keep)), C.uint64_t(p.c), C.int(p.ldc), stored, compute))
}
