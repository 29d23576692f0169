#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace limn::scene {

/// Whether this byte can be part of a name or a number.
[[nodiscard]] bool is_word_character(unsigned char c);

/// A user's WGSL, and what its words tell without compiling it. Any bytes at all are safe here.
class WgslText {
public:
    explicit WgslText(std::string text);

    /// As typed.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// With comments blanked out. Lines and columns stay as they are.
    [[nodiscard]] const std::string& code() const { return code_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    [[nodiscard]] bool names(std::string_view identifier) const { return identifiers_.contains(identifier); }
    /// The 1-based line that declares this name at module level.
    [[nodiscard]] std::optional<std::size_t> declaration_line(std::string_view name) const;

    /// Whether `fn effect` uses its second argument.
    [[nodiscard]] bool uses_mask_argument() const { return uses_mask_argument_; }
    [[nodiscard]] bool uses_raw_time() const { return uses_raw_time_; }
    [[nodiscard]] bool uses_derivatives() const;
    [[nodiscard]] bool uses_image() const {
        return names("sample_image") || names("image_tex") || names("image_sampler");
    }
    [[nodiscard]] bool has_loops() const { return names("loop") || names("for") || names("while"); }

private:
    std::string text_;
    std::string code_;
    std::uint64_t hash_;
    std::set<std::string, std::less<>> identifiers_;
    std::map<std::string, std::size_t, std::less<>> declaration_lines_;
    bool uses_mask_argument_ = false;
    bool uses_raw_time_ = false;
};

}  // namespace limn::scene
