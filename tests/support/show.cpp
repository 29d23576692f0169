#include "tests/support/show.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <cstdlib>
#include <thread>

#include "base/clock.hpp"

namespace limn::test {

Folder::Folder() {
    std::string name = std::filesystem::canonical(std::filesystem::temp_directory_path()) / "limn façade XXXXXX";
    REQUIRE(::mkdtemp(name.data()) != nullptr);
    path_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Folder::write(const Path& name, std::string_view bytes) const {
    must(write_file(path_ / name, bytes));
}

std::string Folder::read(const Path& name) const {
    return read_file(path_ / name, limits::image_file_bytes).value_or("");
}

Image painted(Size size, const std::function<int(int, int)>& value) {
    Image image = Image::blank(size, 1);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) *image.at(x, y) = value(x, y);
    }
    return image;
}

Image box_mask(Size size, Rect lit) {
    return painted(size,
                   [&](int x, int y) { return x >= lit.x0 && x < lit.x1 && y >= lit.y0 && y < lit.y1 ? 255 : 0; });
}

Rgb pixel(const Image& image, int x, int y) {
    const std::uint8_t* channels = image.at(x, y);
    return {channels[0], channels[1], channels[2]};
}

std::string effect_with(std::string_view body) {
    return fmt::format("fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {{\n{}\n}}\n", body);
}

std::string scene_with(std::string_view bindings) {
    return fmt::format(R"({{"version": 1, "pack": "pack", "bindings": [{}]}})", bindings);
}

std::string inline_effect(std::string_view wgsl, std::string_view more) {
    return fmt::format(R"({{"inline": true, "wgsl": {}{}}})", nlohmann::json(wgsl).dump(), more);
}

std::string binding(std::string_view layer, std::string_view effect_json, std::string_view params) {
    const std::string select = layer == "all" ? R"({"all": true})" : fmt::format(R"({{"id": "{}"}})", layer);
    return fmt::format(R"({{"id": "{}", "select": {}, "effect": {}, "params": {}}})", layer, select, effect_json,
                       params);
}

Show::Show() {
    must(write_png(*this / "pack/left.png", box_mask(size, {8, 8, 24, 24})));
    must(write_png(*this / "pack/right.png", box_mask(size, {40, 8, 56, 24})));
    write("pack/pack.json", R"({"version": 1, "projector_resolution": [64, 32],
        "layers": [{"id": "left", "mask": "left.png", "tags": ["square"], "z": 5},
                   {"id": "right", "mask": "right.png", "tags": ["square"], "z": 1}],
        "groups": [{"id": "both", "members": ["right", "left", "right"]}]})");
    set_bindings("");
}

void Show::set_masks(const std::vector<Image>& masks) const {
    nlohmann::json layers;
    for (std::size_t i = 0; i < masks.size(); ++i) {
        // Layers that are alike share a file, which keeps packs of a thousand quick to make.
        const bool is_repeat = i > 0 && masks[i] == masks[i - 1];
        const std::string file = is_repeat ? layers.back()["mask"].get<std::string>() : fmt::format("{}.png", i);
        if (!is_repeat) must(write_png(*this / "pack" / file, masks[i]));
        layers.push_back({{"id", std::to_string(i)}, {"mask", file}, {"z", i * 7 % 5}});
    }
    const nlohmann::json manifest{
        {"version", 1}, {"projector_resolution", {masks[0].size.width, masks[0].size.height}}, {"layers", layers}};
    write("pack/pack.json", manifest.dump());
}

bool eventually(const std::function<bool()>& condition, std::chrono::minutes timeout) {
    const Instant deadline = steady_now() + timeout;
    while (!condition()) {
        if (steady_now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

}  // namespace limn::test
