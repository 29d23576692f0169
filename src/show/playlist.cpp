#include "show/playlist.hpp"

#include <numeric>
#include <set>

#include "base/hash.hpp"

namespace limn::show {
namespace {

std::vector<std::size_t> shuffled(std::size_t count, std::uint64_t seed) {
    std::vector<std::size_t> order(count);
    std::ranges::iota(order, 0);
    for (std::size_t left = count; left > 1; --left)
        std::swap(order[left - 1], order[(seed = splitmix64(seed)) % left]);
    return order;
}

Result<LookPtr> look_for(const LookRequest& request, const FrozenLooks& looks) {
    const auto found = looks.find(request.look);
    if (found == looks.end()) {
        return fail(Code::not_found, "the look {} was not loaded when the playlist was started; start it again",
                    quote(request.look));
    }
    LookPtr look = LIMN_TRY(found->second);
    if (!request.length && !look->is_piece()) return std::unexpected(request.missing_length());
    return look;
}

}  // namespace

Take LookRequest::take_of(LookPtr loaded, Sequence sequence, double default_fade_s) const {
    Knobs knobs{.overrides = loaded->overrides};
    return {.sequence = sequence,
            .look = std::move(loaded),
            .knobs = std::move(knobs),
            .fade = from_seconds(fade_s.value_or(default_fade_s)),
            .quantize = quantize,
            .rewinds = rewinds};
}

std::optional<Length> LookRequest::length_with(const Look& frozen) const {
    return frozen.is_piece() ? Length{.amount = seconds_with(frozen)} : length;
}

double LookRequest::seconds_with(const Look& frozen) const {
    if (!length) return frozen.length_s.value_or(0);
    if (length->unit == Length::Unit::seconds) return length->amount;
    const double first_bar_s = frozen.is_piece() ? std::max(frozen.first_beat_s, 0.0) : 0;
    return first_bar_s + (length->amount * beats_per_bar * 60 / frozen.bpm);
}

double LookRequest::uncut_s(const Look& frozen) const {
    return std::min(seconds_with(frozen), frozen.length_s.value_or(0));
}

Error LookRequest::missing_length() const {
    return {
        Code::invalid,
        fmt::format(R"(needs "bars", "minutes" or "seconds", since the look {} is not a timed piece)", quote(look))};
}

std::size_t Playlist::index_at(std::uint64_t step, std::uint64_t seed) const {
    const std::size_t count = entries.size();
    if (!is_shuffled || count < 3) return step % count;
    const std::uint64_t round = step / count;
    std::vector<std::size_t> order = shuffled(count, splitmix64(seed) + round);
    if (round > 0 && order.front() == shuffled(count, splitmix64(seed) + round - 1).back())
        std::swap(order[0], order[1]);
    return order[step % count];
}

std::vector<std::string> Playlist::looks() const {
    std::set<std::string> names;
    for (const Entry& entry : entries) {
        if (entry) names.insert(entry->look);
    }
    for (const Result<ScheduleLine>& line : schedule) {
        if (line) names.insert(line->request.look);
    }
    return {names.begin(), names.end()};
}

std::vector<Error> Playlist::errors() const {
    std::vector<Error> errors;
    for (const Entry& entry : entries) {
        if (!entry) errors.push_back(entry.error());
    }
    for (const Result<ScheduleLine>& line : schedule) {
        if (!line) errors.push_back(line.error());
    }
    return errors;
}

Result<LookPtr> ArmedPlaylist::look_at(std::size_t index) const {
    return playlist.entries[index].and_then([&](const LookRequest& request) { return look_for(request, looks); });
}

Result<LookPtr> ArmedPlaylist::scheduled_look(std::size_t line) const {
    return playlist.schedule[line].and_then([&](const ScheduleLine& each) { return look_for(each.request, looks); });
}

Result<> ArmedPlaylist::check_has_look() const {
    for (std::size_t index = 0; index < playlist.entries.size(); ++index) {
        if (look_at(index)) return {};
    }
    for (std::size_t line = 0; line < playlist.schedule.size(); ++line) {
        if (scheduled_look(line)) return {};
    }
    const Result<LookPtr> first = playlist.entries.empty() ? scheduled_look(0) : look_at(0);
    return std::unexpected(first.error().within("no look of the playlist loads"));
}

}  // namespace limn::show
