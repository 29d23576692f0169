#include "project/soundtrack_cache.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "formats/content_hash.hpp"
#include "input/analyser.hpp"
#include "input/sound_analysis.hpp"
#include "platform/log.hpp"
#include "platform/user_folders.hpp"

namespace limn::project {
namespace {

/// All that depends on a sound file's content alone.
struct SoundRecord {
    scene::Soundtrack track;
    /// What is wrong with the file, with no path, or empty.
    std::string damage;
    /// Above 0 if the file is cut short.
    double stated_s = 0;
};

using SharedRecord = std::shared_ptr<const SoundRecord>;

/// Values from 0 to 1 take two bytes each. Their square roots are kept, so that quiet ones stay exact.
nlohmann::json packed(const std::vector<float>& values) {
    std::vector<std::uint8_t> bytes;
    for (const float value : values) {
        const auto code = std::lround(std::sqrt(std::clamp(value, 0.0F, 1.0F)) * UINT16_MAX);
        bytes.insert(bytes.end(), {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(code >> 8)});
    }
    return nlohmann::json::binary(std::move(bytes));
}

std::vector<float> unpacked(const nlohmann::json& binary) {
    const std::vector<std::uint8_t>& bytes = binary.get_binary();
    std::vector<float> values(bytes.size() / 2);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const float root = static_cast<float>(bytes[2 * index] + (bytes[(2 * index) + 1] << 8)) / UINT16_MAX;
        values[index] = root * root;
    }
    return values;
}

/// CBOR, after a hash of it.
std::string encode_record(const SoundRecord& record) {
    const scene::Soundtrack& track = record.track;
    nlohmann::json content{{"length", track.length_s},     {"onsets", track.onsets},
                           {"peaks", packed(track.peaks)}, {"loudness", packed(track.loudness)},
                           {"damage", record.damage},      {"stated", record.stated_s}};
    for (const std::vector<float>& levels : track.levels) content["levels"].push_back(packed(levels));
    std::string bytes;
    nlohmann::json::to_cbor(content, bytes);
    return content_hash(bytes) + bytes;
}

/// Null if the bytes are damaged.
SharedRecord decode_record(std::string_view bytes) {
    const std::string_view body = bytes.substr(std::min(content_hash("").size(), bytes.size()));
    if (!bytes.starts_with(content_hash(body))) return nullptr;
    const nlohmann::json content = nlohmann::json::from_cbor(body);
    SoundRecord record{.track = {.length_s = content.at("length"),
                                 .onsets = content.at("onsets"),
                                 .peaks = unpacked(content.at("peaks")),
                                 .loudness = unpacked(content.at("loudness"))},
                       .damage = content.at("damage"),
                       .stated_s = content.at("stated")};
    for (std::size_t band = 0; band < band_count; ++band)
        record.track.levels[band] = unpacked(content.at("levels").at(band));
    return std::make_shared<const SoundRecord>(std::move(record));
}

/// Gives the record of that id which some scene holds. If there is none, it notes and gives `made`, which may be null.
SharedRecord share_record(const std::string& id, SharedRecord made) {
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<const SoundRecord>> living;
    const std::scoped_lock lock(mutex);
    std::erase_if(living, [](const auto& entry) { return entry.second.expired(); });
    if (SharedRecord known = living[id].lock()) return known;
    living[id] = made;
    return made;
}

/// The same content may be opened by another path next time.
std::string cause_of(const Error& error, const MediaFile& file) {
    return replaced(error.message, file.path().string() + ": ", "");
}

class SoundtrackLoader {
public:
    SoundtrackLoader(OpenSound open_sound, CacheAccess access) : open_sound_(std::move(open_sound)), access_(access) {}

