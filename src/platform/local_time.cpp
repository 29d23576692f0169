#include "platform/local_time.hpp"

#include <ctime>
#include <mutex>

namespace limn {

std::int64_t utc_offset_s(std::int64_t unix_s) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    // localtime_r alone keeps the zone that it first read.
    ::tzset();
    const std::time_t instant = unix_s;
    std::tm local{};
    return ::localtime_r(&instant, &local) != nullptr ? local.tm_gmtoff : 0;
}

}  // namespace limn
