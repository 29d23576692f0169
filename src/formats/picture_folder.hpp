#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/media_file.hpp"
#include "platform/file_stamps.hpp"

namespace limn {

/// A folder's pictures, with the numbers in their names in order. Hidden files are left out, and so are those with
/// another extension, such as a camera's raw files. A file with no extension counts if its content is a picture's.
/// Of a PNG or JPEG and its original, such as IMG_1.jpg and IMG_1.heic, only the first counts.
[[nodiscard]] std::vector<Path> pictures_in(const Path& folder);

/// The pictures of a folder that have a number in their names, in order.
[[nodiscard]] std::vector<Path> numbered_pictures_in(const Path& folder);

/// Notes a clip's file, or its folder and the pictures there. Stamps are compared ten times a second, so of a long
/// folder it notes 512 pictures, evenly spread. The folder's own stamp shows any that come, go or are replaced.
void note_clip(const Path& clip, FileStamps& files);

/// A folder of numbered pictures, read as one file: an index, and then each picture's bytes. So it has an id, and is
/// kept, as a video is. Any thread may use it. Every error begins with a path.
class PictureFolder {
public:
    struct Entry {
        std::string name;
        std::uint64_t offset = 0;
        std::uint64_t bytes = 0;
    };

    [[nodiscard]] static Result<PictureFolder> open(const Path& folder);

    /// Whether a file that begins with these bytes is a folder, or the kept copy of one.
    [[nodiscard]] static bool is_start_of_index(std::string_view head);
    /// The pictures of such a file. Errors name no file.
    [[nodiscard]] static Result<std::vector<Entry>> read_index(const MediaFile& file);

    /// Its size, and times that differ for each version of the pictures.
    [[nodiscard]] const InputFile::Status& status() const { return status_; }
    /// Fails for a picture that has changed since the folder was opened.
    [[nodiscard]] Result<std::size_t> read_at(std::uint64_t offset, std::span<char> out) const;
    /// Whether any of the pictures that note_clip() would note has changed or gone. There are too many to hold open.
    [[nodiscard]] bool has_changed() const;

private:
    [[nodiscard]] Result<InputFile> open_unchanged(std::size_t picture) const;

    Path folder_;
    std::string index_;
    std::vector<Entry> entries_;
    std::vector<std::int64_t> modified_ns_;
    InputFile::Status status_;
};

}  // namespace limn
