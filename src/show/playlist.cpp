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
    return {names.begin(), names.end()};
}

Result<LookPtr> ArmedPlaylist::look_at(std::size_t index) const {
    const std::string name = LIMN_TRY(playlist.entries[index]).look;
    if (const auto found = looks.find(name); found != looks.end()) return found->second;
    return fail(Code::not_found, "the look {} did not load when the playlist was started", quote(name));
}

Result<> ArmedPlaylist::check_has_look() const {
    if (std::ranges::any_of(looks, [](const auto& entry) { return entry.second.has_value(); })) return {};
    return std::unexpected(look_at(0).error().within("no look of the playlist loads"));
}

LookPtr PlaylistProgress::current_look() const {
    return armed && current && current->index ? armed->look_at(*current->index).value_or(nullptr) : nullptr;
}

}  // namespace limn::show
