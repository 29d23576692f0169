#include "control/static_files.hpp"

#include <algorithm>
#include <cctype>

#include "base/limits.hpp"

namespace limn::control {
namespace {

using Type = std::pair<std::string_view, std::string_view>;
constexpr auto types = std::to_array<Type>({{".html", "text/html; charset=utf-8"},
                                            {".js", "text/javascript; charset=utf-8"},
                                            {".css", "text/css; charset=utf-8"},
                                            {".md", "text/plain; charset=utf-8"},
                                            {".svg", "image/svg+xml"},
                                            {".png", "image/png"},
                                            {".jpg", "image/jpeg"},
                                            {".ttf", "font/ttf"},
                                            {".woff2", "font/woff2"}});

/// Empty if it could lead out of the folder. The app's own names need no escapes.
std::string_view path_in(std::string_view target) {
    const std::string_view path = target.substr(0, target.find('?'));
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("/._-").contains(static_cast<char>(c));
    };
    if (!path.starts_with('/') || path.contains("/.") || path.contains("//") || !std::ranges::all_of(path, is_plain))
        return {};
    return path == "/" ? "index.html" : path.substr(1);
}

}  // namespace

bool is_asset(std::string_view target) {
    return path_in(target).starts_with("assets/");
}

Result<StaticFile> read_static_file(const Path& folder, std::string_view target, bool takes_gzip) {
    const Path name = path_in(target);
    const auto* type = std::ranges::find(types, name.extension().native(), &Type::first);
    if (type == types.end() || !path_exists(folder / name)) {
        return fail(Code::not_found, "{}",
                    name == "index.html" || name == "start.html"
                        ? "the operator's app has not been built; run ./dev build"
                        : "this is limn; its app is at /, and it speaks JSON-RPC over WebSocket");
    }
    const Path packed = (folder / name).concat(".gz");
    const bool is_gzipped = takes_gzip && path_exists(packed);
    return StaticFile{LIMN_TRY(read_file(is_gzipped ? packed : folder / name, limits::message_bytes)), type->second,
                      is_gzipped};
}

}  // namespace limn::control
