#include "engine/design/start_up.hpp"

#include "engine/store/async_writer.hpp"
#include "platform/log.hpp"

namespace limn::engine {
namespace {

std::optional<std::string> read_draft(const Path& file, Report& report) {
    const auto document = json::Document::read(file, report);
    return document ? std::optional(document->text()) : std::nullopt;
}

/// Nothing is probed at the start: what played last night must play tonight.
class Starter {
public:
    Starter(SceneLoader& scene_loader, RestartPoints& points, ParsedScene file, const StartPlan& plan)
        : scene_loader_(scene_loader),
          show_(scene_loader.reader().show()),
          points_(points),
          reading_(std::move(file)),
          plan_(plan),
          hash_(SceneFileState::hash_of(reading_.scene ? reading_.scene->text
                                                       : scene_loader.reader().scene_text().value_or(""))) {
        Report report;
        known_ = SceneFileState::read(show_, plan_.repair_policy, report).value_or(SceneFileState{});
        report.log();
    }

    std::shared_ptr<const render::Plan> choose_live() {
        if (plan_.kind >= StartKind::fall_back) warn_if_unsaved(points_.fall_back());
        // With one leg, live is whatever the files say.
        const bool keeps_look =
            plan_.kind >= StartKind::fall_back ||
            (plan_.has_two_legs && (plan_.kind == StartKind::restart || !file_was_edited() || known_.left == hash_));
        if (!keeps_look) live_ = file().plan;
        for (std::size_t age = 0; !live_ && age < points_.count(); ++age) {
            const LoadResult restored = build(points_.restore(age, reading_.scene ? reading_.scene->pack : nullptr));
            live_ = restored.plan;
            is_restored_ = live_ != nullptr;
            if (!live_) log::warning("a restart point cannot be played: " + restored.report.text());
        }
        if (is_restored_) log::info("live plays its restart point");
        return live_ = live_ ? live_ : file().plan;
    }

    Result<FirstDesign> choose_design() {
        const bool may_write = plan_.repair_policy != RepairPolicy::none;
        if (live_ && !is_restored_ && may_write) warn_if_unsaved(points_.add(*live_->scene));

        const bool file_is_new = file_was_edited() && file().plan;
        if (file_is_new && may_write) set_draft_aside();
        // An edit that does not load is still new at the next start.
        scene_loader_.set_file_state(
            {.seen = file_is_new ? hash_ : known_.seen, .accepted = file().plan ? hash_ : known_.accepted});

        FirstDesign first{.attempt = file()};
        const auto usable = live_ ? live_->scene : first.attempt.scene;
        if (!usable || !usable->pack) return fail(Code::invalid, "{}", first.attempt.report.text());
        if (plan_.has_two_legs && !file_is_new) take_draft(first, usable->pack_folder);
        if (!file().plan && (!first.is_draft || file_was_edited())) scene_loader_.await_file();
        if (!first.attempt.plan || (!plan_.has_two_legs && is_restored_)) {
            first.attempt.plan = live_;
            if (!first.is_draft) first.attempt.scene = usable;
        }
        return first;
    }

private:
    [[nodiscard]] bool file_was_edited() const { return known_.seen != hash_; }

    LoadResult build(ParsedScene reading) {
        return scene_loader_.build(std::move(reading), {}, shadercheck::ShaderValidator::Retry::no);
    }

    const LoadResult& file() {
        if (!file_) file_ = build(reading_);
        return *file_;
    }

    void set_draft_aside() const {
        const Path draft = draft_file(show_);
        warn_if_unsaved(show_.keep_in_history(draft).and_then([&] { return remove_saved_file(show_, draft); }));
    }

    void take_draft(FirstDesign& first, const Path& pack_in_use) {
        Report& report = first.attempt.report;
        const auto text = read_saved(show_, draft_file(show_), plan_.repair_policy, report, read_draft);
        if (!text) return;
        const Path pack = reading_.scene ? reading_.scene->pack_folder : pack_in_use;
        const LoadResult draft = build(scene_loader_.reader().read(
            {.text = *text, .origin = draft_file(show_), .pack_in_use = pack, .is_from_disk = true}));
        // One that fails only for a file that it names comes back when that is mended.
        first.is_draft = draft.scene && draft.scene->pack;
        report.append(draft.report, first.is_draft ? Severity::error : Severity::warning);
        if (first.is_draft) {
            if (draft.plan) first.attempt.plan = draft.plan;
            first.attempt.scene = draft.scene;
            first.is_by_agent = path_exists(agents_mark(show_));
        } else if (plan_.repair_policy != RepairPolicy::none) {
            report.warning("the design draft does not load, and has gone to the history");
            set_draft_aside();
        }
    }

    SceneLoader& scene_loader_;
    const ShowFolder& show_;
    RestartPoints& points_;
    ParsedScene reading_;
    StartPlan plan_;
    std::int64_t hash_;
    SceneFileState known_;
    std::optional<LoadResult> file_;
    std::shared_ptr<const render::Plan> live_;
    bool is_restored_ = false;
};

}  // namespace

Result<FirstDesign> start_up(SceneLoader& scene_loader, RestartPoints& points, ParsedScene file, const StartPlan& plan,
                             const std::function<void(std::shared_ptr<const render::Plan>)>& on_live) {
    Starter starter(scene_loader, points, std::move(file), plan);
    if (auto live = starter.choose_live()) on_live(std::move(live));
    return starter.choose_design();
}

}  // namespace limn::engine
