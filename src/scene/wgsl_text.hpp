#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "scene/imports.hpp"

namespace limn::scene {

/// The maps of the surface that an effect can read.
enum class SurfaceMap : std::uint8_t { detail, color, edge, line, depth, normal };
using SurfaceMapSet = std::set<SurfaceMap>;

/// Whether this byte can be part of a name or a number.
[[nodiscard]] bool is_word_character(unsigned char c);

/// With each whole word `name` changed to `with`.
[[nodiscard]] std::string renamed(std::string_view code, std::string_view name, std::string_view with);

/// A user's WGSL with what it imports, and what their words tell without compiling them. Any bytes at all are safe
/// here.
class WgslText {
public:
    /// An import, and where it stands in code().
    struct Part : Import {
        /// The line of text() that brought it in, by itself or through another.
        std::size_t asked_on = 0;
        std::size_t lines_before = 0;
    };
    /// Why the imports are not whole.
    struct Fault {
        /// In code().
        std::size_t line = 0;
        std::string cause;
    };

    /// By default only the bundled helpers can be imported.
    explicit WgslText(std::string text, const FindImport& find_import = {});

    /// As typed.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// The imports and then the text, with comments and directives blanked out. Columns stay as they are.
    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] const std::vector<Part>& imports() const { return imports_; }
    [[nodiscard]] std::size_t lines_before_text() const { return lines_before_text_; }
    [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
    /// Of the text and its imports.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    [[nodiscard]] bool names(std::string_view identifier) const { return identifiers_.contains(identifier); }
    /// The 1-based line of code() that declares this name at module level.
    [[nodiscard]] std::optional<std::size_t> declaration_line(std::string_view name) const;

    /// Whether `fn effect` uses its second argument.
    [[nodiscard]] bool uses_mask_argument() const { return uses_mask_argument_; }
    [[nodiscard]] bool uses_raw_time() const { return uses_raw_time_; }
    [[nodiscard]] bool uses_derivatives() const;
    [[nodiscard]] bool uses_clock() const {
        return names("time") || names("bar_phase") || names("beat_phase") || names("bpm") || names("cycle");
    }
    [[nodiscard]] bool uses_audio() const {
        return names("audio_low") || names("audio_mid") || names("audio_high") || names("onset_low") ||
               names("onset_mid") || names("onset_high");
    }
    [[nodiscard]] SurfaceMapSet surface_maps() const;
    [[nodiscard]] bool uses_plane() const { return borrows("plane_uv") || borrows("plane_size"); }
    [[nodiscard]] bool uses_edge_distance() const { return borrows("edge_distance"); }
    [[nodiscard]] bool uses_path_distance() const { return borrows("path_distance") || borrows("path_length"); }
    [[nodiscard]] bool has_loops() const { return names("loop") || names("for") || names("while"); }

private:
    [[nodiscard]] bool borrows(std::string_view name) const { return names(name) && !declaration_line(name); }
    void add_imports(const FindImport& find_import);
    void read_words();

    std::string text_;
    std::string code_;
    std::vector<Part> imports_;
    std::size_t lines_before_text_ = 0;
    std::optional<Fault> fault_;
    std::uint64_t hash_;
    std::set<std::string, std::less<>> identifiers_;
    std::map<std::string, std::size_t, std::less<>> declaration_lines_;
    bool uses_mask_argument_ = false;
    bool uses_raw_time_ = false;
};

}  // namespace limn::scene
