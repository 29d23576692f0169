#include "project/media_folder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "platform/append_file.hpp"

namespace limn::project::media_folder {
namespace {

namespace fs = std::filesystem;

/// Uploads are kept beside the clips, which may be on a disk of their own.
Path uploads_of(const Path& folder) {
    return folder / ".uploads";
}

}  // namespace

std::vector<Entry> list(const ShowFolder& show) {
    std::vector<Entry> clips;
    const auto add = [&](this const auto& self, const Path& folder, int depth) -> void {
        for (const Path& entry : entries_of(folder)) {
            if (entry.filename().string().starts_with('.')) continue;
            std::error_code is_no_file;
            const std::uintmax_t bytes = fs::file_size(entry, is_no_file);
            if (!is_no_file) clips.push_back({entry.lexically_relative(show.root()), bytes});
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
    // Uploads that were abandoned are removed as newer ones begin.
    constexpr std::size_t max_unfinished = 8;
    const Path part = uploads_of(folder) / name;
    if (offset == 0) {
        keep_newest(uploads_of(folder), max_unfinished);
        return write_file(part, bytes);
    }
    std::error_code is_missing;
    const std::uintmax_t size = fs::file_size(part, is_missing);
    if (const std::uintmax_t so_far = is_missing ? 0 : size; std::cmp_not_equal(so_far, offset))
        return fail(Code::wrong_offset, "{} bytes of {} have come, so that is the offset to go on from", so_far,
                    quote(name));
    return append_file(part, bytes);
}

Result<Path> finish(const Path& folder, const std::string& name) {
    const Path typed = name;
    Path kept = folder / typed;
    for (int number = 2; path_exists(kept); ++number)
        kept.replace_filename(fmt::format("{}-{}{}", typed.stem().string(), number, typed.extension().string()));
    std::error_code problem;
    fs::rename(uploads_of(folder) / name, kept, problem);
    if (problem) return fail(Code::system, "{}: cannot write it: {}", kept.string(), problem.message());
    return folder.filename() / kept.filename();
}

}  // namespace limn::project::media_folder
