#include "formats/media_file.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "formats/content_hash.hpp"
#include "formats/picture_folder.hpp"

namespace limn {
namespace {

constexpr std::uint64_t max_wholly_hashed = 32 * limits::megabyte;

/// The part of an id that depends on the content alone.
template <class File>
Result<std::string> hash_of_content(const File& file, std::uint64_t bytes) {
    std::string hashed;
    const auto add = [&](std::uint64_t offset, std::size_t count) -> Result<> {
        const std::size_t start = hashed.size();
        hashed.resize(start + count);
        const std::size_t read = LIMN_TRY(file.read_at(offset, std::span(hashed).subspan(start)));
        hashed.resize(start + read);
        return {};
    };
    if (bytes <= max_wholly_hashed) {
        LIMN_TRY(add(0, bytes));
        return content_hash(hashed);
    }
    constexpr std::uint64_t samples = 64;
    constexpr std::uint64_t sample_bytes = 65536;
    hashed = fmt::format("{}\n", bytes);
    for (std::uint64_t sample = 0; sample < samples; ++sample)
        LIMN_TRY(add((bytes - sample_bytes) * sample / (samples - 1), sample_bytes));
    return content_hash(hashed);
}

Result<InputFile> open_matching(const Path& copy, std::string_view id) {
    InputFile file = LIMN_TRY(InputFile::open(copy));
    if (LIMN_TRY(hash_of_content(file, file.status().bytes)) != id.substr(0, id.find('-')))
        return fail(Code::invalid, "{}: is damaged: its content is not what was kept", copy.string());
    return file;
}

/// Every MediaFile that someone holds.
class LivingMediaFiles {
public:
    static LivingMediaFiles& instance() {
        static LivingMediaFiles files;
        return files;
    }

    /// Returns the oldest living file that `matches`. If there is none, it adds and returns `made`, which may be null.
    std::shared_ptr<MediaFile> find_or_add(const std::function<bool(const MediaFile&)>& matches,
                                           std::shared_ptr<MediaFile> made = nullptr) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(files_, [](const auto& file) { return file.expired(); });
        for (const auto& file : files_) {
            if (auto living = file.lock(); living && matches(*living)) return living;
        }
        if (made) files_.push_back(made);
        return made;
    }

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<MediaFile>> files_;
};

}  // namespace

Result<std::shared_ptr<MediaFile>> MediaFile::open(const Path& path) {
    std::shared_ptr<MediaFile> made(new MediaFile(path, {}));
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
        made->folder_ = std::make_shared<PictureFolder>(LIMN_TRY(PictureFolder::open(path)));
    } else {
        made->file_ = LIMN_TRY(InputFile::open(path));
    }
    const InputFile::Status status = made->opened_ = made->folder_ ? made->folder_->status() : made->file_.status();
    const auto is_same = [&](const MediaFile& other) { return other.opened_ == status && other.path() == path; };
    if (auto living = LivingMediaFiles::instance().find_or_add(is_same)) return living;

    made->id_ = LIMN_TRY(hash_of_content(*made, status.bytes));
    if (status.bytes > max_wholly_hashed)
        made->id_ += "-" + content_hash(std::to_string(status.modified_ns)).substr(0, 16);
    return LivingMediaFiles::instance().find_or_add(is_same, std::move(made));
}

Result<std::shared_ptr<MediaFile>> MediaFile::open_copy(const Path& copy, const std::string& id) {
    const auto is_same = [&](const MediaFile& other) { return other.id() == id && !other.was_overwritten(); };
    if (auto living = LivingMediaFiles::instance().find_or_add(is_same)) {
        if (living->is_kept()) return living;
        if (auto file = open_matching(copy, id)) LIMN_TRY(living->read_from(*std::move(file)));
        return living;
    }
    InputFile file = LIMN_TRY(open_matching(copy, id));
    std::shared_ptr<MediaFile> made(new MediaFile(copy, file.status()));
    made->file_ = std::move(file);
    made->id_ = id;
    made->is_kept_ = true;
    return LivingMediaFiles::instance().find_or_add(
        [&](const MediaFile& other) { return other.id() == id && other.is_kept(); }, std::move(made));
}

Result<std::size_t> MediaFile::read_at(std::uint64_t offset, std::span<char> out) const {
    return folder_ && !is_kept() ? folder_->read_at(offset, out) : file_.read_at(offset, out);
}

Result<> MediaFile::keep_as(const Path& copy, bool may_copy, const std::function<bool()>& should_go_on) {
    if (auto existing = open_matching(copy, id_)) return read_from(*std::move(existing));

    const auto overwritten = [&] {
        return fail(Code::invalid, "{}: was overwritten before it could be kept", path().string());
    };
    if (was_overwritten()) return overwritten();
    PendingFile pending(copy);
    LIMN_TRY(pending.create());
    if (folder_ || !pending.reflink(file_)) {
        if (!may_copy) return fail(Code::too_large, "{}: can be kept only by copying it", path().string());
        LIMN_TRY(copy_to(pending, should_go_on));
    }
    // The hash also catches a write that came too soon to change the modification time.
    auto written = open_matching(pending.temporary_path(), id_);
    if (was_overwritten() || (!written && written.error().code == Code::invalid)) return overwritten();
    if (!written) return std::unexpected(written.error());
    LIMN_TRY(pending.commit());
    return read_from(*std::move(written));
}

Result<> MediaFile::copy_to(PendingFile& copy, const std::function<bool()>& should_go_on) const {
    std::string chunk(std::min<std::uint64_t>(bytes(), 4 * limits::megabyte), '\0');
    // A folder checks each picture as it reads it.
    for (std::uint64_t offset = 0; offset < bytes() && (folder_ || !was_overwritten()); offset += chunk.size()) {
        if (!should_go_on()) return fail(Code::overtaken, "{}: its copy was cancelled", path().string());
        const std::size_t count = LIMN_TRY(read_at(offset, chunk));
        LIMN_TRY(copy.append({chunk.data(), count}));
    }
    return {};
}

Result<> MediaFile::read_from(InputFile copy) {
    const std::scoped_lock lock(mutex_);
    if (folder_ && !is_kept_) {
        file_ = std::move(copy);
    } else {
        LIMN_TRY(file_.redirect_to(copy));
    }
    is_kept_ = true;
    return {};
}

bool MediaFile::is_kept() const {
    const std::scoped_lock lock(mutex_);
    return is_kept_;
}

bool MediaFile::was_overwritten() const {
    if (folder_) return !is_kept() && folder_->has_changed();
    const std::scoped_lock lock(mutex_);
    if (is_kept_) return false;
    const InputFile::Status now = file_.status();
    return now.bytes != opened_.bytes || now.modified_ns != opened_.modified_ns;
}

}  // namespace limn
