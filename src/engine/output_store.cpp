#include "engine/output_store.hpp"

#include "platform/log.hpp"
#include "project/output_file.hpp"
#include "state/async_writer.hpp"
#include "warp/alignment_file.hpp"

namespace limn::engine {

OutputStore::OutputStore(const project::ShowFolder& folder, project::RepairPolicy policy,
                         const project::OutputSettings& first, CheckOutputs check)
    : folder_(folder),
      policy_(policy),
      check_(std::move(check)),
      specs_(warp::specs_of(first.outputs)),
      has_file_(first.has_output_file) {
    list_stamp_.note(folder_.outputs());
    for (std::size_t index = 0; index < specs_.size(); ++index) known_[specs_[index].id].stamp = stamp_of(index);
}

Path OutputStore::file_of(const std::string& id) const {
    return !has_file_ && id == specs_.front().id ? folder_.alignment() : folder_.alignment_of(id);
}

FileStamps OutputStore::stamp_of(std::size_t index) const {
    FileStamps stamp;
    stamp.note(file_of(specs_[index].id));
    stamp.note(project::alignment_source(folder_, has_file_, specs_[index].id, index));
    return stamp;
}

OutputStore::Reading OutputStore::read() {
    Reading reading{.error = read_list()};
    reading.specs = specs_;
    reading.warnings = warnings_;
    reading.has_file = has_file_;
    reading.files = list_stamp_;
    std::erase_if(
        known_, [&](const auto& entry) { return !std::ranges::contains(specs_, entry.first, &warp::OutputSpec::id); });
    for (std::size_t index = 0; index < specs_.size(); ++index) {
        const std::string& id = specs_[index].id;
        if (auto edited = read_if_edited(index)) reading.alignments.emplace(id, *std::move(edited));
        reading.files.merge(known_[id].stamp);
    }
    return reading;
}

std::optional<std::string> OutputStore::read_list() {
    const bool is_changed = list_stamp_.changed();
    list_stamp_ = list_stamp_.refreshed();
    warnings_.clear();
    if (!path_exists(folder_.outputs())) {
        // If the disk has been pulled out, nobody has asked for the outputs to go.
        if (!path_exists(folder_.scene)) return std::nullopt;
        specs_ = {warp::OutputSpec{}};
        // A listed output may have had the same id, and another alignment.
        if (std::exchange(has_file_, false)) known_.clear();
        return std::nullopt;
    }
    Report report;
    const auto specs = project::read_output_file(folder_.outputs(), report);
    Result<> usable = specs && check_ ? check_(*specs) : Result<>();
    // A clash is not seen while its display is off, so only a new save of the file is judged afresh.
    if (usable && !is_changed) usable = project::check_outputs_not_refused(folder_);
    if (!usable) report.error(usable.error().within(folder_.outputs().string()).message);
    if (policy_ != project::RepairPolicy::none) state::warn_if_unsaved(project::set_outputs_refused(folder_, !usable));
    if (!specs || report.failed()) {
        if (is_changed) log::warning(report.text() + "; the outputs stay as they were");
        was_refused_ = true;
        return report.text();
    }
    const bool is_new = !has_file_ || specs_ != *specs;
    if (is_changed || is_new) {
        report.log();
        Report ignored;
        std::ignore = project::read_output_specs(folder_, ignored, policy_);
    }
    if (std::exchange(was_refused_, false) || is_new) log::info("outputs.json is in force");
    if ((!std::exchange(is_settled_, true) || is_new) && policy_ != project::RepairPolicy::none)
        state::warn_if_unsaved(settle_alignments(*specs));
    specs_ = *specs;
    warnings_ = report.warnings_in_file();
    has_file_ = true;
    return std::nullopt;
}

Result<> OutputStore::settle_alignments(std::span<const warp::OutputSpec> specs) const {
    for (std::size_t index = 0; index < specs.size(); ++index) {
        const Path file = folder_.alignment_of(specs[index].id);
        const warp::OutputSpec* before = warp::predecessor_of(index, specs, specs_);
        if (path_exists(file)) {
            if (before != nullptr && has_file_ && before->id != specs[index].id)
                log::warning(fmt::format("the output {} has its own alignment from before, and not that of {}",
                                         quote(specs[index].id), quote(before->id)));
            continue;
        }
        if (before != nullptr && has_file_ && path_exists(folder_.alignment_of(before->id))) {
            LIMN_TRY(folder_.check_may_write());
            std::error_code problem;
            std::filesystem::rename(folder_.alignment_of(before->id).parent_path(), file.parent_path(), problem);
            if (problem) return fail(Code::system, "{}: cannot make it: {}", file.string(), problem.message());
        } else if (path_exists(folder_.alignment())) {
            // An output with no file would take the show's alignment if it became the first. Only today's first may.
            Report ignored;
            const auto inherited = before == &specs_.front()
                                       ? warp::read_alignment(folder_.alignment(), folder_.root(), ignored)
                                       : warp::Warp();
            if (inherited) LIMN_TRY(project::save_alignment(folder_, file, inherited->alignment()));
        }
    }
    return {};
}

std::optional<warp::Warp> OutputStore::read_if_edited(std::size_t index) {
    const bool is_new = !known_.contains(specs_[index].id);
    KnownAlignment& known = known_[specs_[index].id];
    if (const FileStamps stamp = stamp_of(index); std::exchange(known.stamp, stamp) == stamp) return std::nullopt;
    const Path file = project::alignment_source(folder_, has_file_, specs_[index].id, index);
    // The show's one output does not keep what belonged to the first of a list.
    if (!path_exists(file)) return is_new && !has_file_ ? std::optional(warp::Warp()) : std::nullopt;
    Report report;
    std::optional<warp::Warp> warp = warp::read_alignment(file, file.parent_path(), report);
    if (!warp) {
        log::warning(report.text() + "; the alignment stays as it was");
        return std::nullopt;
    }
    const std::string text = warp::alignment_text(warp->alignment());
    return std::exchange(known.text, text) == text ? std::nullopt : warp;
}

Result<> OutputStore::save_list(std::span<const warp::OutputSpec> specs, const std::optional<std::string>& base_hash) {
    // Only a request with no hash replaces a file that someone may be in the middle of typing.
    if (const auto error = read_list(); error && base_hash)
        return fail(Code::invalid, "{}; mend the file, or leave base_hash out to replace it", *error);
    if (base_hash && *base_hash != project::output_list_hash(specs_))
        return fail(Code::stale_rev, "the outputs have changed since base_hash; read them again and retry");
    if (check_) LIMN_TRY(check_(specs));
    return project::save_output_file(folder_, specs);
}

Result<> OutputStore::save_alignment(const std::string& id, const warp::Alignment& alignment) {
    known_[id].text = warp::alignment_text(alignment);
    return project::save_alignment(folder_, file_of(id), alignment);
}

}  // namespace limn::engine
