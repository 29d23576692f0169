#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

namespace limn {

void Process::Killer::operator()(const pid_t* pid) const {
    ::kill(*pid, SIGKILL);
    while (::waitpid(*pid, nullptr, 0) < 0 && errno == EINTR) {
    }
    delete pid;
}

// Boost.Process is not used: it needs a compiled library, and it calls fork or a bare vfork, never posix_spawn.
Result<Process> Process::spawn(const Path& program, const std::vector<std::string>& arguments, Output output) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return errno_failure(program, "start it");
    Process process;
    process.socket_ = FileDescriptor(ends[0]);
    const FileDescriptor childs_end(ends[1]);
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, childs_end.get(), STDIN_FILENO);
    if (output == Output::discarded) {
        for (const int fd : {STDOUT_FILENO, STDERR_FILENO})
            posix_spawn_file_actions_addopen(&files, fd, "/dev/null", O_WRONLY, 0);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    // Libraries open descriptors without close-on-exec, and another thread may not have set it yet.
#ifdef __APPLE__
    if (output == Output::shared) {
        for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) posix_spawn_file_actions_addinherit_np(&files, fd);
    }
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_CLOEXEC_DEFAULT);
#else
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
#endif

    std::vector<std::string> args{program};
    args.insert(args.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv(args.size() + 1);
    for (std::size_t i = 0; i < args.size(); ++i) argv[i] = args[i].data();
    pid_t pid = 0;
    const int cause = ::posix_spawnp(&pid, program.c_str(), &files, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = cause;
    if (cause != 0) return errno_failure(program, "start it");
    process.pid_.reset(new pid_t(pid));
    return process;
}

bool Process::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes.remove_prefix(sent);
    }
    return true;
}

std::optional<std::string> Process::read_line(std::chrono::milliseconds timeout) {
    while (!unread_.contains('\n')) {
        pollfd readable{.fd = socket_.get(), .events = POLLIN};
        if (::poll(&readable, 1, static_cast<int>(timeout.count())) <= 0) return "";
        std::array<char, 4096> bytes;
        const ssize_t count = ::read(socket_.get(), bytes.data(), bytes.size());
        if (count <= 0) return std::nullopt;
        unread_.append(bytes.data(), count);
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
}

int Process::finish(std::chrono::milliseconds timeout) {
    constexpr std::chrono::milliseconds step{2};
    const std::unique_ptr<const pid_t> pid(pid_.release());
    int status = 0;
    for (; ::waitpid(*pid, &status, WNOHANG) == 0; timeout -= step) {
        if (timeout.count() <= 0) ::kill(*pid, SIGKILL);
        std::this_thread::sleep_for(step);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace limn
