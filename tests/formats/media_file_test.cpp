#include "formats/media_file.hpp"

#include <fstream>

#include "formats/content_hash.hpp"
#include "tests/support/show.hpp"

namespace limn::test {
namespace {

struct MediaFolder : Folder {
    MediaFolder() { write("a.mov", "first"); }

    /// Writes in place, as an export does. The time is set, since a write within one clock tick would keep it.
    void overwrite(std::string_view bytes) const {
        const auto before = std::filesystem::last_write_time(original);
        std::ofstream(original, std::ios::binary) << bytes;
        std::filesystem::last_write_time(original, before + std::chrono::seconds(1));
    }

    static std::string content_of(const MediaFile& file) {
        std::string bytes(64, '\0');
        bytes.resize(must(file.read_at(0, bytes)));
        return bytes;
    }

    Path original = *this / "a.mov";
    Path copy = *this / "objects/a.media";
    std::function<bool()> go_on = [] { return true; };
};

TEST_CASE("The content hash is XXH3-128") {
    CHECK(content_hash("") == "99aa06d3014798d86001c324468d497f");
    CHECK(content_hash("a") != content_hash("b"));
}

TEST_CASE_METHOD(MediaFolder, "A media file is one version, which a rename or a removal does not change") {
    const auto first = must(MediaFile::open(original));
    CHECK(must(MediaFile::open(original)) == first);
    CHECK(first->id() == content_hash("first"));
    CHECK(first->bytes() == 5);

    write("a.mov", "second");
    const auto second = must(MediaFile::open(original));
    CHECK(second->id() == content_hash("second"));
    std::filesystem::remove(original);
    CHECK((!first->was_overwritten() && !second->was_overwritten()));
    must(first->keep_as(copy, true, go_on));
    CHECK(read(copy) == "first");

    CHECK_THAT(error_of(MediaFile::open(original)), ContainsSubstring("a.mov"));
    CHECK_THAT(error_of(MediaFile::open(path())), ContainsSubstring("no numbered pictures"));
}

TEST_CASE_METHOD(MediaFolder, "A media file that was overwritten says so, and cannot be kept") {
    const auto file = must(MediaFile::open(original));
    overwrite("other");
    CHECK(file->was_overwritten());
    CHECK_THAT(error_of(file->keep_as(copy, true, go_on)), ContainsSubstring("overwritten"));
    CHECK(entries_of(copy.parent_path()).empty());
    CHECK(must(MediaFile::open(original)) != file);
}

TEST_CASE_METHOD(MediaFolder, "A kept media file reads its copy, which is written once") {
    const auto file = must(MediaFile::open(original));
    CHECK(!file->is_kept());
    must(file->keep_as(copy, true, go_on));
    overwrite("other");
    CHECK((file->is_kept() && !file->was_overwritten()));
    CHECK(content_of(*file) == "first");

    FileStamps stamps;
    stamps.note(copy);
    must(file->keep_as(copy, false, go_on));
    CHECK(!stamps.changed());
    write(copy, "damaged");
    must(file->keep_as(copy, true, go_on));
    CHECK(read(copy) == "first");
}

TEST_CASE_METHOD(MediaFolder, "A copy that is forbidden, cancelled or overtaken by an export leaves nothing behind") {
    const auto file = must(MediaFile::open(original));
    const Result<> forbidden = file->keep_as(copy, false, go_on);
    if (forbidden) SKIP("this file system has reflinks, so nothing is copied");
    CHECK(forbidden.error().code == Code::too_large);
    CHECK_THAT(error_of(file->keep_as(copy, true, [] { return false; })), ContainsSubstring("cancelled"));
    const auto export_meanwhile = [&] {
        overwrite("other");
        return true;
    };
    CHECK_THAT(error_of(file->keep_as(copy, true, export_meanwhile)), ContainsSubstring("overwritten"));
    CHECK(!file->is_kept());
    CHECK(entries_of(copy.parent_path()).empty());
}

TEST_CASE_METHOD(MediaFolder, "A kept copy opens by its id, as the living file if that is intact") {
    const std::string id = content_hash("first");
    write(copy, "first");
    auto file = must(MediaFile::open(original));
    SECTION("The living file is shared, and reads the copy from then on") {
        CHECK(must(MediaFile::open_copy(copy, id)) == file);
        overwrite("other");
        CHECK(content_of(*file) == "first");
    }
    SECTION("An overwritten file is passed over") {
        overwrite("other");
        const auto kept = must(MediaFile::open_copy(copy, id));
        CHECK((kept->id() == id && kept->is_kept()));
        CHECK(content_of(*kept) == "first");
    }
    SECTION("A damaged copy is refused") {
        file.reset();
        write(copy, "fir");
        const auto kept = MediaFile::open_copy(copy, id);
        REQUIRE(!kept);
        CHECK(kept.error().code == Code::invalid);
    }
}

TEST_CASE_METHOD(MediaFolder, "A large media file is named by its samples and its time, and its copy keeps that id") {
    std::filesystem::resize_file(original, 32 * limits::megabyte);
    CHECK(!must(MediaFile::open(original))->id().contains('-'));
    std::filesystem::resize_file(original, (32 * limits::megabyte) + 1);
    auto file = must(MediaFile::open(original));
    const std::string id = file->id();
    REQUIRE(id.find('-') == 32);
    must(file->keep_as(copy, true, go_on));
    file.reset();

    std::filesystem::last_write_time(original, std::filesystem::last_write_time(original) + std::chrono::seconds(1));
    const std::string touched = must(MediaFile::open(original))->id();
    CHECK((touched != id && touched.starts_with(id.substr(0, 33))));
    CHECK(must(MediaFile::open_copy(copy, id))->id() == id);
    std::filesystem::resize_file(copy, 33 * limits::megabyte);
    CHECK(!MediaFile::open_copy(copy, id));
}

}  // namespace
}  // namespace limn::test