    Result<scene::LoadedSound> operator()(const Path& path, const Result<std::shared_ptr<MediaFile>>& file) const {
        if (!file) return scene::LoadedSound{.problem = file.error().message, .last_seen_s = last_seen(path)};
        const Result<SharedRecord> found = find_or_analyse(*file);
        if (!found) {
            const Error error = Error{found.error().code, cause_of(found.error(), **file)}.within(path.string());
            if (error.code == Code::too_large) return std::unexpected(error);
            return scene::LoadedSound{.problem = error.message, .last_seen_s = last_seen(path)};
        }
        const SoundRecord& record = **found;
        scene::LoadedSound sound{.soundtrack = {*found, &record.track}};
        if (record.damage.empty()) {
            note_length(path, record.track.length_s);
            return sound;
        }
        sound.problem = fmt::format("{}: {}", path.string(), record.damage);
        if (record.stated_s > 0) sound.stated_s = record.stated_s;
        sound.last_seen_s = last_seen(path);
        return sound;
    }

private:
    [[nodiscard]] Result<SharedRecord> find_or_analyse(const std::shared_ptr<MediaFile>& file) const {
        // Raise this when the analysis or its encoding changes.
        constexpr int version = 2;
        constexpr std::size_t max_records = 64;
        if (SharedRecord held = share_record(file->id(), nullptr)) return held;
        const Path entry = folder_ / "analyses" / fmt::format("{}.{}", file->id(), version);
        if (SharedRecord kept = decode_record(read_file(entry, 64 * limits::megabyte).value_or("")))
            return share_record(file->id(), kept);

        // It is decoded again from its bytes, so that a first run shows just what later ones will.
        const std::string bytes = encode_record(LIMN_TRY(analyse(file)));
        if (file->was_overwritten()) return decode_record(bytes);
        write(entry, bytes, max_records);
        return share_record(file->id(), decode_record(bytes));
    }

    [[nodiscard]] Result<SoundRecord> analyse(const std::shared_ptr<MediaFile>& file) const {
        // Encoders pad a sound, and headers count that padding.
        constexpr double max_padding_s = 0.25;
        const auto sound = LIMN_TRY(open_sound_(file, input::Analyser::sample_rate));
        SoundRecord record{.track = LIMN_TRY(input::analyse_sound(*sound))};
        const double heard_s = record.track.length_s;
        if (heard_s == 0) return fail(Code::invalid, "has no sound in it");
        if (const auto damage = sound->damage()) record.damage = cause_of(*damage, *file);
        if (const double stated_s = sound->stated_seconds().value_or(0); stated_s > heard_s + max_padding_s) {
            record.stated_s = stated_s;
            record.damage = fmt::format("is cut short or damaged, and only {:.1f} s of it can be played", heard_s);
        }
        return record;
    }

    [[nodiscard]] Path length_entry(const Path& path) const {
        return folder_ / "lengths" / content_hash(path.native());
    }

    [[nodiscard]] std::optional<double> last_seen(const Path& path) const {
        const auto length = nlohmann::json::parse(read_file(length_entry(path), 64).value_or(""), nullptr, false);
        return length.is_number() ? std::optional(length.get<double>()) : std::nullopt;
    }

    void note_length(const Path& path, double length_s) const {
        constexpr std::size_t max_lengths = 1024;
        if (last_seen(path) != length_s) write(length_entry(path), nlohmann::json(length_s).dump(), max_lengths);
    }

    void write(const Path& entry, std::string_view bytes, std::size_t max_entries) const {
        if (access_ == CacheAccess::read_only) return;
        if (const auto written = write_file(entry, bytes); !written) log::debug(written.error().message);
        keep_newest(entry.parent_path(), max_entries);
    }

    OpenSound open_sound_;
    CacheAccess access_;
    Path folder_ = user_cache_folder() / "sounds";
};

}  // namespace

scene::LoadSound soundtrack_loader(OpenSound open_sound, CacheAccess access) {
    if (!open_sound) return {};
    return SoundtrackLoader(std::move(open_sound), access);
}

}  // namespace limn::project
