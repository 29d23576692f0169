#include "platform/this_process.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <tuple>
#include <utility>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif

namespace limn {

int process_id() {
    return ::getpid();
}

std::size_t resident_bytes() {
#ifdef __APPLE__
    mach_task_basic_info info{};
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    ::task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&info), &count);
    return info.resident_size;
#else
    std::size_t total_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * ::sysconf(_SC_PAGESIZE);
#endif
}

void raise_open_file_limit() {
    // macOS refuses a soft limit above its OPEN_MAX, even when the hard limit is infinite.
    constexpr rlim_t wanted = 10240;
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) return;
    limit.rlim_cur = std::min(wanted, limit.rlim_max);
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

void release_free_memory() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

void lower_priority() {
    std::ignore = ::nice(10);
}

void disable_core_dumps() {
    const rlimit none{};
    ::setrlimit(RLIMIT_CORE, &none);
}

Error replace_process(const Path& program, char* const* argv) {
    ::execv(program.c_str(), argv);
    return errno_failure(program, "run it").error();
}

bool send_to_parent(std::string_view line) {
    return std::cmp_equal(::send(STDIN_FILENO, line.data(), line.size(), MSG_DONTWAIT | MSG_NOSIGNAL), line.size());
}

bool parent_has_spoken(std::chrono::milliseconds timeout) {
    pollfd readable{.fd = STDIN_FILENO, .events = POLLIN};
    return ::poll(&readable, 1, static_cast<int>(timeout.count())) > 0;
}

std::string read_line_from_parent() {
    std::string line;
    for (char next = 0; ::read(STDIN_FILENO, &next, 1) == 1 && next != '\n';) line += next;
    return line;
}

std::string signal_name(int number) {
    const char* name = ::strsignal(number);
    return name != nullptr ? name : fmt::format("signal {}", number);
}

}  // namespace limn
