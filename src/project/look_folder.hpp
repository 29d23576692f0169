#pragma once

#include "project/scene_text.hpp"
#include "project/show_reader.hpp"

namespace limn::project {

/// The folder of saved looks: scenes, each perhaps with a JPEG of the same name. Names must pass is_look_name.
class LookFolder {
public:
    struct ParsedLook {
        /// Its files are the look's own, and those of its pack and effects.
        ParsedScene parsed;
        Overrides overrides;
    };

    explicit LookFolder(ShowFolder show) : show_(std::move(show)) {}

    [[nodiscard]] Path file(const std::string& name) const { return show_.looks() / (name + ".json"); }
    [[nodiscard]] Path thumbnail(const std::string& name) const { return show_.looks() / (name + ".jpg"); }
    /// Sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Whether it has a `length` or a `sound`. It reads only the look's own file.
    [[nodiscard]] bool is_piece(const std::string& name) const;

    /// In these two, if there is no such look, the error gives the valid names.
    [[nodiscard]] Result<> check_exists(const std::string& name) const;
    [[nodiscard]] Result<LookText> read_text(const std::string& name) const;
    /// `pack_in_use` stands in for a `pack` that is none of the show's.
    [[nodiscard]] ParsedLook read(const std::string& name, ShowReader& reader, const Path& pack_in_use) const;

    /// What either file held goes to the history. With no JPEG, an old one is removed.
    [[nodiscard]] Result<> save(const std::string& name, const LookText& look, std::string_view jpeg) const;
    [[nodiscard]] Result<> remove(const std::string& name) const;

private:
    ShowFolder show_;
};

}  // namespace limn::project
