#pragma once

#include <string>
#include <vector>

#include "surface/identity.hpp"
#include "surface/pack.hpp"

/// Designs a first show for a surface, from its photo and its regions.
namespace limn::starter {

struct Look {
    std::string name;
    /// One sentence for the user.
    std::string description;
    /// Its main colours, as "#rrggbb".
    std::vector<std::string> swatch;
    /// The text of its file.
    std::string scene;
};

struct Suggestion {
    /// A calm look, one for music and an illusion. They use only bundled effects.
    std::vector<Look> looks;
    /// The text of a playlist that goes round them.
    std::string playlist;
};

struct Options {
    /// Each scene's `pack`.
    std::string pack_path = "pack";
    /// The schemas' folder, ending in a slash. If it is empty, the files have no `$schema`.
    std::string schemas_url;
    /// The groups and labels that the user has added to the pack's.
    surface::Identity identity;
};

/// The same pack always gives the same looks. It decodes the photo and finds its edges, which is slow.
[[nodiscard]] Suggestion suggest(const surface::Pack& pack, const Options& options = {});

}  // namespace limn::starter
