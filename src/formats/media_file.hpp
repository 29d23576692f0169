#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "platform/open_file.hpp"

namespace limn {

class PictureFolder;

/// One version of a clip or a still, held open. A folder of numbered pictures reads as one file: see PictureFolder.
/// Any thread may use it. Every error begins with a path.
class MediaFile {
public:
    /// Returns the same object for the same path and stamp while anyone holds it, so it is cheap to call again.
    [[nodiscard]] static Result<std::shared_ptr<MediaFile>> open(const Path& path);

    /// Opens what keep_as() made, and fails with Code::invalid if its content does not match `id`. If a living
    /// MediaFile has that id and was not overwritten, that one is returned instead, so that legs share its decoder. It
    /// then reads from `copy`, provided that `copy` matches.
    [[nodiscard]] static Result<std::shared_ptr<MediaFile>> open_copy(const Path& copy, const std::string& id);

    /// The path that it was first opened by.
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] std::uint64_t bytes() const { return opened_.bytes; }

    /// Names this version, and is safe as a file name. Up to 32 MB it is a hash of all the bytes. For a larger file it
    /// is a hash of the size and of evenly spread samples, then "-" and a hash of the modification time.
    [[nodiscard]] const std::string& id() const { return id_; }

    /// Returns how many bytes were read, which is fewer than `out` holds only at the end of the file.
    [[nodiscard]] Result<std::size_t> read_at(std::uint64_t offset, std::span<char> out) const;

    /// Makes `copy` durably and reads from it from then on, so that writing over the original disturbs no decoder.
    /// It writes nothing if `copy` already matches. Where it cannot reflink, it copies in chunks and asks
    /// `should_go_on` before each, or without `may_copy` it fails with Code::too_large. It fails with Code::overtaken
    /// if it is told to stop, and with Code::invalid if the original was overwritten.
    [[nodiscard]] Result<> keep_as(const Path& copy, bool may_copy, const std::function<bool()>& should_go_on);
    [[nodiscard]] bool is_kept() const;

    /// Whether what it reads was changed in place. A removal or a rename over it is no such change, except among a
    /// folder's pictures. False once kept.
    [[nodiscard]] bool was_overwritten() const;

private:
    MediaFile(Path path, InputFile::Status opened) : path_(std::move(path)), opened_(opened) {}

    Result<> copy_to(PendingFile& copy, const std::function<bool()>& should_go_on) const;
    Result<> read_from(InputFile copy);

    Path path_;
    /// A folder has no file until it is kept.
    std::shared_ptr<const PictureFolder> folder_;
    InputFile file_;
    InputFile::Status opened_;
    std::string id_;
    /// Makes the switch to the copy and the setting of `is_kept_` one step.
    mutable std::mutex mutex_;
    bool is_kept_ = false;
};

}  // namespace limn
