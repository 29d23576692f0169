#pragma once

#include <map>
#include <string>

#include "formats/sound_reader.hpp"
#include "platform/work_queue.hpp"
#include "sound/decoded_sound.hpp"

namespace limn::sound {

/// Decodes files on a thread of its own, and gives the same sound to all who ask for the same content. It is for one
/// thread, which it never makes wait.
class SoundCache {
public:
    /// An hour each for live, the incoming leg and design, which is 2 GB.
    static constexpr Frames usual_budget = 3 * DecodedSound::max_frames;

    explicit SoundCache(OpenSound open, Frames budget = usual_budget) : open_(std::move(open)), budget_left_(budget) {}
    ~SoundCache();

    /// The sound fills as it is decoded. What does not decode, or does not fit, is logged and left silent.
    [[nodiscard]] std::shared_ptr<const DecodedSound> get(const std::shared_ptr<const MediaFile>& file);
    /// Frees the sounds that nobody else holds, and keeps the first second of each `upcoming` file ready, since opening
    /// one may take longer than a piece waits. Call it often.
    void collect(std::span<const std::shared_ptr<const MediaFile>> upcoming = {});

private:
    struct Entry {
        std::shared_ptr<const MediaFile> file;
        /// Only while it is being decoded.
        std::unique_ptr<SoundReader> reader;
        std::shared_ptr<DecodedSound> sound = std::make_shared<DecodedSound>();
        std::atomic<bool> is_wanted = true;
        /// Otherwise only its first second has been asked for. Not for the worker.
        bool is_played = false;
    };

    const std::shared_ptr<Entry>& entry_of(const std::shared_ptr<const MediaFile>& file);
    void decode_in_turn(const std::shared_ptr<Entry>& entry, bool goes_on);
    /// False at the end.
    [[nodiscard]] Result<bool> decode_a_second(Entry& entry);

    OpenSound open_;
    std::map<std::string, std::shared_ptr<Entry>> entries_;
    /// For the worker.
    Frames budget_left_;
    WorkQueue worker_;
};

}  // namespace limn::sound
