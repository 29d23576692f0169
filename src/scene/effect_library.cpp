#include "scene/effect_library.hpp"

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "scene/built_in_files.hpp"

namespace limn::scene {
namespace {

EffectsByName read_built_ins() {
    EffectsByName effects;
    for (const EmbeddedFile& file : built_in_files) {
        const Path path = file.path;
        if (path.filename() != "shader.wgsl") continue;
        const std::string name = path.parent_path();
        Report report;
        const std::string_view descriptor = text_of(built_in_files, name + "/descriptor.json");
        const auto document = json::Document::parse(descriptor, name, report);
        if (!document) continue;
        effects[name] = std::make_shared<Effect>(Effect{.kind = Effect::Kind::built_in,
                                                        .name = name,
                                                        .origin = "the built-in effect " + name,
                                                        .wgsl = std::make_shared<WgslText>(std::string(file.text)),
                                                        .descriptor = read_descriptor(document->root()),
                                                        .descriptor_text = std::string(descriptor)});
    }
    return effects;
}

const EffectsByName& built_ins() {
    static const EffectsByName effects = read_built_ins();
    return effects;
}

}  // namespace

std::shared_ptr<const Effect> built_in_effect(std::string_view name) {
    const auto found = built_ins().find(name);
    return found != built_ins().end() ? found->second : nullptr;
}

std::shared_ptr<const Effect> EffectLibrary::find(const std::string& name, Report& report, FileStamps& files) {
    if (const auto pin = pinned.find(name); pin != pinned.end()) return pin->second;
    const auto found = entries_.try_emplace(name).first;
    Entry& entry = found->second;
    if (entry.is_stale || entry.files.changed()) read(name, entry);
    report.append(entry.report);
    files.merge(entry.files);
    if (entry.last_good || entry.report.failed()) return entry.last_good;
    entries_.erase(found);
    return built_in_effect(name);
}

void EffectLibrary::accept(const std::shared_ptr<const Effect>& effect) {
    const auto found = entries_.find(effect->name);
    if (found != entries_.end() && effect->kind == Effect::Kind::file) found->second.accepted = effect;
}

void EffectLibrary::hold(const std::shared_ptr<const Effect>& effect) {
    if (effect->kind != Effect::Kind::file) return;
    Entry& entry = entries_[effect->name];
    read(effect->name, entry);
    entry = {.last_good = effect, .accepted = effect, .files = entry.files, .is_held = true, .is_stale = false};
}

void EffectLibrary::release() {
    for (auto& [name, entry] : entries_) entry.is_stale |= entry.is_held;
}

void EffectLibrary::read(const std::string& name, Entry& entry) const {
    entry = {.last_good = entry.last_good, .accepted = entry.accepted, .is_stale = false};
    const Path shader = entry.files.note(shader_path(name));
    const Path descriptor = entry.files.note(folder_ / name / "descriptor.json");
    auto text = read_text(shader, limits::shader_bytes);
    if (!text) {
        if (text.error().code != Code::not_found) {
            entry.report.error(text.error().message);
        } else if (entry.last_good) {
            if (entry.accepted) entry.last_good = entry.accepted;
            entry.report.warning(shader.string() + ": is gone; its last version plays until limn restarts");
        }
        return;
    }
    std::optional<std::string> descriptor_text;
    if (const auto read = read_text(descriptor, limits::json_bytes)) {
        descriptor_text = *read;
    } else if (read.error().code != Code::not_found) {
        entry.report.error(read.error().message);
        return;
    }
    if (auto effect =
            read_effect(name, folder_ / name, link(*std::move(text), entry.files), descriptor_text, entry.report)) {
        entry.last_good = std::move(effect);
    }
}

WgslText EffectLibrary::link(std::string text, FileStamps& files) const {
    return WgslText(std::move(text), [&](const std::string& name) -> Result<Import> {
        const Path file = files.note(folder_ / (name + ".wgsl"));
        const auto pin = pinned_imports.find(name);
        const auto own = pin != pinned_imports.end() ? pin->second : read_text(file, limits::shader_bytes);
        if (own || own.error().code != Code::not_found)
            return Import{.name = name, .origin = file, .text = LIMN_TRY(own)};
        std::vector<std::string> own_names;
        for (const Path& entry : entries_of(folder_)) {
            if (entry.extension() == ".wgsl") own_names.push_back(entry.stem());
        }
        return bundled_import(name, own_names);
    });
}

std::vector<std::string> EffectLibrary::names() const {
    std::set<std::string> names;
    for (const auto& [name, effect] : built_ins()) names.insert(name);
    for (const Path& entry : entries_of(folder_)) {
        const std::string name = entry.filename();
        if (is_effect_name(name) && path_exists(shader_path(name))) names.insert(name);
    }
    return {names.begin(), names.end()};
}

}  // namespace limn::scene
