# make CUDA=TOOLKIT OUT=FOLDER builds libcuda and libcublas, which LD_LIBRARY_PATH=FOLDER puts in
# place of NVIDIA's, and the program faults. TOOLKIT is the folder with include.
KERNELS := ../../kernels
MAJOR := $(shell awk '$$2 == "CUBLAS_VER_MAJOR" { print $$3 }' $(CUDA)/include/cublas_api.h)
CXXFLAGS := -std=c++17 -O2 -fPIC -fno-semantic-interposition -U_FORTIFY_SOURCE -fcf-protection=none -Wall -Wno-unknown-pragmas \
	-isystem $(CUDA)/include -I. -I$(KERNELS)
WATCHED := -fsanitize=thread,bounds --param tsan-instrument-func-entry-exit=0 -fno-builtin-memset -fno-builtin-memcpy -fno-strict-aliasing
SOURCES := $(wildcard $(KERNELS)/*.cu $(KERNELS)/*.cuh) faulty.cu

all: $(OUT)/faults

$(OUT)/%.o: %.cc standin.h card.h
	$(CXX) $(CXXFLAGS) -O3 -c $< -o $@

# The source as it is, followed by DECLARE for each of its kernels.
$(OUT)/kernels.o: $(SOURCES) standin.h card.h
	{ printf '#include "%s"\n' card.h kernels.cu faulty.cu; \
	  cat $(KERNELS)/kernels.cu faulty.cu | $(CXX) -E -P -x c++ -I$(KERNELS) '-DKERNEL(threads)=@' - | \
	  grep -oE '@ *\w+' | sed -E 's/@ *(.*)/DECLARE(\1)/'; } | $(CXX) $(CXXFLAGS) $(WATCHED) -x c++ -c - -o $@

$(OUT)/libcuda.so.1: $(addprefix $(OUT)/,driver.o memory.o block.o kernels.o)
	$(CXX) -shared -Wl,-soname,$(@F),-z,defs,-Bsymbolic $^ -o $@

$(OUT)/libcublas.so.$(MAJOR): $(OUT)/cublas.o $(OUT)/libcuda.so.1
	$(CXX) -shared -Wl,-soname,$(@F),--default-symver $^ -o $@

$(OUT)/faults: $(OUT)/faults.o $(OUT)/libcublas.so.$(MAJOR) $(OUT)/libcuda.so.1
	$(CXX) -pthread $^ -o $@
