#include "state/object_store.hpp"

#include "base/limits.hpp"
#include "formats/content_hash.hpp"
#include "platform/log.hpp"
#include "platform/this_process.hpp"
#include "project/history.hpp"
#include "state/async_writer.hpp"

namespace limn::state {

std::optional<std::string> read_or_recover(const project::ShowFolder& show, const Path& file,
                                           project::RepairPolicy policy, bool must_exist, std::string_view fallback,
                                           const std::function<Result<>(const std::string&)>& check) {
    const auto read = [&](const Path& path) -> Result<std::string> {
        if (!path_exists(path)) return fail(Code::not_found, "{}: is missing", path.string());
        std::string bytes = LIMN_TRY(read_file(path, limits::state_file_bytes));
        LIMN_TRY(check(bytes));
        return bytes;
    };
    Result<std::string> own = read(file);
    if (own) return *std::move(own);
    const Path good_copy = project::good_copy_of(show, file);
    if (!must_exist && !path_exists(file) && !path_exists(good_copy)) return std::nullopt;

    Result<std::string> good = read(good_copy);
    const bool may_repair = policy == project::RepairPolicy::repair;
    log::warning(fmt::format("{}; {}{}", own.error().message, good ? "its last good copy is used" : fallback,
                             may_repair && path_exists(file) ? ", and it has gone to the history" : ""));
    if (may_repair) {
        warn_if_unsaved(show.keep_in_history(file).and_then(
            [&] { return good ? write_file(file, *good) : project::remove_saved_file(show, file); }));
    }
    return good ? std::optional(*std::move(good)) : std::nullopt;
}

Result<> ObjectStore::write(const std::string& name, std::string_view bytes) const {
    const Path file = folder() / name;
    if (path_exists(file) && path_exists(project::good_copy_of(show_, file))) return {};
    LIMN_TRY(show_.write_state_file(file, bytes));
    return show_.write_state_file(project::good_copy_of(show_, file), bytes);
}

std::optional<std::string> ObjectStore::read(const std::string& name) const {
    const Path file = folder() / name;
    return read_or_recover(show_, file, policy_, true, "the author's files are used in place of its look",
                           [&](const std::string& bytes) -> Result<> {
                               if (content_hash(bytes) == file.stem()) return {};
                               return fail(Code::invalid, "{}: is damaged", file.string());
                           });
}

std::shared_ptr<MediaFile> ObjectStore::open_media(const std::string& id) const {
    const Path file = folder() / media_name(id);
    const auto media = MediaFile::open_copy(file, id);
    if (!media && path_exists(file)) {
        log::warning(file.string() + ": is damaged; the author's file is used");
        if (policy_ == project::RepairPolicy::repair) warn_if_unsaved(project::history::move_in(show_.history(), file));
    }
    return media.value_or(nullptr);
}

Result<> ObjectStore::collect(const std::set<std::string>& kept) const {
    const std::string being_copied = fmt::format(".limn-{}-", process_id());
    for (const Path& file : entries_of(folder())) {
        const std::string name = file.filename();
        if (!kept.contains(name) && !name.contains(being_copied)) LIMN_TRY(project::remove_saved_file(show_, file));
    }
    return {};
}

}  // namespace limn::state
