#include "formats/picture_folder.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <set>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/picture_file.hpp"
#include "platform/open_file.hpp"

namespace limn {
namespace {

/// The index is this line, the size of the list in ten digits, and the list: "BYTES/NAME/" for each picture.
constexpr std::string_view index_signature = "limn picture folder 1\n";
constexpr std::size_t index_head_bytes = index_signature.size() + 10;

/// 0 if it is no number.
std::uint64_t decimal_in(std::string_view text) {
    std::uint64_t number = 0;
    std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), number);
    return number;
}

/// The pictures that are watched, of so many.
std::vector<std::size_t> watched_of(std::size_t count) {
    constexpr std::size_t max_watched = 512;
    std::vector<std::size_t> watched(std::min(count, max_watched));
    for (std::size_t step = 1; step < watched.size(); ++step) watched[step] = step * (count - 1) / (watched.size() - 1);
    return watched;
}

/// Each number is padded, so that 9 comes before 10.
std::string natural_order_key(const Path& file) {
    constexpr std::size_t width = 20;
    std::string key;
    std::size_t digits = 0;
    for (const char letter : in_lower_case(file.filename().string()) + ' ') {
        const bool is_digit = letter >= '0' && letter <= '9';
        if (!is_digit && digits > 0 && digits < width) key.insert(key.size() - digits, width - digits, '0');
        digits = is_digit ? digits + 1 : 0;
        key += letter;
    }
    return key;
}

bool is_listed_as_picture(const Path& path) {
    constexpr Names<17> extensions{".png", ".jpg",  ".jpeg", ".jfif", ".heic", ".heif", ".hif", ".avif", ".webp",
                                   ".tif", ".tiff", ".bmp",  ".gif",  ".tga",  ".exr",  ".dpx", ".jxl"};
    if (path.filename().string().starts_with('.')) return false;
    if (path.has_extension()) return std::ranges::contains(extensions, in_lower_case(path.extension().string()));
    std::array<char, 64> head{};
    const auto file = InputFile::open(path);
    return file && file->read_at(0, head) && picture_kind({head.data(), head.size()}) != PictureKind::other;
}

bool is_named_png_or_jpeg(const Path& file) {
    return std::ranges::contains(Names<3>{".png", ".jpg", ".jpeg"}, in_lower_case(file.extension().string()));
}

}  // namespace

std::vector<Path> pictures_in(const Path& folder) {
    std::vector<std::pair<std::string, Path>> keyed;
    std::set<Path> converted;
    for (const Path& file : entries_of(folder)) {
        if (!is_listed_as_picture(file)) continue;
        keyed.emplace_back(natural_order_key(file), file);
        if (is_named_png_or_jpeg(file)) converted.insert(file.stem());
    }
    std::ranges::sort(keyed);
    std::vector<Path> files;
    for (auto& [key, file] : keyed) {
        if (is_named_png_or_jpeg(file) || !converted.contains(file.stem())) files.push_back(std::move(file));
    }
    return files;
}

std::vector<Path> numbered_pictures_in(const Path& folder) {
    std::vector<Path> pictures = pictures_in(folder);
    std::erase_if(pictures, [](const Path& file) {
        return file.stem().string().find_first_of("0123456789") == std::string::npos;
    });
    return pictures;
}

void note_clip(const Path& clip, FileStamps& files) {
    const std::vector<Path> pictures = numbered_pictures_in(files.note(clip));
    for (const std::size_t picture : watched_of(pictures.size())) files.note(pictures[picture]);
}

Result<PictureFolder> PictureFolder::open(const Path& folder) {
    PictureFolder opened;
    opened.folder_ = folder;
    std::string list;
    std::string modified;
    std::string changed;
    for (const Path& picture : numbered_pictures_in(folder)) {
        const InputFile::Status status = LIMN_TRY(InputFile::open(picture)).status();
        opened.entries_.push_back({.name = picture.filename(), .bytes = status.bytes});
        opened.modified_ns_.push_back(status.modified_ns);
        list += fmt::format("{}/{}/", status.bytes, picture.filename().string());
        modified += fmt::format("{} ", status.modified_ns);
        changed += fmt::format("{} {} ", status.inode, status.changed_ns);
    }
    if (list.empty()) {
        return fail(Code::invalid, "{}: is a folder with no numbered pictures, such as frame_001.png", folder.string());
    }
    opened.index_ = fmt::format("{}{:010}{}", index_signature, list.size(), list);
    opened.status_ = {.bytes = opened.index_.size(),
                      .modified_ns = static_cast<std::int64_t>(fnv1a64(modified)),
                      .changed_ns = static_cast<std::int64_t>(fnv1a64(changed + list))};
    for (Entry& entry : opened.entries_) {
        entry.offset = opened.status_.bytes;
        opened.status_.bytes += entry.bytes;
    }
    return opened;
}

bool PictureFolder::is_start_of_index(std::string_view head) {
    return head.starts_with(index_signature);
}

Result<std::vector<PictureFolder::Entry>> PictureFolder::read_index(const MediaFile& file) {
    std::string head(index_head_bytes, '\0');
    LIMN_TRY(file.read_at(0, head));
    const std::uint64_t list_bytes = decimal_in(std::string_view(head).substr(index_signature.size()));
    std::string list(std::min<std::uint64_t>({list_bytes, file.bytes(), limits::image_file_bytes}), '\0');
    LIMN_TRY(file.read_at(index_head_bytes, list));

    std::vector<Entry> entries;
    std::uint64_t offset = index_head_bytes + list.size();
    for (bool is_name = false; const auto field : std::views::split(list, '/')) {
        const std::string_view text(field);
        if (is_name) {
            entries.back().name = text;
        } else if (!text.empty()) {
            offset += entries.emplace_back(Entry{.offset = offset, .bytes = decimal_in(text)}).bytes;
        } else {
            break;
        }
        is_name = !is_name;
    }
    if (entries.empty() || offset != file.bytes()) return fail(Code::invalid, "its list of pictures is damaged");
    return entries;
}

Result<InputFile> PictureFolder::open_unchanged(std::size_t picture) const {
    InputFile file = LIMN_TRY(InputFile::open(folder_ / entries_[picture].name));
    const InputFile::Status now = file.status();
    if (now.bytes != entries_[picture].bytes || now.modified_ns != modified_ns_[picture])
        return fail(Code::invalid, "{}: has changed since its folder was read", file.path().string());
    return file;
}

Result<std::size_t> PictureFolder::read_at(std::uint64_t offset, std::span<char> out) const {
    std::size_t filled = offset < index_.size() ? index_.copy(out.data(), out.size(), offset) : 0;
    while (filled < out.size() && offset + filled < status_.bytes) {
        const auto entry = std::ranges::upper_bound(entries_, offset + filled, {}, &Entry::offset) - 1;
        const InputFile file = LIMN_TRY(open_unchanged(entry - entries_.begin()));
        const std::uint64_t within = offset + filled - entry->offset;
        const std::size_t wanted = std::min<std::uint64_t>(out.size() - filled, entry->bytes - within);
        const std::size_t count = LIMN_TRY(file.read_at(within, out.subspan(filled, wanted)));
        if (count < wanted) return fail(Code::invalid, "{}: was changed while it was read", file.path().string());
        filled += count;
    }
    return filled;
}

bool PictureFolder::has_changed() const {
    return !std::ranges::all_of(watched_of(entries_.size()),
                                [&](std::size_t picture) { return open_unchanged(picture).has_value(); });
}

}  // namespace limn
