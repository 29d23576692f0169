#pragma once

#include "engine/loaded_look.hpp"
#include "show/environment.hpp"

namespace limn::engine {

/// Something read from the author's files, and those files.
template <class T>
struct FromFiles {
    T value;
    FileStamps files;
};

/// What was promoted, and when in Unix milliseconds.
struct Promote {
    std::shared_ptr<const scene::Scene> scene;
    std::int64_t asked_ms = 0;
};

/// Reads saved looks, with no GPU. Each timed piece has its Look::length_s, which for one with no `length` is right
/// only after `reader.set_sound_loader(project::soundtrack_loader(media::open_sound))`. `pack_in_use` stands in for a
/// `pack` that is none of the show's. With a `promote`, a look fails if its files hold work that is not in that.
[[nodiscard]] FromFiles<show::FrozenLooks> freeze_looks(project::ShowReader& reader, std::span<const std::string> names,
                                                        const Path& pack_in_use,
                                                        const std::optional<Promote>& promote = {});
[[nodiscard]] FromFiles<Result<show::ArmedPlaylist>> freeze_playlist(project::ShowReader& reader, const Path& file,
                                                                     const Path& pack_in_use);

/// The show queue's own reader and validator, so that no edit holds up a cue. For that queue's thread.
class LookLoader {
public:
    /// Its plans share their pipelines, masks and videos with those of `other`.
    LookLoader(const state::ObjectStore& objects, gpu::Device& device, const ValidationOptions& options,
               const PlanLoader& other)
        : objects_(objects), reader_(objects.show()), plans_(device, options, other) {}

    [[nodiscard]] project::ShowReader& reader() { return reader_; }
    [[nodiscard]] PlanLoader& plans() { return plans_; }
    [[nodiscard]] Result<show::LookPtr> load(const show::LookPtr& look) {
        return load_look(look, objects_, plans_, reader_.sound_loader());
    }

    /// Loads again each look that plays a file which has been overwritten in place, as happens past the media budget.
    /// It waits until the file is the same at two calls running, since an export takes time.
    [[nodiscard]] std::vector<show::LookPtr> reopen_overwritten(const std::vector<show::LookPtr>& looks);

private:
    const state::ObjectStore& objects_;
    project::ShowReader reader_;
    PlanLoader plans_;
    /// The overwritten files at the last call, and when they were last opened again.
    FileStamps last_seen_;
    FileStamps last_tried_;
};

}  // namespace limn::engine
