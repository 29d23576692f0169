#include "platform/process.hpp"

#include <fcntl.h>

#include <csignal>

#include "platform/program_path.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

int exit_code_of_script(const std::string& script, std::chrono::milliseconds timeout = std::chrono::minutes(1)) {
    return must(Process::spawn("sh", {"-c", script}, Process::Output::discarded)).finish(timeout);
}

TEST_CASE("A child gives its exit code, or 128 plus the signal that ended it") {
    CHECK(exit_code_of_script("exit 3") == 3);
    // The child leads a process group of its own.
    CHECK(exit_code_of_script("kill -TERM -$$") == 128 + SIGTERM);
    CHECK(exit_code_of_script("read line", std::chrono::milliseconds(10)) == 128 + SIGKILL);
    CHECK(!Process::spawn("/no/such/program", {}, Process::Output::discarded));
}

TEST_CASE("A child inherits no descriptor, even one that is not close-on-exec") {
    const FileDescriptor file(::open("/dev/null", O_RDONLY));
    const FileDescriptor high(::fcntl(file.get(), F_DUPFD, 100));
    REQUIRE(high);
    CHECK(exit_code_of_script("test -e /dev/fd/1") == 0);
    CHECK(exit_code_of_script(fmt::format("test -e /dev/fd/{}", high.get())) == 1);
}

TEST_CASE("A program knows its own file") {
    CHECK(program_path() == std::filesystem::canonical(LIMN_PROGRAM).parent_path() / "limn-tests");
}

}  // namespace
}  // namespace limn::test
