#include "engine/output_keeper.hpp"

#include <algorithm>

#include "platform/log.hpp"

namespace limn::engine {

using warp::PlacedOutput;

OutputKeeper::OutputKeeper(Parts parts, const project::OutputSettings& first, warp::Pattern pattern)
    : parts_(std::move(parts)),
      has_file_(first.has_output_file),
      store_(parts_.folder, parts_.policy, first, parts_.check) {
    std::vector<PlacedOutput> outputs = first.outputs;
    for (PlacedOutput& output : outputs) output.pattern = pattern;
    place(std::move(outputs));
}

void OutputKeeper::follow_files() {
    parts_.writer.then("outputs", [this, changes = change_count_](const Result<>&) {
        parts_.control.post([this, changes, reading = store_.read()] { take(reading, changes); });
    });
}

std::vector<PlacedOutput> OutputKeeper::carried_over(std::span<const warp::OutputSpec> specs) {
    const std::vector<PlacedOutput>& old = *outputs_;
    const std::vector<warp::OutputSpec> old_specs = warp::specs_of(old);
    std::vector<PlacedOutput> outputs(specs.size());
    std::vector<PlacedOutput*> added;
    std::array<bool, limits::outputs> is_taken{};
    for (std::size_t index = 0; index < specs.size(); ++index) {
        if (const warp::OutputSpec* before = warp::predecessor_of(index, specs, old_specs)) {
            outputs[index] = old[before - old_specs.data()];
            is_taken[outputs[index].slot] = true;
        } else {
            added.push_back(&outputs[index]);
        }
        outputs[index].spec = specs[index];
        outputs[index].view = warp::view_of(specs[index], specs);
    }
    for (PlacedOutput* output : added) {
        output->slot = std::ranges::find(is_taken, false) - is_taken.begin();
        is_taken[output->slot] = true;
        slots_[output->slot] = {.awaits_frame = parts_.has_displays};
    }
    return outputs;
}

void OutputKeeper::take(const OutputStore::Reading& reading, std::uint64_t changes_before) {
    parts_.watcher.watch("outputs", reading.files, [this] { parts_.control.post([this] { follow_files(); }); });
    const bool is_new_list = reading.specs != warp::specs_of(*outputs_) || reading.has_file != has_file_;
    const bool is_new_error = std::exchange(file_error_, reading.error) != reading.error;
    const bool has_new_warnings = std::exchange(file_warnings_, reading.warnings) != reading.warnings;
    if (!is_new_list && !is_new_error && !has_new_warnings && reading.alignments.empty()) return;
    has_file_ = reading.has_file;
    std::vector<PlacedOutput> outputs = carried_over(reading.specs);
    for (PlacedOutput& output : outputs) {
        const Slot& slot = slots_[output.slot];
        const auto edited = reading.alignments.find(output.spec.id);
        // A drag that came meanwhile is newer, and its save moves the edit to the history.
        const bool is_dragged = slot.is_unsaved || slot.changed_at > changes_before;
        if (edited != reading.alignments.end() && !is_dragged)
            output.warp = std::make_shared<warp::Warp>(edited->second);
    }
    place(std::move(outputs));
    parts_.on_change();
}

void OutputKeeper::place(std::vector<PlacedOutput> outputs) {
    std::vector<warp::Coverage> coverages;
    for (const PlacedOutput& output : outputs) {
        Slot& slot = slots_[output.slot];
        const Slot::Geometry geometry{output.warp, output.view, size_of(output), canvas_};
        if (std::exchange(slot.geometry, geometry) != geometry)
            slot.coverage.footprint = warp::Footprint::of(output, geometry.size, canvas_);
        slot.awaits_frame &= slot.status.size.area() == 0;
        slot.coverage.is_showing = output.spec.is_enabled && !slot.status.is_away && !slot.awaits_frame;
        coverages.push_back(slot.coverage);
    }
    warp::set_blends(outputs, coverages, canvas_);
    outputs_ = std::make_shared<std::vector<PlacedOutput>>(std::move(outputs));
}

Size OutputKeeper::size_of(const PlacedOutput& output) const {
    // An offscreen output has no size of its own until its first picture.
    const Size drawn = slots_[output.slot].status.size;
    return drawn.area() > 1 ? drawn : output.view.pixels(canvas_);
}

playout::NameCard OutputKeeper::name_card_of(const PlacedOutput& output) const {
    const auto index = std::ranges::find(*outputs_, output.slot, &PlacedOutput::slot) - outputs_->begin();
    // A stretched view takes the projector's shape, and its letters should not be stretched with it.
    const bool is_stretched = output.warp->alignment().fit == warp::Fit::stretch;
    return {.id = output.spec.id,
            .place = outputs_->size() > 1 ? fmt::format("{} of {}", index + 1, outputs_->size()) : "",
            .shape = is_stretched ? size_of(output) : output.view.pixels(canvas_),
            .is_stacked = !output.spec.stack.empty()};
}

bool OutputKeeper::are_only_disabled_left() const {
    const auto is_enabled = [](const PlacedOutput& output) { return output.spec.is_enabled; };
    const auto is_showing = [&](const PlacedOutput& output) { return coverage_of(output).is_showing; };
    return !std::ranges::all_of(*outputs_, is_enabled) && std::ranges::none_of(*outputs_, is_showing);
}

void OutputKeeper::set_places(const OutputPlaces& places) {
    places_ = places;
    parts_.on_change();
}

void OutputKeeper::set_canvas(Size canvas) {
    if (std::exchange(canvas_, canvas) == canvas) return;
    place(*outputs_);
    parts_.on_change();
}

void OutputKeeper::follow(const playout::OutputStatuses& statuses) {
    bool is_changed = false;
    for (const PlacedOutput& output : *outputs_) {
        const playout::OutputStatus& status = statuses[output.slot];
        const playout::OutputStatus before = std::exchange(slots_[output.slot].status, status);
        is_changed |= before.size != status.size || before.is_away != status.is_away;
        if (before.is_away == status.is_away || outputs_->size() == 1) continue;
        log::info(fmt::format("the output {} is {}", quote(output.spec.id),
                              status.is_away ? "not showing, so its neighbours take its share" : "showing"));
    }
    if (!is_changed) return;
    place(*outputs_);
    parts_.on_change();
}

void OutputKeeper::set_list(std::vector<warp::OutputSpec> specs, std::optional<std::string> base_hash,
                            std::function<void(Result<>)> done) {
    save();
    parts_.writer.then("outputs", [this, specs = std::move(specs), base_hash = std::move(base_hash),
                                   done = std::move(done), changes = change_count_](const Result<>&) {
        const Result<> saved = store_.save_list(specs, base_hash);
        parts_.control.post([this, saved, done, changes, reading = store_.read()] {
            take(reading, changes);
            done(saved);
        });
    });
}

void OutputKeeper::set_warp(std::size_t slot, warp::Warp warp) {
    std::vector<PlacedOutput> outputs = *outputs_;
    std::ranges::find(outputs, slot, &PlacedOutput::slot)->warp = std::make_shared<warp::Warp>(std::move(warp));
    slots_[slot].is_unsaved = true;
    slots_[slot].changed_at = ++change_count_;
    place(std::move(outputs));
    parts_.on_change();
}

void OutputKeeper::set_pattern(std::size_t slot, warp::Pattern pattern) {
    auto outputs = std::make_shared<std::vector<PlacedOutput>>(*outputs_);
    std::ranges::find(*outputs, slot, &PlacedOutput::slot)->pattern = pattern;
    outputs_ = std::move(outputs);
    parts_.on_change();
}

void OutputKeeper::save() {
    for (const PlacedOutput& output : *outputs_) {
        if (!std::exchange(slots_[output.slot].is_unsaved, false)) continue;
        parts_.writer.write("alignment of " + output.spec.id, [this, id = output.spec.id, warp = output.warp] {
            return store_.save_alignment(id, warp->alignment());
        });
    }
}

}  // namespace limn::engine
