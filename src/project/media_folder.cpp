#include "project/media_folder.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/picture_folder.hpp"
#include "platform/append_file.hpp"

namespace limn::project::media_folder {
namespace {

namespace fs = std::filesystem;

/// Uploads are kept beside the clips, which may be on a disk of their own.
Path uploads_of(const Path& folder) {
    return folder / ".uploads";
}

/// Adds the folder itself if it is a clip.
void add_sequence(const Path& folder, std::vector<Entry>& clips) {
    Entry sequence{.path = folder};
    for (const Path& picture : numbered_pictures_in(folder)) {
        std::error_code is_no_file;
        const std::uintmax_t bytes = fs::file_size(picture, is_no_file);
        sequence.bytes += is_no_file ? 0 : bytes;
        ++sequence.pictures;
    }
    if (sequence.pictures > 1) clips.push_back(std::move(sequence));
}

void add_clips(const Path& folder, int depth, std::vector<Entry>& clips) {
    for (const Path& entry : entries_of(folder)) {
        if (entry.filename().string().starts_with('.')) continue;
        std::error_code is_no_file;
        const std::uintmax_t bytes = fs::file_size(entry, is_no_file);
        if (!is_no_file) {
            clips.push_back({entry, bytes});
        } else if (depth > 0) {
            add_sequence(entry, clips);
            add_clips(entry, depth - 1, clips);
        }
    }
}

}  // namespace

std::vector<Entry> list(const ShowFolder& show) {
    constexpr int max_depth = 3;
    std::vector<Entry> clips;
    add_clips(show.root() / "media", max_depth, clips);
    for (Entry& clip : clips) clip.path = clip.path.lexically_relative(show.root());
    for (const Path& folder : show.media) add_clips(folder, max_depth, clips);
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

Result<Path> finish(const Path& folder, const std::string& name, const std::string& sequence) {
    const Path typed = name;
    Path kept = folder / sequence / typed;
    for (int number = 2; path_exists(kept); ++number)
        kept.replace_filename(fmt::format("{}-{}{}", typed.stem().string(), number, typed.extension().string()));
    std::error_code problem;
    fs::create_directories(kept.parent_path(), problem);
    if (!problem) fs::rename(uploads_of(folder) / name, kept, problem);
    if (problem) return fail(Code::system, "{}: cannot write it: {}", kept.string(), problem.message());
    return folder.filename() / sequence / kept.filename();
}

}  // namespace limn::project::media_folder
