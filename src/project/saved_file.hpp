#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "formats/report.hpp"
#include "project/show_folder.hpp"

/// The engine's own files. Each has a good copy in the show's state folder, which stands in if it is damaged.
namespace limn::project {

enum class RepairPolicy : std::uint8_t {
    none,       // Nothing is written.
    good_copy,  // A file that reads well becomes the good copy.
    repair,     // Also, a damaged one goes to the history and the good copy takes its place.
};

/// Whether both can be read, and have the same bytes.
[[nodiscard]] bool are_alike(const Path& a, const Path& b);
[[nodiscard]] Path good_copy_of(const ShowFolder& show, const Path& file);

/// A file there that the engine did not write goes to the history first.
[[nodiscard]] Result<> save_file(const ShowFolder& show, const Path& file, std::string_view text);
[[nodiscard]] Result<> remove_saved_file(const ShowFolder& show, const Path& file);

/// Calls `read` on the file and, if that gives false, on its good copy. All problems are only warnings.
void read_saved_with(const ShowFolder& show, const Path& file, RepairPolicy repair_policy, Report& report,
                     const std::function<bool(const Path&, Report&)>& read);

/// Nothing if the file is missing, or it and its good copy are damaged.
template <class T>
[[nodiscard]] std::optional<T> read_saved(const ShowFolder& show, const Path& file, RepairPolicy repair_policy,
                                          Report& report, std::optional<T> (*read)(const Path&, Report&)) {
    std::optional<T> content;
    read_saved_with(show, file, repair_policy, report, [&](const Path& path, Report& problems) {
        content = read(path, problems);
        return content.has_value();
    });
    return content;
}

}  // namespace limn::project
