#include "control/mcp/context.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "control/mcp/equipment.hpp"

namespace limn::control::mcp {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

enum class Facet : std::uint8_t { layers, bindings, effects, drivers };
constexpr Names<4> facet_names{"layers", "bindings", "effects", "drivers"};
/// With the status and the changes, these keep the whole digest under 20 KB.
constexpr std::array<std::size_t, 4> digest_bytes{9500, 3300, 3600, 600};
constexpr std::size_t scoped_bytes = 60000;

std::string word(const Json& value, std::size_t max_bytes = 80) {
    return printable(value.is_string() ? value.get<std::string>() : value.dump(), max_bytes);
}

std::string some_of(const Words& words, std::size_t max) {
    const auto first = std::span(words).first(std::min(max, words.size()));
    return fmt::format("{}{}", fmt::join(first, ", "),
                       words.size() > max ? fmt::format(" and {} more", words.size() - max) : "");
}

/// The protocol's 32-bit numbers as they were typed: 0.1 for 0.10000000149011612.
Json tidied(Json value) {
    if (value.is_number_float()) return Json::parse(fmt::format("{:.6g}", value.get<double>()));
    if (value.is_structured()) {
        for (Json& part : value) part = tidied(std::move(part));
    }
    return value;
}

struct Line {
    /// All that is shown where there is no room for the text.
    std::string name;
    std::string text;
};

/// One facet's lines, and all the names by which `ids` could have asked for them.
struct Section {
    std::string heading;
    std::vector<Line> lines;
    Words names;
};

class Reader {
public:
    Reader(EngineLink& engine, bool is_full, std::set<std::string> ids)
        : engine_(engine), is_full_(is_full), ids_(std::move(ids)) {}

    Result<Section> read(Facet facet) {
        if (facet == Facet::effects) return effects();
        if (facet == Facet::drivers) return drivers();
        if (pack_.is_null()) pack_ = LIMN_TRY(engine_.call("pack.info"));
        return facet == Facet::layers ? layers() : bindings();
    }

private:
    bool wants(Section& section, const Json& name) const {
        if (name.is_string()) section.names.push_back(name);
        return ids_.empty() || (name.is_string() && ids_.contains(name));
    }

    [[nodiscard]] Section layers() const {
        std::map<std::string, Words> groups_by_layer;
        Words groups;
        for (const Json& group : pack_.at("groups")) {
            groups.push_back(fmt::format("{} ({})", word(group.at("id")), group.at("members").size()));
            for (const Json& member : group.at("members")) groups_by_layer[member].push_back(word(group.at("id")));
        }
        Section section;
        std::map<std::string, int> tag_counts;
        for (const Json& layer : pack_.at("layers")) {
            for (const Json& tag : layer.at("tags")) ++tag_counts[word(tag)];
            const bool is_wanted_by_label = wants(section, layer.at("label"));
            if (wants(section, layer.at("id")) || is_wanted_by_label)
                section.lines.push_back({word(layer.at("id")), layer_line(layer, groups_by_layer[layer.at("id")])});
        }
        Words tags;
        for (const auto& [tag, count] : tag_counts) tags.push_back(fmt::format("{} ({})", tag, count));
        const std::size_t max = is_full_ ? 1024 : 24;
        section.heading = fmt::format(
            "{} regions on {}x{} px, with {} photo and {} depth. Each is: id \"label\" [groups] z @centre in "
            "uv.\nTags: {}\nGroups: {}",
            pack_.at("layers").size(), word(pack_.at("width")), word(pack_.at("height")),
            pack_.at("has_photo") == true ? "a" : "no", pack_.at("has_depth") == true ? "some" : "no",
            some_of(tags, max), some_of(groups, max));
        return section;
    }

    [[nodiscard]] std::string layer_line(const Json& layer, const Words& groups) const {
        std::string line = word(layer.at("id"), 200);
        if (layer.at("label").is_string()) line += " \"" + word(layer.at("label")) + '"';
        if (!groups.empty()) line += " [" + some_of(groups, is_full_ ? 64 : 3) + ']';
        const Json& uv = layer.at("centroid_uv");
        line += fmt::format(" z{} @{:.2f},{:.2f}", word(layer.at("z")), uv.at(0).get<double>(), uv.at(1).get<double>());
        if (layer.at("relief") != 0) line += " relief " + word(layer.at("relief"));
        if (!is_full_) return line;
        return fmt::format("{} tags {} box {:.3f} mask {}", line, layer.at("tags").dump(),
                           fmt::join(layer.at("bbox_uv").get<std::vector<double>>(), ","), word(layer.at("mask_path")));
    }

