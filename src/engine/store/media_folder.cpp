#include "engine/store/media_folder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace limn::engine::media_folder {
namespace {

namespace fs = std::filesystem;

/// Beside the clips, which may be on a disk of their own.
Path uploads_of(const Path& folder) {
    return folder / ".uploads";
}

}  // namespace

nlohmann::json list(const ShowFolder& show) {
    auto clips = nlohmann::json::array();
    const auto add = [&](this const auto& self, const Path& folder, int depth) -> void {
        for (const Path& entry : entries_of(folder)) {
            if (entry.filename().string().starts_with('.')) continue;
            std::error_code is_no_file;
            const std::uintmax_t bytes = fs::file_size(entry, is_no_file);
            if (!is_no_file) clips.push_back({{"path", entry.lexically_relative(show.root())}, {"bytes", bytes}});
            if (is_no_file && depth > 0) self(entry, depth - 1);
        }
    };
    add(show.root() / "media", 3);
    return clips;
}

bool is_file_name(std::string_view name) {
    constexpr std::size_t max_bytes = 200;
    const auto is_refused = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
    return !name.empty() && name.size() <= max_bytes && !name.starts_with('.') &&
           std::ranges::none_of(name, is_refused);
}

Result<> receive(const Path& folder, const std::string& name, std::int64_t offset, std::string_view bytes) {
    // Those that were given up go in the end.
    constexpr std::size_t max_unfinished = 8;
    const Path part = uploads_of(folder) / name;
    if (offset == 0) {
        keep_newest(uploads_of(folder), max_unfinished);
        return write_file(part, bytes);
    }
    const FileDescriptor file(::open(part.c_str(), O_WRONLY | O_CLOEXEC));
    const std::int64_t so_far = file ? ::lseek(file.get(), 0, SEEK_END) : 0;
    if (so_far != offset)
        return fail(Code::invalid, "{} bytes of {} have come, so that is the offset to go on from", so_far,
                    quote(name));
    if (!file.write(bytes) || ::fsync(file.get()) != 0) return errno_failure(part, "write it");
    return {};
}

Result<Path> finish(const Path& folder, const std::string& name) {
    const Path typed = name;
    Path kept = folder / typed;
    for (int number = 2; path_exists(kept); ++number)
        kept.replace_filename(fmt::format("{}-{}{}", typed.stem().string(), number, typed.extension().string()));
    if (::rename((uploads_of(folder) / name).c_str(), kept.c_str()) != 0) return errno_failure(kept, "write it");
    return folder.filename() / kept.filename();
}

}  // namespace limn::engine::media_folder
