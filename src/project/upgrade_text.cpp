#include "project/upgrade_text.hpp"

#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "formats/json_outline.hpp"
#include "scene/value_json.hpp"

namespace limn::project {
namespace {

using json::Outline;

class TextUpgrade {
public:
    explicit TextUpgrade(std::string_view text) : text_(text) {}

    void replace(const Outline& value, std::string text) { edits_[value.begin] = {value.end, std::move(text)}; }

    /// Adds a member after `neighbour`, or first in `object` if that is null. It is laid out as the first member is.
    void add_member(const Outline& object, const Outline* neighbour, std::string_view member) {
        const std::size_t inside = object.begin + 1;
        const std::string_view indent = text_.substr(inside, text_.find_first_not_of(" \t\r\n", inside) - inside);
        if (neighbour != nullptr) {
            edits_[neighbour->end] = {neighbour->end, fmt::format(",{}{}", indent.empty() ? " " : indent, member)};
        } else {
            edits_[inside] = {inside, fmt::format("{}{}{}", indent, member, object.children.empty() ? "" : ",")};
        }
    }

    /// A hex colour of version 1 becomes a list, since the nearest sRGB hex would be another colour.
    void keep_color(const Outline* value) {
        const nlohmann::json typed = parsed(value);
        const std::optional<Color> color = typed.is_string() ? parse_hex_color(typed.get<std::string>()) : std::nullopt;
        const auto is_same_in_srgb = [](float channel) { return channel == 0 || channel == 1; };
        if (!color || std::ranges::all_of(std::span(*color).first(3), is_same_in_srgb)) return;
        replace(*value, fmt::format("[{}]", fmt::join(std::span(*color).first((*color)[3] == 1 ? 3 : 4), ", ")));
    }

    /// For a descriptor or an inline effect, whose version is 1 unless it says 2.
    void keep_default_colors(const Outline& descriptor) {
        const Outline* version = descriptor.find("version");
        if (parsed(version) == 2) return;
        if (version != nullptr) replace(*version, "2");
        for (const Outline& input : children(descriptor.find("inputs"))) keep_color(input.find("default"));
    }

    void keep_colors_of_scene(const Outline& scene) {
        for (const Outline& binding : children(scene.find("bindings"))) {
            // Of all the types of input, only a colour can be a string.
            for (const Outline& value : children(binding.find("params"))) {
                keep_color(&value);
                for (const char* list : {"keys", "curve"}) {
                    for (const Outline& key : children(value.find(list))) keep_color(key.find("value"));
                }
            }
            if (const Outline* effect = binding.find("effect")) keep_default_colors(*effect);
        }
    }

    [[nodiscard]] std::string result() const {
        std::string text(text_);
        for (const auto& [begin, edit] : edits_) text.replace(begin, edit.end - begin, edit.text);
        return text;
    }

private:
    struct Edit {
        std::size_t end = 0;
        std::string text;
    };

    [[nodiscard]] static std::span<const Outline> children(const Outline* parent) {
        return parent != nullptr ? parent->children : std::span<const Outline>();
    }

    [[nodiscard]] nlohmann::json parsed(const Outline* value) const {
        if (value == nullptr) return nullptr;
        return nlohmann::json::parse(text_.substr(value->begin, value->end - value->begin), nullptr, true, true);
    }

    std::string_view text_;
    /// By offset, last first, so that no edit moves one that is still to be made.
    std::map<std::size_t, Edit, std::greater<>> edits_;
};

}  // namespace

Result<std::string> upgraded_scene(const std::string& text, const std::string& origin, scene::Highlights highlights) {
    Report report;
    const auto document = json::Document::parse(text, origin, report);
    const auto version = document ? scene::read_version(document->root()["version"]) : std::nullopt;
    if (!version) return fail(Code::invalid, "{}", report.text());

    const Outline root = Outline::of(text);
    const Outline* stated_highlights = root.find("highlights");
    TextUpgrade upgrade(text);
    if (version == scene::Version::v1) {
        upgrade.replace(*root.find("version"), "2");
        upgrade.keep_colors_of_scene(root);
        if (highlights == scene::Highlights::clip && stated_highlights == nullptr)
            upgrade.add_member(root, root.find("version"), R"("highlights": "clip")");
    }
    if (highlights == scene::Highlights::roll_off && stated_highlights != nullptr)
        upgrade.replace(*stated_highlights, R"("roll_off")");
    return upgrade.result();
}

Result<std::string> upgraded_descriptor(const std::string& text, const std::string& origin) {
    Report report;
    const auto document = json::Document::parse(text, origin, report);
    if (document && !document->root().is_object()) document->root().expected("an object");
    if (report.failed()) return fail(Code::invalid, "{}", report.text());

    const Outline root = Outline::of(text);
    TextUpgrade upgrade(text);
    upgrade.keep_default_colors(root);
    if (root.find("version") == nullptr) upgrade.add_member(root, root.find("$schema"), R"("version": 2)");
    return upgrade.result();
}

}  // namespace limn::project
