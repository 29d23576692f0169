#include "warp/output_layout.hpp"

#include <algorithm>
#include <cmath>

namespace limn::warp {

Uv View::to_canvas(Uv in_view) const {
    return {min.u + (in_view.u * extent().u), min.v + (in_view.v * extent().v)};
}

Size View::pixels(Size canvas) const {
    const auto side = [](double share, int whole) { return std::max(static_cast<int>(std::lround(share * whole)), 1); };
    return {side(extent().u, canvas.width), side(extent().v, canvas.height)};
}

View view_of(const OutputSpec& output, std::span<const OutputSpec> all) {
    const auto partner = std::ranges::find(all, output.stack, &OutputSpec::id);
    return output.view.value_or(partner != all.end() ? partner->view.value_or(View{}) : View{});
}

const OutputSpec* predecessor_of(std::size_t index, std::span<const OutputSpec> after,
                                 std::span<const OutputSpec> before) {
    const OutputSpec& output = after[index];
    if (const auto same = std::ranges::find(before, output.id, &OutputSpec::id); same != before.end()) return &*same;
    if (index >= before.size() || std::ranges::contains(after, before[index].id, &OutputSpec::id)) return nullptr;
    const OutputSpec& old = before[index];
    // The one output of a show with no list goes on as the first of any, and the other way round.
    const bool is_unlisted = old == OutputSpec{} || output == OutputSpec{};
    const bool is_alike = old.view == output.view || (!old.display.empty() && old.display == output.display);
    return is_unlisted || is_alike ? &old : nullptr;
}

std::vector<OutputSpec> specs_of(std::span<const PlacedOutput> outputs) {
    std::vector<OutputSpec> specs;
    for (const PlacedOutput& each : outputs) specs.push_back(each.spec);
    return specs;
}

const PlacedOutput* find_output(std::span<const PlacedOutput> outputs, std::string_view id) {
    const auto found =
        std::ranges::find_if(outputs, [&](const PlacedOutput& each) { return id.empty() || each.spec.id == id; });
    return found != outputs.end() ? &*found : nullptr;
}

Result<PlacedOutput> choose_output(std::span<const PlacedOutput> outputs, std::string_view id) {
    if (const PlacedOutput* found = find_output(outputs, id)) return *found;
    std::vector<std::string_view> ids;
    for (const PlacedOutput& each : outputs) ids.emplace_back(each.spec.id);
    return fail(Code::not_found, "there is no output {}; {}", quote(id), advice(id, ids));
}

}  // namespace limn::warp
