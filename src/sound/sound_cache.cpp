#include "sound/sound_cache.hpp"

#include "platform/log.hpp"

namespace limn::sound {

SoundCache::~SoundCache() {
    for (const auto& [id, entry] : entries_) entry->is_wanted = false;
}

std::shared_ptr<const DecodedSound> SoundCache::get(const std::shared_ptr<const MediaFile>& file) {
    std::shared_ptr<Entry>& entry = entries_[file->id()];
    if (!entry) {
        entry = std::make_shared<Entry>();
        entry->file = file;
        decode_in_turn(entry);
    }
    return entry->sound;
}

void SoundCache::collect() {
    for (auto each = entries_.begin(); each != entries_.end();) {
        if (each->second->sound.use_count() > 1) {
            ++each;
            continue;
        }
        each->second->is_wanted = false;
        // Freeing an hour of sound takes too long for this thread.
        worker_.post([this, entry = std::move(each->second)] { room_ += entry->sound->frames(); });
        each = entries_.erase(each);
    }
}

// The files take turns, so that a long one does not hold up the start of another.
void SoundCache::decode_in_turn(const std::shared_ptr<Entry>& entry) {
    worker_.post([this, entry] {
        const Result<bool> has_more = entry->is_wanted ? decode_a_second(*entry) : false;
        if (has_more.value_or(false)) {
            decode_in_turn(entry);
            return;
        }
        if (!has_more) {
            log::warning(fmt::format("{}; it is silent from {:.1f} s", has_more.error().message,
                                     seconds_in(entry->sound->frames())));
        }
        entry->reader.reset();
        entry->file.reset();
        entry->sound->finish();
    });
}

Result<bool> SoundCache::decode_a_second(Entry& entry) {
    if (!entry.reader) entry.reader = LIMN_TRY(open_(entry.file, sample_rate));
    DecodedSound& sound = *entry.sound;
    for (const Frames end = sound.frames() + sample_rate; sound.frames() < end;) {
        const std::span<const float> samples = LIMN_TRY(entry.reader->read());
        if (samples.empty()) return false;
        const Frames before = sound.frames();
        if (before == DecodedSound::max_frames)
            return fail(Code::too_large, "{}: its sound is over the limit of 60 minutes", entry.file->path().string());
        if (room_ <= 0) {
            return fail(Code::too_large, "{}: the sounds that are playing fill the memory that is set aside for them",
                        entry.file->path().string());
        }
        sound.append(samples);
        room_ -= sound.frames() - before;
    }
    return true;
}

}  // namespace limn::sound
