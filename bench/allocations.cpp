#include "bench/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocations = 0;

}

std::size_t limn::bench::allocations_so_far() {
    return allocations;
}

// The sanitisers bring their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

// The linter wants the parameters named as libc++ declares them.
void* operator new(std::size_t sz) {
    ++allocations;
    if (void* p = std::malloc(sz > 0 ? sz : 1)) return p;
    throw std::bad_alloc();
}

void operator delete(void* p) noexcept {
    std::free(p);
}

void operator delete(void* p, std::size_t /*sz*/) noexcept {
    std::free(p);
}

#endif
