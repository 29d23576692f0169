#include "platform/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace limn {
namespace {

std::atomic<bool> has_signal = false;

}  // namespace

void catch_signals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { has_signal = true; });
    // A closed log pipe is no reason to stop a show.
    std::signal(SIGPIPE, SIG_IGN);
}

bool was_signalled() {
    return has_signal;
}

void stop_catching_signals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
    has_signal = false;
}

void interrupt_this_process() {
    ::kill(::getpid(), SIGTERM);
}

}  // namespace limn
