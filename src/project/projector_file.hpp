#pragma once

#include "formats/json.hpp"
#include "pjlink/projector.hpp"
#include "project/show_folder.hpp"

/// projectors.json holds passwords. So no message here quotes a value from it, it never goes to the history, and each
/// copy that limn writes can be read only by its owner.
namespace limn::project {

/// The JSON reader's messages end with what it found, which may be a password or hold one.
[[nodiscard]] Report without_found_values(const Report& report);

/// Reads the keys that the file and the method `projectors.set` share. It is whole only if no error was reported.
[[nodiscard]] pjlink::ProjectorList read_projector_list(const json::Node& root);
/// Any error gives nothing.
[[nodiscard]] std::optional<pjlink::ProjectorList> parse_projector_file(std::string_view text, const Path& origin,
                                                                        Report& report);
/// A missing file is an empty list. Any error gives nothing.
[[nodiscard]] std::optional<pjlink::ProjectorList> read_projector_file(const Path& file, Report& report);

/// The file's text for `list`, with the comments and the layout of `old`, which is a good file's text or empty.
[[nodiscard]] std::string projector_file_text(const pjlink::ProjectorList& list, std::string_view old);
[[nodiscard]] Result<> save_projector_file(const ShowFolder& show, const pjlink::ProjectorList& list);
/// Makes the file its own good copy, if it loads. A missing file has none.
[[nodiscard]] Result<> keep_good_projector_file(const ShowFolder& show);

}  // namespace limn::project
