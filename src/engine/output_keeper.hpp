#pragma once

#include "engine/output_place.hpp"
#include "engine/output_store.hpp"
#include "platform/event_loop.hpp"
#include "playout/name_card.hpp"
#include "playout/render_state.hpp"
#include "project/file_watcher.hpp"
#include "state/async_writer.hpp"
#include "warp/blend.hpp"

namespace limn::engine {

/// Holds the outputs in force, with their alignments and blends, and keeps their files in step whichever changes.
/// For the control thread.
class OutputKeeper {
public:
    struct Parts {
        const project::ShowFolder& folder;
        project::RepairPolicy policy;
        EventLoop& control;
        state::AsyncWriter& writer;
        project::FileWatcher& watcher;
        CheckOutputs check;
        /// An offscreen output is sure to get its frames, but one on a display is not.
        bool has_displays = false;
        std::function<void()> on_change;
    };

    /// Every output starts with `pattern`.
    OutputKeeper(Parts parts, const project::OutputSettings& first, warp::Pattern pattern);

    /// Reads the files that have changed, and again whenever one does.
    void follow_files();
    /// Takes note of what the render thread has found.
    void follow(const playout::OutputStatuses& statuses);
    void set_places(const OutputPlaces& places);
    void set_canvas(Size canvas);
    /// Writes the alignments that have changed.
    void save();

    [[nodiscard]] const std::shared_ptr<const std::vector<warp::PlacedOutput>>& outputs() const { return outputs_; }
    /// In pixels. Until it has been drawn, that of its view.
    [[nodiscard]] Size size_of(const warp::PlacedOutput& output) const;
    [[nodiscard]] const warp::Coverage& coverage_of(const warp::PlacedOutput& output) const {
        return slots_[output.slot].coverage;
    }
    [[nodiscard]] const OutputPlace& place_of(const warp::PlacedOutput& output) const { return places_[output.slot]; }
    [[nodiscard]] const playout::OutputStatus& status_of(const warp::PlacedOutput& output) const {
        return slots_[output.slot].status;
    }
    [[nodiscard]] playout::NameCard name_card_of(const warp::PlacedOutput& output) const;
    /// Whether the only outputs that can show anything are not enabled, and so are black.
    [[nodiscard]] bool are_only_disabled_left() const;
    [[nodiscard]] Size canvas() const { return canvas_; }
    [[nodiscard]] bool has_file() const { return has_file_; }
    /// Why outputs.json does not load. The last good list is then in force.
    [[nodiscard]] const std::optional<std::string>& file_error() const { return file_error_; }
    [[nodiscard]] const std::vector<std::string>& file_warnings() const { return file_warnings_; }

    /// Writes outputs.json, and answers once the new list is in force.
    void set_list(std::vector<warp::OutputSpec> specs, std::optional<std::string> base_hash,
                  std::function<void(Result<>)> done);
    void set_warp(std::size_t slot, warp::Warp warp);
    void set_pattern(std::size_t slot, warp::Pattern pattern);

private:
    struct Slot {
        /// What a footprint follows from.
        struct Geometry {
            std::shared_ptr<const warp::Warp> warp;
            warp::View view;
            Size size;
            Size canvas;

            bool operator==(const Geometry&) const = default;
        };

        playout::OutputStatus status;
        Geometry geometry;
        warp::Coverage coverage;
        /// It has been added and has had no frame yet, so its neighbours keep its share.
        bool awaits_frame = false;
        bool is_unsaved = false;
        /// The value of `change_count_` at its last change by a client.
        std::uint64_t changed_at = 0;
    };

    /// `changes_before` is the count of changes when the reading was asked for.
    void take(const OutputStore::Reading& reading, std::uint64_t changes_before);
    /// The outputs of a new list. Each that goes on from one in force has that one's slot, alignment and pattern.
    [[nodiscard]] std::vector<warp::PlacedOutput> carried_over(std::span<const warp::OutputSpec> specs);
    /// Works out their footprints and blends, and puts them in force.
    void place(std::vector<warp::PlacedOutput> outputs);

    Parts parts_;
    std::shared_ptr<const std::vector<warp::PlacedOutput>> outputs_;
    std::array<Slot, limits::outputs> slots_;
    OutputPlaces places_;
    Size canvas_{1, 1};
    bool has_file_;
    std::optional<std::string> file_error_;
    std::vector<std::string> file_warnings_;
    std::uint64_t change_count_ = 0;
    /// Only the writer's thread uses it.
    OutputStore store_;
};

}  // namespace limn::engine
