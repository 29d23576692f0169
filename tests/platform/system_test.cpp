#include <cstdlib>

#include "platform/append_file.hpp"
#include "platform/folder_lock.hpp"
#include "platform/local_time.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

TEST_CASE("A folder's lock has one holder, and does not cover a folder that takes its place") {
    const Folder parent;
    parent.write("show/file", "");
    const Path folder = parent / "show";
    {
        const FolderLock lock = must(must(FolderLock::try_take(folder)));
        CHECK(lock.covers(folder));
        CHECK(!must(FolderLock::try_take(folder)));
    }
    const FolderLock lock = must(must(FolderLock::try_take(folder)));
    std::filesystem::remove_all(folder);
    CHECK(!lock.covers(folder));
    CHECK(!is_writable(folder));
    CHECK(!FolderLock::try_take(folder));
    parent.write("show/file", "");
    CHECK(!lock.covers(folder));
    CHECK(is_writable(folder));
    CHECK(must(FolderLock::try_take(folder)));
}

TEST_CASE("Appending adds to a file, and makes none") {
    const Folder folder;
    folder.write("file", "one");
    CHECK(append_file(folder / "file", " two"));
    CHECK(folder.read("file") == "one two");
    CHECK(!append_file(folder / "missing", "one"));
    CHECK(!path_exists(folder / "missing"));
}

TEST_CASE("The offset from UTC follows summer time and a change of zone") {
    constexpr std::int64_t january = 1'768'000'000;
    constexpr std::int64_t july = 1'783'000'000;
    const char* zone = std::getenv("TZ");
    const std::optional<std::string> before = zone != nullptr ? std::optional<std::string>(zone) : std::nullopt;
    ::setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    CHECK(utc_offset_s(january) == 3600);
    CHECK(utc_offset_s(july) == 7200);
    ::setenv("TZ", "EST5", 1);
    CHECK(utc_offset_s(july) == -18000);
    std::ignore = before ? ::setenv("TZ", before->c_str(), 1) : ::unsetenv("TZ");
}

}  // namespace
}  // namespace limn::test