    [[nodiscard]] Words members_of(const Json& select) const {
        const auto holds = [](const Json& list, const Json& item) {
            return std::ranges::find(list, item) != list.end();
        };
        Json in_group = Json::array();
        for (const Json& group : pack_.at("groups")) {
            if (group.at("id") == select.value("group", Json())) in_group = group.at("members");
        }
        Words members;
        for (const Json& layer : pack_.at("layers")) {
            const bool is_named = select.value("all", Json()) == true || select.value("id", Json()) == layer.at("id");
            if (is_named || holds(layer.at("tags"), select.value("tag", Json())) || holds(in_group, layer.at("id")))
                members.push_back(word(layer.at("id")));
        }
        return members;
    }

    Result<Section> bindings() {
        Json scene = Json::parse(LIMN_TRY(engine_.call("scene.getState")).at("json").get<std::string>());
        const Json overrides = LIMN_TRY(engine_.call("param.list")).at("overrides");
        const Json list = std::exchange(scene["bindings"], nullptr);
        scene.erase("bindings");
        if (!is_full_) scene.erase("$schema");
        Section section{.heading = fmt::format("{} on design. The rest of the scene: {}", list.size(),
                                               word(scene, is_full_ ? scoped_bytes : 400))};
        for (const Json& binding : list) {
            if (!wants(section, binding.at("id"))) continue;
            const Json& effect = binding.at("effect");
            std::string line = fmt::format(
                "{}: {} on {} = {}; {}", word(binding.at("id")), effect.is_string() ? word(effect) : "inline WGSL",
                word(binding.at("select"), 160), some_of(members_of(binding.at("select")), 6),
                is_full_ ? binding.dump() : word(binding.value("params", Json::object()), 300));
            if (const auto held = overrides.find(binding.at("id").get<std::string>()); held != overrides.end())
                line += "; the operator overrides " + word(tidied(*held), 200);
            section.lines.push_back({word(binding.at("id")), line});
        }
        return section;
    }

    Result<Section> effects() {
        Section section{.heading = "Each is: name (inputs). Depth full gives ranges, and with ids the WGSL."};
        auto list = LIMN_TRY(engine_.call("effect.describe")).at("effects").get<std::vector<Json>>();
        // The show's own are the last to be left out.
        std::ranges::stable_partition(list, [](const Json& effect) { return effect.at("kind") == "user"; });
        for (const Json& effect : list) {
            if (!wants(section, effect.at("name"))) continue;
            Words inputs;
            for (const Json& input : effect.at("inputs")) inputs.push_back(word(input.at("name")));
            std::string line =
                fmt::format("{} {} ({})", word(effect.at("name")), word(effect.at("kind")), fmt::join(inputs, " "));
            if (is_full_) line += LIMN_TRY(details_of(effect));
            section.lines.push_back({word(effect.at("name")), line});
        }
        return section;
    }

    Result<std::string> details_of(const Json& effect) {
        std::string text = fmt::format(" bounds {}. {}", word(effect.at("bounds")),
                                       effect.at("description").is_string() ? word(effect.at("description"), 400) : "");
        if (effect.at("suggested_detail") != 0)
            text += " Bind it with detail " + word(effect.at("suggested_detail")) + '.';
        for (Json input : effect.at("inputs")) {
            std::erase_if(input.get_ref<Json::object_t&>(), [](const auto& member) { return member.second.is_null(); });
            text += "\n  " + tidied(input).dump();
        }
        if (ids_.empty() && effect.at("kind") != "user") return text;
        const Json whole = LIMN_TRY(engine_.call("effect.describe", {{"name", effect.at("name")}}));
        return fmt::format("{}\n```wgsl\n{}\n```", text, trimmed(whole.value("wgsl", whole.value("bundled_wgsl", ""))));
    }

    Result<Section> drivers() {
        const Json deck = LIMN_TRY(engine_.sample("deck"));
        const Json rows = LIMN_TRY(engine_.sample("drivers")).at("drivers");
        Section section{.heading = fmt::format("Values now, on the leg that the operator previews ({}).",
                                               word(deck.at("preview_source")))};
        if (is_full_) section.heading += "\nAudio: " + tidied(LIMN_TRY(engine_.sample("audio"))).dump();
        for (const Json& row : rows) {
            const std::string source = row.at("source");
            if (!wants(section, row.at("binding_id")) || (!is_full_ && source.starts_with("const"))) continue;
            const std::string name = word(row.at("binding_id")) + '.' + word(row.at("param_name"));
            section.lines.push_back(
                {name, fmt::format("{} = {:.3g}, {}{}", name, row.at("value").get<double>(), printable(source),
                                   row.at("overridden") == true ? ", overridden" : "")});
        }
        return section;
    }

