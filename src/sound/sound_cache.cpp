#include "sound/sound_cache.hpp"

#include <algorithm>

#include "platform/log.hpp"

namespace limn::sound {

SoundCache::~SoundCache() {
    for (const auto& [id, entry] : entries_) entry->is_wanted = false;
}

const std::shared_ptr<SoundCache::Entry>& SoundCache::entry_of(const std::shared_ptr<const MediaFile>& file) {
    std::shared_ptr<Entry>& entry = entries_[file->id()];
    if (!entry) {
        entry = std::make_shared<Entry>();
        entry->file = file;
        decode_in_turn(entry, false);
    }
    return entry;
}

std::shared_ptr<const DecodedSound> SoundCache::get(const std::shared_ptr<const MediaFile>& file) {
    const std::shared_ptr<Entry>& entry = entry_of(file);
    if (!std::exchange(entry->is_played, true)) decode_in_turn(entry, true);
    return entry->sound;
}

void SoundCache::collect(std::span<const std::shared_ptr<const MediaFile>> upcoming) {
    for (auto each = entries_.begin(); each != entries_.end();) {
        Entry& entry = *each->second;
        if (entry.is_played ? entry.sound.use_count() > 1
                            : std::ranges::contains(upcoming, each->first, &MediaFile::id)) {
            ++each;
            continue;
        }
        entry.is_wanted = false;
        // Freeing an hour of sound takes too long for this thread.
        worker_.post([this, unused = std::move(each->second)] { budget_left_ += unused->sound->frames(); });
        each = entries_.erase(each);
    }
    for (const std::shared_ptr<const MediaFile>& file : upcoming) entry_of(file);
}

// The files take turns, so that a long one does not hold up the start of another.
void SoundCache::decode_in_turn(const std::shared_ptr<Entry>& entry, bool goes_on) {
    worker_.post([this, entry, goes_on] {
        if (entry->sound->is_finished()) return;
        const Result<bool> has_more = entry->is_wanted ? decode_a_second(*entry) : false;
        if (has_more.value_or(false)) {
            if (goes_on) decode_in_turn(entry, true);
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
        if (budget_left_ <= 0) {
            return fail(Code::too_large, "{}: the sounds that are playing fill the memory that is set aside for them",
                        entry.file->path().string());
        }
        sound.append(samples);
        budget_left_ -= sound.frames() - before;
    }
    return true;
}

}  // namespace limn::sound
