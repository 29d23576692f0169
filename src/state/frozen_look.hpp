#pragma once

#include "project/show_reader.hpp"
#include "show/look.hpp"
#include "state/object_store.hpp"

namespace limn::state {

/// A pack's files as one object.
struct PackArchive {
    std::string object_name;
    std::string bytes;
};

/// A look with all of its content. Its id is the hash of its manifest.
struct FrozenLook : show::Look {
    /// Each show::Look in the engine is a FrozenLook, or was loaded from one.
    [[nodiscard]] static const FrozenLook& of(const show::LookPtr& look) {
        return static_cast<const FrozenLook&>(*show::without_gpu_memory(look));
    }

    /// The names of all its objects. Its media's may not have been copied.
    [[nodiscard]] std::vector<std::string> object_names() const;
    /// Writes all its objects but the media.
    [[nodiscard]] Result<> write(const ObjectStore& objects) const;
    /// Puts its scene and its own shaders in the history, as files that the author can use again.
    [[nodiscard]] Result<> add_to_history(const project::ShowFolder& show) const;

    /// JSON with the text of its scene, shaders and groups, and the ids of its pack and media.
    std::string manifest;
    std::shared_ptr<const PackArchive> pack;
    std::vector<std::string> media_ids;
    /// Null in a look that was read from the objects, until it is thawed.
    std::shared_ptr<const scene::Scene> scene;
};

using FrozenLookPtr = std::shared_ptr<const FrozenLook>;

/// Reads no file, and is quick enough to call at each edit. For any thread.
[[nodiscard]] FrozenLookPtr freeze(std::shared_ptr<const scene::Scene> scene, const Overrides& overrides = {});

/// Reads looks from the objects, each once.
class LookReader {
public:
    explicit LookReader(const ObjectStore& objects) : objects_(objects) {}

    /// Null, after one warning, if an object that it needs is lost.
    [[nodiscard]] FrozenLookPtr read(const std::string& id);

private:
    const ObjectStore& objects_;
    std::map<std::string, FrozenLookPtr> looks_;
    std::map<std::string, std::shared_ptr<const PackArchive>> packs_;
};

/// The look's scene, whatever has since happened to the author's files. Only a media file of which no copy was kept
/// is taken as it is now. Without `load_sound`, a piece that has to be read again has no soundtrack.
[[nodiscard]] project::ParsedScene thaw(const FrozenLook& look, const ObjectStore& objects,
                                        const scene::LoadSound& load_sound = {});

/// Fills in `scene`, which has its pack and perhaps its media, from the rest of a manifest.
[[nodiscard]] project::ParsedScene scene_from_manifest(const nlohmann::json& manifest, scene::Scene scene,
                                                       const project::ShowFolder& show,
                                                       const scene::LoadSound& load_sound = {});

}  // namespace limn::state
