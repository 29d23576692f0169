#include "tests/support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <csignal>

#include "platform/address.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

namespace limn::test {

Program::Program(const Args& command, const Args& environment) {
    Args args{"env", "XDG_CACHE_HOME=" + (home / "cache").string(), "XDG_DATA_HOME=" + (home / "data").string(),
              "XDG_CONFIG_HOME=" + (home / "config").string(), "XDG_STATE_HOME=" + (home / "state").string()};
    args.insert(args.end(), environment.begin(), environment.end());
    args.insert(args.end(), command.begin(), command.end());
    std::vector<char*> argv(args.size() + 1);
    for (std::size_t i = 0; i < args.size(); ++i) argv[i] = args[i].data();

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, (home / "stdout").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (home / "stderr").c_str(), O_WRONLY | O_CREAT, 0600);
    const int cause = posix_spawnp(&pid, "env", &files, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    REQUIRE(cause == 0);
}

Program::~Program() {
    if (pid == 0) return;
    ::kill(pid, SIGKILL);
    ::waitpid(pid, nullptr, 0);
}

int Program::wait(std::chrono::minutes timeout) {
    int status = 0;
    REQUIRE(eventually([&] { return ::waitpid(pid, &status, WNOHANG) == pid; }, timeout));
    pid = 0;
    UNSCOPED_INFO(err());
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int Program::stop(int signal) {
    ::kill(pid, signal);
    return wait();
}

Args limn(Args arguments) {
    arguments.insert(arguments.begin(), LIMN_PROGRAM);
    return arguments;
}

void send_udp(int port, std::string_view packet) {
    const Address to = must(Address::parse(fmt::format("127.0.0.1:{}", port)));
    const FileDescriptor socket(::socket(AF_INET, SOCK_DGRAM, 0));
    REQUIRE(::sendto(socket.get(), packet.data(), packet.size(), 0, to.raw(), to.raw_size()) >= 0);
}

int free_udp_port() {
    const Address any_port = must(Address::parse("127.0.0.1:0"));
    const FileDescriptor socket(::socket(AF_INET, SOCK_DGRAM, 0));
    sockaddr bound{};
    socklen_t size = sizeof bound;
    REQUIRE(::bind(socket.get(), any_port.raw(), any_port.raw_size()) == 0);
    REQUIRE(::getsockname(socket.get(), &bound, &size) == 0);
    const std::string text = Address(bound).text();
    return std::stoi(text.substr(text.find(':') + 1));
}

std::string osc_string(std::string_view text) {
    return std::string(text) + std::string(4 - (text.size() % 4), '\0');
}

std::string big_endian(std::uint64_t value, int bytes) {
    std::string encoded;
    for (int byte = bytes - 1; byte >= 0; --byte) encoded += static_cast<char>(value >> (8 * byte));
    return encoded;
}

std::string osc_levels(float low, float mid, float high) {
    std::string packet = osc_string("/audio/lmh") + osc_string(",fff");
    for (const float level : {low, mid, high}) packet += big_endian(std::bit_cast<std::uint32_t>(level), 4);
    return packet;
}

}  // namespace limn::test
