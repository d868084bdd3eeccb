// A stand-in for libcuda and libcublas, which runs the kernels' own source on the host.
// It is stricter than a card: what a card may forgive, it reports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace standin {

// A Fault ends the work of the stream. Every later call fails, as on a card.
struct Fault {
  char message[256];
};
[[noreturn]] void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));

// driver.cc
bool has_context();
bool is_stream(const void *stream);
void enqueue(const char *name, std::function<void()> work);  // which runs only when the host waits

float truncate_to_tf32(float x);

// memory.cc. The addresses that programs get are mapped to nothing, so the host cannot use them.
uint64_t allocate(size_t bytes);
size_t release(uint64_t address);  // returns the size, or 0 if there is no such allocation
bool is_device(uint64_t address);
char *storage(uint64_t address);
char *for_reading(uint64_t address, size_t bytes);
char *for_writing(uint64_t address, size_t bytes);
void begin_launch();
void begin_block();
void pass_barrier();

// block.cc
struct Index {
  unsigned x, y, z;
};
extern int running;  // the thread, or -1 outside a kernel
bool is_stack(const void *p);
[[noreturn]] void abandon(const Fault &);
void run_grid(Index grid, unsigned threads, const std::function<void()> &kernel);

// A Kernel is a function of the module, with its parameters as 'p' for a pointer, 'i' and 'f'.
struct Kernel {
  const char *name, *kinds;
  void (*call)(const uint64_t *args);
};
bool declare(Kernel kernel);

}  // namespace standin
