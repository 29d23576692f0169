#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace limn::retro {

/// A phosphor, and the character of its tube. The figures are those of Johannes Kaindl's Kuro screensaver.
struct Preset {
    std::string_view id;
    std::string_view label;
    std::string_view kanji;
    std::string_view accent;  // sRGB.
    double glow = 0;
    double scanline = 0;
    double vignette = 0;

    [[nodiscard]] double bloom_strength() const { return std::max(0.4, glow * 4); }
    [[nodiscard]] double scan_opacity() const { return std::max(0.02, scanline * 5); }
    [[nodiscard]] double vignette_strength() const { return vignette + 0.15; }
};

inline constexpr std::array<Preset, 13> presets{{
    {"kuro", "Kuro", "黒", "#c4c0b4", 0.15, 0.01, 0},
    {"neural-bleed", "Neural Bleed", "脳", "#e8a5a5", 0.2, 0.01, 0},
    {"rust-signal", "Rust Signal", "鉄", "#e8b979", 0.35, 0.025, 0.1},
    {"toxic-haze", "Toxic Haze", "毒", "#d9c566", 0.3, 0.02, 0},
    {"biolink", "Biolink", "命", "#8bbf87", 0.25, 0.015, 0},
    {"ghost-protocol", "Ghost Protocol", "霊", "#7ab8c4", 0.3, 0.02, 0},
    {"voidwitch", "Voidwitch", "魔", "#b49bd1", 0.4, 0.03, 0.2},
    {"circuit", "Circuit", "電", "#4ac8d8", 0.44, 0.035, 0},
    {"crimson", "Crimson", "紅", "#d4203a", 0.5, 0.04, 0.25},
    {"phosphor", "Phosphor", "光", "#39ff7a", 0.7, 0.06, 0},
    {"ember", "Ember", "炎", "#ffb442", 0.5, 0.04, 0.15},
    {"spectre", "Spectre", "幻", "#a878ff", 0.45, 0.03, 0.2},
    {"pearl", "Pearl", "珠", "#e8e4d8", 0.1, 0, 0},
}};

inline constexpr auto preset_ids = [] {
    std::array<std::string_view, presets.size()> ids;
    std::ranges::transform(presets, ids.begin(), &Preset::id);
    return ids;
}();

}  // namespace limn::retro
