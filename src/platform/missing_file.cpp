#include "platform/missing_file.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "base/text.hpp"

namespace limn {
namespace {

/// In Unicode's composed form, NFC. A name that is not UTF-8 stays as it is.
std::string composed(const std::string& name, int more_options = 0) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), static_cast<utf8proc_ssize_t>(name.size()),
                     &mapped, static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | more_options));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return length < 0 ? name : std::string(mapped, mapped + length);
}

}  // namespace

std::string hint_for_missing(const Path& path) {
    if (path.native().contains('\\')) return "; write / between folders, not \\";
    // The name that is wrong may be a folder's.
    Path missing = path;
    while (missing.has_relative_path() && missing.has_parent_path() && !path_exists(missing.parent_path()))
        missing = missing.parent_path();
    const std::string name = missing.filename();
    const std::string folded = composed(name, UTF8PROC_CASEFOLD);
    for (const Path& entry : entries_of(missing.has_parent_path() ? missing.parent_path() : ".")) {
        const std::string other = entry.filename();
        if (other == name + ".txt") return fmt::format("; there is {}, so rename that", quote(other));
        if (other == name || composed(other, UTF8PROC_CASEFOLD) != folded) continue;
        if (composed(other) != composed(name))
            return fmt::format("; there is {}, which differs in letter case, and capitals count", quote(other));
        return fmt::format("; there is {}, which differs only in Unicode form (NFC or NFD), so type its name again",
                           quote(other));
    }
    return "";
}

}  // namespace limn
