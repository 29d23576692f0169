#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/image.hpp"
#include "project/show_reader.hpp"

namespace limn::test {

using Catch::Matchers::ContainsSubstring;
using Rgb = std::array<int, 3>;

inline constexpr Rgb black{0, 0, 0};
inline constexpr Rgb red{255, 0, 0};
inline constexpr Rgb green{0, 255, 0};
inline constexpr Rgb blue{0, 0, 255};
inline constexpr Rgb white{255, 255, 255};
inline constexpr double thirty_days = 30 * 86400;

/// The value, or a failed test with the error's message.
template <class T>
T must(Result<T> result) {
    if (!result) FAIL(result.error().message);
    return *std::move(result);
}

template <class T>
T must(std::optional<T> value) {
    REQUIRE(value.has_value());
    return std::move(value).value();  // NOLINT(bugprone-unchecked-optional-access)
}

template <class T>
std::string error_of(const Result<T>& result) {
    REQUIRE(!result);
    return result.error().message;
}

/// A fresh folder, removed afterwards. Its name has a space and an accent, so every test covers those.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }
    void write(const Path& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const Path& name) const;

private:
    Path path_;
};

Image painted(Size size, const std::function<int(int x, int y)>& value);
Image box_mask(Size size, Rect lit);
Rgb pixel(const Image& image, int x, int y);
/// The one pixel in the 4 by 4 block of this one that the dither rounds to the nearest level.
inline Rgb undithered_pixel(const Image& image, int x, int y) {
    return pixel(image, (x / 4 * 4) + 1, y / 4 * 4);
}

/// The text of an effect with this body.
std::string effect_with(std::string_view body);
/// The text of a scene with these bindings, which are JSON objects and commas.
std::string scene_with(std::string_view bindings);
/// An inline effect as JSON. `more` is further keys, each after a comma.
std::string inline_effect(std::string_view wgsl, std::string_view more = "");
/// A binding as JSON, on the layer with this id or, for "all", on all.
std::string binding(std::string_view layer, std::string_view effect_json, std::string_view params = "{}");

/// A show on disk. Its pack is 64x32: the layers "left" and "right" are 16 px squares at (8, 8) and (40, 8), both
/// tagged "square" and in the group "both".
class Show : public Folder {
public:
    static constexpr Size size{64, 32};

    Show();

    /// Replaces the pack. The layers' ids are "0", "1" and so on.
    void set_masks(const std::vector<Image>& masks) const;
    void set_bindings(std::string_view bindings) const { write("scene.json", scene_with(bindings)); }

    [[nodiscard]] Path scene() const { return *this / "scene.json"; }
    [[nodiscard]] project::ShowFolder folder() const { return must(project::ShowFolder::locate(scene())); }
    [[nodiscard]] project::ParsedScene reading() const { return project::ShowReader(folder()).read(); }
};

inline constexpr std::chrono::minutes usual_timeout{1};

/// `timeout` is a limit on a hang, and no measure of speed.
[[nodiscard]] bool eventually(const std::function<bool()>& condition, std::chrono::minutes timeout = usual_timeout);

}  // namespace limn::test
