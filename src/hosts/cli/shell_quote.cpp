#include <algorithm>
#include <cctype>

#include "hosts/cli/commands.hpp"

namespace limn::hosts {

std::string shell_quote(const Path& path) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("/._-").contains(static_cast<char>(c));
    };
    if (std::ranges::all_of(path.native(), is_plain)) return path;
    return "'" + replaced(path.native(), "'", R"('\'')") + "'";
}

}  // namespace limn::hosts
