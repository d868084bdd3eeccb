//go:build gpu

package cuda

/*
#cgo LDFLAGS: -Wl,--as-needed -ldl -L/usr/local/cuda/lib64/stubs -L/opt/cuda/lib64/stubs
#cgo CFLAGS: -I/usr/local/cuda/include -I/opt/cuda/include
#include <cuda.h>

CUresult logictool_start_driver(void);
*/
import "C"

import (
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"gorgonia.org/cu"
)

// The driver compiles PTX for whatever card it finds, and caches the result. Unlike NVRTC
// at every start, that needs no further library, and users run the code that we checked.
//
//go:embed kernels/kernels.ptx.gz
var compressedPTX []byte

const (
	oldestCapability = 8     // for TF32 and bfloat16
	oldestDriver     = 12010 // that reads our PTX
	stagingBytes     = 8 << 20
)

// nvidia is the real driver.
type nvidia struct {
	context cu.CUContext
	stream  cu.Stream
	blas    blas
	kernels map[string]function

	// Copies go through page-locked memory, which lets them wait in the stream while the host goes on.
	staging []byte
	staged  int // the bytes that a copy in the stream may still use

	pointers []unsafe.Pointer
}

type function struct {
	cu.Function
	kernel
}

// failed names the call in its error.
func failed(call string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, cu.OutOfMemory):
		return errNoMemory
	}
	return fmt.Errorf("the card failed in %s: %w; logictool doctor checks it", call, err)
}

func openCard() (*card, error) {
	switch status := C.logictool_start_driver(); status {
	case C.CUDA_SUCCESS:
	case C.CUDA_ERROR_FILE_NOT_FOUND, C.CUDA_ERROR_STUB_LIBRARY:
		return nil, fmt.Errorf("%w: this machine has no NVIDIA driver (libcuda.so.1)", ErrNoCard)
	case C.CUDA_ERROR_NO_DEVICE:
		return nil, fmt.Errorf("%w: the driver sees none; check nvidia-smi and CUDA_VISIBLE_DEVICES", ErrNoCard)
	default:
		return nil, fmt.Errorf("the NVIDIA driver failed to start, with error %d; check nvidia-smi, or use the device cpu", status)
	}
	c, dev, err := describe()
	if err != nil {
		return nil, err
	}
	n := &nvidia{kernels: map[string]function{}}
	if n.context, err = dev.RetainPrimaryCtx(); err != nil { // the one that cuBLAS uses
		return nil, failed("cuDevicePrimaryCtxRetain", err)
	}
	defer n.leave()
	openBLAS := func() error { return n.blas.open(n.stream) }
	for _, step := range []func() error{n.enter, n.openStream, openBLAS, n.loadKernels} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	version, err := n.blas.version()
	c.driver, c.software = n, c.software+", cuBLAS "+version
	return c, err
}

func describe() (*card, cu.Device, error) {
	dev, err := cu.GetDevice(0)
	if err != nil {
		return nil, dev, failed("cuDeviceGet", err)
	}
	name, err := dev.Name()
	if err != nil {
		return nil, dev, failed("cuDeviceGetName", err)
	}
	major, errMajor := dev.Attribute(cu.ComputeCapabilityMajor)
	minor, errMinor := dev.Attribute(cu.ComputeCapabilityMinor)
	version := cu.Version()
	driver := fmt.Sprintf("CUDA %d.%d", version/1000, version%1000/10)
	switch err := errors.Join(errMajor, errMinor); {
	case err != nil:
		return nil, dev, failed("cuDeviceGetAttribute", err)
	case major < oldestCapability:
		return nil, dev, fmt.Errorf("%s has compute capability %d.%d, and logictool needs 8.0 (Ampere) or later; use another card, or the device cpu", name, major, minor)
	case version < oldestDriver:
		return nil, dev, fmt.Errorf("the NVIDIA driver is for %s, and logictool needs 12.1 or later; upgrade it, or use the device cpu", driver)
	}
	return &card{name: name, software: fmt.Sprintf("compute capability %d.%d, driver for %s", major, minor, driver)}, dev, nil
}

