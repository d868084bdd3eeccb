// All the kernels, as one module. After a change here, `.ci/gpu generate` writes kernels.ptx.gz.
//
// No kernel uses an atomic operation, so every sum has one order and a run repeats exactly.
// No buffer has more than 2³⁰ numbers, so an int indexes any. Where a kernel takes `keep`,
// it adds to its output if that is set, and otherwise does not read the output at all.

#include "common.cuh"

#include "attention.cuh"
#include "diffuse.cuh"
#include "elements.cuh"
#include "loss.cuh"
#include "match.cuh"
#include "optimizer.cuh"
#include "positions.cuh"
#include "rows.cuh"
