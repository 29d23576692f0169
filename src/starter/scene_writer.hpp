#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "starter/parts.hpp"
#include "starter/starter.hpp"

/// Writes scenes and playlists, laid out for people to read and edit.
namespace limn::starter {

/// A member of a JSON object.
struct Member {
    Member(std::string_view key, double number);
    Member(std::string_view key, Rgb color);
    /// `json` is written as it is, so it is never a user's text.
    Member(std::string_view key, std::string_view json);

    std::string text;
};

struct Binding {
    std::string id;
    Selection select;
    std::string effect;
    std::vector<Member> params;
    /// Its other keys, such as `detail`.
    std::vector<Member> keys;
};

[[nodiscard]] std::string write_scene(std::span<const Binding> bindings, const Options& options);
[[nodiscard]] std::string write_playlist(std::span<const std::string> looks, const Options& options);

}  // namespace limn::starter
