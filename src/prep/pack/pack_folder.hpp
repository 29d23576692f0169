#pragma once

#include <optional>

#include "platform/file_stamps.hpp"
#include "platform/folder_lock.hpp"
#include "prep/pack/draft.hpp"

namespace limn::prep {

enum class Step : std::uint8_t { undo, redo };

/// A pack on disk. New files never take the name of one that is there, and pack.json is replaced last, so whatever
/// stops a save, the pack is whole, old or new. What a save displaces goes to `.history`, and what an undo
/// displaces to `.history/undone`. It is for one thread.
class PackFolder {
public:
    /// There need be no pack, nor any folder. A pack that does not load is an error. What it has in common with
    /// `earlier` is not decoded again.
    [[nodiscard]] static Result<PackFolder> open(const Path& folder, const PackFolder* earlier = nullptr);

    [[nodiscard]] const Path& path() const { return folder_; }
    [[nodiscard]] const std::optional<Draft>& pack() const { return pack_; }
    /// The pack, or an empty draft if there is none.
    [[nodiscard]] const Draft& existing() const;
    /// Whether its manifest, a mask or a map has changed since it was opened. It reads none of them.
    [[nodiscard]] bool has_changed() const { return stamps_.changed(); }
    /// Takes identity.json as it is now, which is much quicker than opening the pack again.
    [[nodiscard]] Result<> reread_identity();
    /// As `pack.info` gives it.
    [[nodiscard]] std::string hash() const { return fmt::format("{:016x}", loaded_->hash); }
    /// Its photo, undarkened if it has that, at the pack's size. Empty if it has none. It is decoded once, so
    /// callers share its pixels and must not change them.
    [[nodiscard]] cv::Mat photo() const;
    /// Its depth map in 16 bits, without the layers' relief, at the pack's size. Empty if it has none.
    [[nodiscard]] Result<cv::Mat> depth() const;

    /// Makes `draft` the pack, which ends the redo. Open the folder again before a second save.
    [[nodiscard]] Result<> save(Draft draft) const;
    /// The pack one step back or forward in its history, without its masks. It has the names that people gave since.
    [[nodiscard]] Result<Draft> stepped(Step step) const;
    /// Restores the version that stepped() returned.
    [[nodiscard]] Result<> restore(const Draft& draft, Step step) const;

private:
    [[nodiscard]] Path versions_folder(Step step) const;
    /// The versions that steps of this kind lead to, the nearest last.
    [[nodiscard]] std::vector<Path> versions(Step step) const;
    /// Where one more of them goes.
    [[nodiscard]] Path new_version(Step step) const;
    [[nodiscard]] Result<FolderLock> lock() const;
    [[nodiscard]] Result<> write_pictures(Draft& draft, std::vector<Path>& written) const;
    [[nodiscard]] Result<> commit(const Draft& draft, const std::string& manifest, const Path& version_folder) const;

    Path folder_;
    std::optional<Draft> pack_;
    /// As the engine reads it. It has no layers if there is no pack.
    std::shared_ptr<const surface::Pack> loaded_ = std::make_shared<surface::Pack>();
    mutable cv::Mat decoded_photo_;
    FileStamps stamps_;
};

}  // namespace limn::prep
