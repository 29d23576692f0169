#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>

#include "project/saved_file.hpp"
#include "scene/effect_library.hpp"
#include "scene/scene.hpp"

namespace limn::project {

/// A show's files, as they were at one moment.
struct ParsedScene {
    enum class State : std::uint8_t {
        unreadable,  // The scene is malformed, or its pack does not load.
        unresolved,  // It names something that is missing or wrong.
        whole,       // It can play. There may still be errors in effects whose last good version stands in.
    };

    State state = State::unreadable;
    /// Unless whole, as much as could be read, or null: good only for finding more problems.
    std::shared_ptr<const scene::Scene> scene;
    /// Only a problem of the scene's own text has a `path`.
    Report report;
    /// Those of its pack and effects.
    FileStamps files;
};

/// Reads a show, again and again. Parts whose files have not changed are shared with the last parsed scene.
class ShowReader {
public:
    /// A scene that is not, or not yet, what scene.json holds.
    struct Draft {
        std::string text;
        /// Leads its messages.
        std::string origin;
        /// Its `pack` may name this or a folder in the show. For any other, this is used.
        Path pack_in_use;
        /// In place of the pack's identity.json.
        std::optional<surface::Identity> identity;
        /// Otherwise its media must be in the show's, the pack's or a media folder, or have been named by a file.
        bool is_from_disk = false;
        /// The ids of bindings and post stages that are not read.
        std::set<std::string> left_out;
    };

    /// Repairs are made in the first parsed scene only: later, a damaged file is one that someone is editing.
    explicit ShowReader(ShowFolder show, RepairPolicy repair_policy = RepairPolicy::none)
        : show_(std::move(show)), repair_policy_(repair_policy), effects_(show_.effects) {}

    [[nodiscard]] Result<std::string> scene_text() const { return read_text(show_.scene, limits::json_bytes); }
    [[nodiscard]] ParsedScene read() { return read_file_text(scene_text()); }
    [[nodiscard]] ParsedScene read_file_text(const Result<std::string>& text, std::set<std::string> left_out = {});
    [[nodiscard]] ParsedScene read(const Draft& draft) { return read_any(draft, true); }

    /// Until it has one, each piece's sound counts as missing. See soundtrack_loader().
    void set_sound_loader(scene::LoadSound load_sound) { load_sound_ = std::move(load_sound); }
    [[nodiscard]] const scene::LoadSound& sound_loader() const { return load_sound_; }

    /// From now on a draft may name them, wherever they are.
    void trust_clips_of(const scene::Scene& scene);
    /// The pack as it is on disk. Null if it does not load.
    [[nodiscard]] std::shared_ptr<const surface::Pack> read_pack(const Path& folder);
    [[nodiscard]] const ShowFolder& show() const { return show_; }
    [[nodiscard]] scene::EffectLibrary& effects() { return effects_; }

private:
    /// Something read from files, and what went wrong with them.
    template <class T>
    struct Part {
        Path source;
        T value;
        FileStamps files;
        Report report;
    };

    ParsedScene read_any(const Draft& draft, bool is_confined);
    [[nodiscard]] bool may_name(const Path& file, const Path& pack_folder) const;
    /// The loader for a draft, which refuses a file that the draft may not name.
    [[nodiscard]] scene::LoadSound sound_loader_for(const Draft& draft, const Path& pack_folder) const;
    void refuse_foreign_clips(const scene::Scene& scene, const Draft& draft, Report& report) const;
    void add_pack(scene::Scene& scene, ParsedScene& parsed);
    void add_identity(scene::Scene& scene, ParsedScene& parsed);

    ShowFolder show_;
    RepairPolicy repair_policy_;
    scene::EffectLibrary effects_;
    Part<std::shared_ptr<const surface::Pack>> pack_;
    Part<surface::Identity> identity_;
    std::set<Path> trusted_clips_;
    scene::LoadSound load_sound_;
};

}  // namespace limn::project
