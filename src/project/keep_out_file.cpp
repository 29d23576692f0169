#include "project/keep_out_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "render/keep_out.hpp"
#include "surface/mask.hpp"

namespace limn::project {
namespace {

/// A link that leads nowhere, or a file that may not be looked at, is there all the same.
bool is_surely_absent(const Path& file) {
    std::error_code problem;
    return std::filesystem::symlink_status(file, problem).type() == std::filesystem::file_type::not_found;
}

}  // namespace

std::set<Path> misnamed_keep_outs(const ShowFolder& show) {
    std::set<Path> files;
    const Path keep_out = show.keep_out();
    if (!is_surely_absent(keep_out)) return files;
    for (const Path& file : entries_of(keep_out.parent_path())) {
        std::string name = in_lower_case(file.filename().string());
        std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
        if (name.starts_with("keepout.")) files.insert(file);
    }
    return files;
}

Image to_keep_out_mask(Image picture) {
    for (std::size_t at = 0; picture.channels >= 3 && at < picture.bytes.size(); at += picture.channels) {
        const std::span rgb(&picture.bytes[at], 3);
        std::ranges::fill(rgb, std::ranges::max(rgb));
    }
    Image grey = surface::to_grey(std::move(picture));
    if (std::ranges::max(grey.bytes) == 1) std::ranges::replace(grey.bytes, 1, 255);
    return grey;
}

Result<std::optional<Image>> read_keep_out(const ShowFolder& show, RepairPolicy repair_policy, Report& report) {
    const Path file = show.keep_out();
    if (is_surely_absent(file)) {
        for (const Path& misnamed : misnamed_keep_outs(show))
            report.warning(misnamed.string() + ": keeps no light out, since only keep-out.png is read");
        // The next file may be for another venue, so this one's copy must not stand in for it.
        std::error_code ignored;
        if (repair_policy != RepairPolicy::none) std::filesystem::remove(good_copy_of(show, file), ignored);
        return std::nullopt;
    }
    std::optional<Image> grey;
    std::optional<Error> first_error;
    const auto read = [&](const Path& path, Report& problems) {
        Result<Image> image = read_image(path);
        if (image) {
            grey = to_keep_out_mask(*std::move(image));
        } else {
            problems.error(image.error().message);
            if (!first_error) first_error = image.error();
        }
        return grey.has_value();
    };
    Report problems;
    read_saved_with(show, file, repair_policy, problems, read);
    // That passes over a link that leads nowhere.
    if (!path_exists(file) && !read(file, problems) && read(good_copy_of(show, file), problems))
        problems.warning(file.string() + ": its last good copy is used");
    if (!grey) return std::unexpected(first_error.value_or(Error{}));
    report.append(problems, Severity::warning);
    if (std::ranges::max(grey->bytes) < render::KeepOut::near_white)
        report.warning(file.string() + ": has no white, so it keeps no place wholly dark");
    return grey;
}

Result<> save_keep_out(const ShowFolder& show, const std::optional<Image>& grey) {
    LIMN_TRY(show.keep_in_history(show.keep_out()));
    if (!grey) return remove_saved_file(show, show.keep_out());
    return save_file(show, show.keep_out(), LIMN_TRY(encode_png(*grey)));
}

}  // namespace limn::project
