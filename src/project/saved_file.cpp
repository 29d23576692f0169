#include "project/saved_file.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::project {
namespace {

Result<std::string> content_of(const Path& file) {
    return read_file(file, limits::state_file_bytes);
}

Result<> keep_as_good(const ShowFolder& show, const Path& file) {
    if (are_alike(file, good_copy_of(show, file))) return {};
    // Someone else wrote it, and the engine's next save would take its comments and layout.
    LIMN_TRY(show.keep_in_history(file));
    return show.write_state_file(good_copy_of(show, file), LIMN_TRY(content_of(file)));
}

}  // namespace

bool are_alike(const Path& a, const Path& b) {
    const auto first = content_of(a);
    const auto second = content_of(b);
    return first && second && *first == *second;
}

Path good_copy_of(const ShowFolder& show, const Path& file) {
    const Path from_show = file.lexically_normal().lexically_relative(show.root());
    return show.state_dir() / "good" / replaced(replaced(from_show.string(), ".wzrd/", ""), "/", "_");
}

Result<> save_file(const ShowFolder& show, const Path& file, std::string_view text) {
    LIMN_TRY(show.check_may_write());
    if (!are_alike(file, good_copy_of(show, file))) LIMN_TRY(show.keep_in_history(file));
    LIMN_TRY(write_file(file, text));
    return show.write_state_file(good_copy_of(show, file), text);
}

Result<> remove_saved_file(const ShowFolder& show, const Path& file) {
    LIMN_TRY(show.check_may_write());
    for (const Path& each : {file, good_copy_of(show, file)}) {
        std::error_code problem;
        std::filesystem::remove(each, problem);
        if (problem) return fail(Code::system, "{}: cannot remove it: {}", each.string(), problem.message());
    }
    return {};
}

void read_saved_with(const ShowFolder& show, const Path& file, RepairPolicy repair_policy, Report& report,
                     const std::function<bool(const Path&, Report&)>& read) {
    if (!path_exists(file)) return;
    const Path good = good_copy_of(show, file);
    Report problems;
    Result<> kept;
    if (read(file, problems)) {
        if (repair_policy != RepairPolicy::none) kept = keep_as_good(show, file);
    } else if (Report ignored; path_exists(good) && read(good, ignored)) {
        const bool repairs = repair_policy == RepairPolicy::repair;
        problems.warning(file.string() + ": its last good copy is used" +
                         (repairs ? ", and this one goes to the history" : ""));
        if (repairs)
            kept = content_of(good).and_then([&](const std::string& text) { return save_file(show, file, text); });
    } else {
        problems.warning(file.string() + ": is ignored");
    }
    report.append(problems, Severity::warning);
    if (!kept) report.warning(kept.error().message);
}

}  // namespace limn::project