    EngineLink& engine_;
    bool is_full_;
    std::set<std::string> ids_;
    Json pack_;
};

/// As many whole lines as leave room to name the rest.
std::string printed(Facet facet, const Section& section, std::size_t max_bytes, bool keeps_first) {
    const std::string_view name = facet_names[std::to_underlying(facet)];
    std::string text = fmt::format("\n## {}\n{}\n", name, section.heading);
    const auto bytes_to_name = [](const Line& line) { return line.name.size() + std::string_view(", ").size(); };
    std::size_t reserved = 0;
    for (const Line& line : section.lines) reserved += bytes_to_name(line);
    auto line = section.lines.begin();
    for (; line != section.lines.end(); ++line) {
        reserved -= bytes_to_name(*line);
        // Names alone say little, so they never take all the room.
        const bool fits = text.size() + line->text.size() + std::min(reserved, max_bytes * 2 / 3) < max_bytes;
        if (!fits && !(keeps_first && line == section.lines.begin())) break;
        text += line->text + '\n';
    }
    if (line == section.lines.end()) return text;

    Words rest;
    std::size_t named = 0;
    for (std::size_t bytes = text.size(); line != section.lines.end(); ++line) {
        rest.push_back(line->name);
        bytes += bytes_to_name(*line);
        if (bytes <= max_bytes) named = rest.size();
    }
    return fmt::format("{}Also {}. Ask with scope [\"{}\"], and perhaps ids.\n", text,
                       some_of(rest, std::max<std::size_t>(named, 1)), name);
}

std::string recent(const Json& changes) {
    constexpr std::ptrdiff_t max = 10;
    const Json& entries = changes.at("entries");
    std::string text = changes.at("note").is_string() ? "Note: " + word(changes.at("note"), 200) + '\n' : "";
    text += entries.empty() ? "No changes.\n" : "Recent changes:\n";
    for (auto entry = entries.end() - std::min(std::ssize(entries), max); entry != entries.end(); ++entry)
        text += fmt::format("r{} {} {}: {}\n", word(entry->at("rev")), word(entry->at("actor")),
                            word(entry->at("facet")), word(entry->at("summary")));
    return text;
}

void keep_changed(std::set<Facet>& facets, const Json& changes) {
    std::set<std::string> changed;
    for (const Json& entry : changes.at("entries")) changed.insert(entry.at("facet").get<std::string>());
    if (changed.contains("layers")) changed.insert("bindings");
    std::erase_if(facets,
                  [&](Facet facet) { return !changed.contains(std::string(facet_names[std::to_underlying(facet)])); });
}

}  // namespace

Result<std::string> scene_context(EngineLink& engine, const json::Node& arguments, const Report& report) {
    std::set<Facet> facets;
    for (const json::Node& name : arguments["scope"].items())
        facets.insert(name.choice<Facet>("facet", facet_names).value_or(Facet::layers));
    const bool is_scoped = !facets.empty();
    if (!is_scoped) facets = {Facet::layers, Facet::bindings, Facet::effects, Facet::drivers};
    const bool is_full =
        arguments["depth"].is_set() && arguments["depth"].choice<int>("depth", Names<2>{"digest", "full"}) == 1;
    if (is_full && !is_scoped)
        arguments["depth"].error(fmt::format("full needs a scope: any of {}", fmt::join(facet_names, ", ")));
    std::set<std::string> ids;
    for (const json::Node& id : arguments["ids"].items()) ids.insert(id.string());
    const Json since_rev = arguments["since_rev"].is_set() ? Json(arguments["since_rev"].integer()) : Json();
    if (report.failed()) return fail(Code::invalid, "{}", report.text());

    const std::string status = LIMN_TRY(engine.status());
    const Json changes =
        LIMN_TRY(engine.call("changes.list", {{"since_rev", since_rev}, {"epoch", engine.epoch_of_last_read()}}));
    const bool is_partial = !since_rev.is_null() && changes.at("note").is_null();
    if (is_partial) keep_changed(facets, changes);

    std::string text = status + '\n' + recent(changes);
    if (!is_scoped && !is_partial) text += LIMN_TRY(equipment_summary(engine));
    std::set<std::string> names;
    Reader reader(engine, is_full, ids);
    for (const Facet facet : facets) {
        const Section section = LIMN_TRY(reader.read(facet));
        names.insert_range(section.names);
        text += printed(facet, section, is_scoped ? scoped_bytes : digest_bytes[std::to_underlying(facet)], is_scoped);
    }
    for (const std::string& id : ids) {
        if (!is_partial && !names.contains(id))
            return fail(Code::not_found, "ids: nothing in scope is named {}; {}", quote(id),
                        advice(id, std::vector<std::string_view>(names.begin(), names.end())));
    }
    return text;
}

}  // namespace limn::control::mcp
