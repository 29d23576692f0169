#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace limn::scene {

/// A file of WGSL that `#import NAME` brings in.
struct Import {
    std::string name;
    /// Leads each message about it.
    std::string origin;
    std::string text;
    bool is_bundled = false;
};

using FindImport = std::function<Result<Import>(const std::string& name)>;

/// `own_names` are the show's, for the advice if there is none of that name.
[[nodiscard]] Result<Import> bundled_import(const std::string& name, const std::vector<std::string>& own_names = {});

/// A line that begins with '#'.
struct Directive {
    /// From 1.
    std::size_t line = 0;
    /// What it imports, or why it is no import.
    Result<std::string> name;
};

/// Blanks out the directives of code that has no comments, and gives them.
[[nodiscard]] std::vector<Directive> take_directives(std::string& code);

/// 1 to 64 of A-Z, a-z, 0-9, '_' and '-', so that the name of an effect or an import is never a path.
[[nodiscard]] bool is_effect_name(std::string_view name);

}  // namespace limn::scene
