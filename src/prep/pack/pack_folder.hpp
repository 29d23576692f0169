#pragma once

#include <optional>

#include "platform/folder_lock.hpp"
#include "prep/pack/draft.hpp"

namespace limn::prep {

/// A pack on disk. New files never take the name of one that is there, and pack.json is replaced last, so whatever
/// stops a save, the pack is whole, old or new. What a save displaces goes to `.history`.
class PackFolder {
public:
    /// There need be no pack, nor any folder. A pack that does not load is an error.
    [[nodiscard]] static Result<PackFolder> open(const Path& folder);

    [[nodiscard]] const Path& path() const { return folder_; }
    [[nodiscard]] const std::optional<Draft>& pack() const { return pack_; }
    /// As `pack.info` gives it.
    [[nodiscard]] std::string hash() const { return fmt::format("{:016x}", hash_); }
    /// Its photo, undarkened if it has that, at the pack's size. Empty if it has none.
    [[nodiscard]] cv::Mat photo() const;
    /// Its depth map in 16 bits, without the layers' relief, at the pack's size. Empty if it has none.
    [[nodiscard]] Result<cv::Mat> depth() const;

    /// Makes `draft` the pack. Open the folder again before a second save.
    [[nodiscard]] Result<> save(Draft draft) const;
    /// The pack before the last save, with the names that people have given since.
    [[nodiscard]] Result<Draft> previous() const;
    /// Restores the version that previous() returned.
    [[nodiscard]] Result<> restore(const Draft& previous) const;

private:
    [[nodiscard]] std::vector<Path> history() const;
    [[nodiscard]] Result<FolderLock> lock() const;
    [[nodiscard]] Result<> write_pictures(Draft& draft, std::vector<Path>& written) const;
    [[nodiscard]] Result<> commit(const Draft& draft, const std::string& manifest, const Path& version_folder) const;

    Path folder_;
    std::optional<Draft> pack_;
    std::string manifest_text_;
    std::uint64_t hash_ = 0;
    std::shared_ptr<const surface::Photo> photo_;
    std::optional<surface::MapFile> depth_;
};

}  // namespace limn::prep
