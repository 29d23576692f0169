#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/report.hpp"
#include "platform/file_stamps.hpp"
#include "scene/effect.hpp"

namespace limn::scene {

/// Null if there is none of that name.
[[nodiscard]] std::shared_ptr<const Effect> built_in_effect(std::string_view name);

using EffectsByName = std::map<std::string, std::shared_ptr<const Effect>, std::less<>>;

/// The effects that a scene can name: a show's own folders, then the built-in ones.
class EffectLibrary {
public:
    explicit EffectLibrary(Path folder) : folder_(std::move(folder)) {}

    /// The effect as it is on disk now. If its files have gone or gone bad, that is reported and its last good
    /// definition is given. Null if there never was one.
    [[nodiscard]] std::shared_ptr<const Effect> find(const std::string& name, Report& report, FileStamps& files);

    /// Notes that this version has played, so it is the one to stand in if the shader goes.
    void accept(const std::shared_ptr<const Effect>& effect);
    /// Gives this version, whatever is on disk, until its files next change or until release().
    void hold(const std::shared_ptr<const Effect>& effect);
    void release();
    /// Drops the last good definition.
    void forget(const std::string& name) { entries_.erase(name); }

    /// WGSL with its imports as they are on disk now: the show's own, then the bundled ones.
    [[nodiscard]] WgslText link(std::string text, FileStamps& files) const;

    /// These are found before anything on disk.
    EffectsByName pinned;
    std::map<std::string, std::string> pinned_imports;

    /// Those on disk and the built-in ones, sorted.
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] Path shader_path(std::string_view name) const { return folder_ / name / "shader.wgsl"; }

private:
    struct Entry {
        std::shared_ptr<const Effect> last_good;
        std::shared_ptr<const Effect> accepted;
        FileStamps files;
        Report report;
        bool is_held = false;
        bool is_stale = true;
    };

    void read(const std::string& name, Entry& entry) const;

    Path folder_;
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace limn::scene