func (n *nvidia) openStream() (err error) {
	if n.stream, err = cu.MakeStream(cu.NonBlocking); err != nil {
		return failed("cuStreamCreate", err)
	}
	var host unsafe.Pointer
	if status := C.cuMemHostAlloc(&host, stagingBytes, 0); status != C.CUDA_SUCCESS { // which cu lacks
		return failed("cuMemHostAlloc", fmt.Errorf("error %d", status))
	}
	n.staging = unsafe.Slice((*byte)(host), stagingBytes)
	return nil
}

func (n *nvidia) loadKernels() error {
	ptx, kernels, err := unpack(compressedPTX)
	if err != nil {
		return err
	}
	module, err := cu.LoadData(ptx)
	if err != nil {
		return failed("cuModuleLoadData", err)
	}
	for name, k := range kernels {
		f, err := module.Function(name)
		if err != nil {
			return failed("cuModuleGetFunction for "+name, err)
		}
		n.kernels[name] = function{f, k}
	}
	return nil
}

func (n *nvidia) enter() error {
	runtime.LockOSThread()
	return failed("cuCtxSetCurrent", cu.SetCurrentContext(n.context))
}

func (n *nvidia) leave() { runtime.UnlockOSThread() }

func (n *nvidia) memory() (free, total int64, err error) {
	free, total, err = cu.MemInfo()
	return free, total, failed("cuMemGetInfo", err)
}

func (n *nvidia) alloc(bytes int) (address, error) {
	p, err := cu.MemAlloc(int64(bytes))
	return address(p), failed("cuMemAlloc", err)
}

// free waits first, which cuMemFree does not promise to.
func (n *nvidia) free(all []address) error {
	err := n.wait()
	for _, a := range all {
		if err == nil {
			err = failed("cuMemFree", cu.MemFree(cu.DevicePtr(a)))
		}
	}
	return err
}

// wait also reports the fault of any kernel since the last wait.
func (n *nvidia) wait() error {
	n.staged = 0
	return failed("cuStreamSynchronize", n.stream.Synchronize())
}

func (n *nvidia) zero(dst address, words int) error {
	return failed("cuMemsetD32Async", cu.MemsetD32Async(cu.DevicePtr(dst), 0, int64(words), n.stream))
}

// stage calls move for each piece of data, with staging memory that no earlier copy needs.
func (n *nvidia) stage(data []byte, at address, move func(piece, room []byte, at cu.DevicePtr) error) error {
	for len(data) > 0 {
		size := min(len(data), stagingBytes)
		if n.staged+size > stagingBytes {
			if err := n.wait(); err != nil {
				return err
			}
		}
		room := n.staging[n.staged:][:size]
		n.staged += (size + 63) &^ 63
		if err := move(data[:size], room, cu.DevicePtr(at)); err != nil {
			return err
		}
		data, at = data[size:], at+address(size)
	}
	return nil
}

func (n *nvidia) upload(dst address, src []byte) error {
	return n.stage(src, dst, func(piece, room []byte, at cu.DevicePtr) error {
		copy(room, piece)
		return failed("cuMemcpyHtoDAsync", cu.MemcpyHtoDAsync(at, unsafe.Pointer(&room[0]), int64(len(room)), n.stream))
	})
}

func (n *nvidia) download(dst []byte, src address) error {
	return n.stage(dst, src, func(piece, room []byte, at cu.DevicePtr) error {
		if err := cu.MemcpyDtoHAsync(unsafe.Pointer(&room[0]), at, int64(len(room)), n.stream); err != nil {
			return failed("cuMemcpyDtoHAsync", err)
		}
		err := n.wait()
		copy(piece, room)
		return err
	})
}

// launch gives cu eight bytes for every argument. The driver reads a shorter one from the first of them, which are the low ones.
func (n *nvidia) launch(name string, g grid, kinds []byte, args []uint64) error {
	f, ok := n.kernels[name]
	if !ok || f.kinds != string(kinds) {
		return fmt.Errorf("internal error on the card: the kernel %s takes %q, and got %q", name, f.kinds, kinds)
	}
	n.pointers = n.pointers[:0]
	for i := range args {
		n.pointers = append(n.pointers, unsafe.Pointer(&args[i]))
	}
	return failed(name, f.Launch(g[0], g[1], g[2], f.threads, 1, 1, 0, n.stream, n.pointers))
}

func (n *nvidia) multiply(p gemm) error { return n.blas.multiply(p) }
