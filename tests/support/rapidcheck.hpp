#pragma once

// Tests include this in place of <rapidcheck.h>, which does not compile by itself with libc++: it forgets <exception>,
// and uses std::aligned_storage.
#include <exception>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#pragma GCC diagnostic pop
