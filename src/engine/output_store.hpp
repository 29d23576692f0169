#pragma once

#include <map>

#include "platform/file_stamps.hpp"
#include "project/output_settings.hpp"

namespace limn::engine {

/// Why a list of outputs cannot be used on this machine, such as two names for one display. For any thread.
using CheckOutputs = std::function<Result<>(std::span<const warp::OutputSpec>)>;

/// outputs.json and the alignments on disk. It tells the engine's own writes from edits. For one thread.
class OutputStore {
public:
    struct Reading {
        /// Those of the file, or of its last good state.
        std::vector<warp::OutputSpec> specs;
        bool has_file = false;
        std::optional<std::string> error;
        std::vector<std::string> warnings;
        /// By id, the alignments that have been edited, and those of outputs that are new.
        std::map<std::string, warp::Warp> alignments;
        FileStamps files;
    };

    /// `first` is what was read at the start.
    OutputStore(const project::ShowFolder& folder, project::RepairPolicy policy, const project::OutputSettings& first,
                CheckOutputs check);

    [[nodiscard]] Reading read();
    /// With a `base_hash`, the list must still be that one.
    [[nodiscard]] Result<> save_list(std::span<const warp::OutputSpec> specs,
                                     const std::optional<std::string>& base_hash);
    [[nodiscard]] Result<> save_alignment(const std::string& id, const warp::Alignment& alignment);

private:
    struct KnownAlignment {
        FileStamps stamp;
        /// What its file was last known to hold, as text.
        std::string text;
    };

    [[nodiscard]] std::optional<std::string> read_list();
    /// Sees to it that each output of a new list finds its own alignment, now and at the next start.
    [[nodiscard]] Result<> settle_alignments(std::span<const warp::OutputSpec> specs) const;
    [[nodiscard]] std::optional<warp::Warp> read_if_edited(std::size_t index);
    /// Where its alignment is saved.
    [[nodiscard]] Path file_of(const std::string& id) const;
    [[nodiscard]] FileStamps stamp_of(std::size_t index) const;

    const project::ShowFolder& folder_;
    project::RepairPolicy policy_;
    CheckOutputs check_;
    std::vector<warp::OutputSpec> specs_;
    bool has_file_;
    std::vector<std::string> warnings_;
    bool was_refused_ = false;
    bool is_settled_ = false;
    FileStamps list_stamp_;
    std::map<std::string, KnownAlignment> known_;
};

}  // namespace limn::engine
