#include <set>

#include "base/log.hpp"
#include "base/user_folders.hpp"
#include "engine/engine.hpp"
#include "engine/program_path.hpp"
#include "engine/status_file.hpp"
#include "hosts/cli/commands.hpp"

namespace limn::hosts {
namespace {

namespace fs = std::filesystem;

Result<Path> find_example(const std::string& name) {
    const Path examples = engine::program_path().parent_path().parent_path() / "share/limn/examples";
    std::set<std::string> names;
    std::error_code problem;
    for (fs::directory_iterator next(examples, problem), end; next != end; next.increment(problem)) {
        if (path_exists(next->path() / "scene.json")) names.insert(next->path().filename());
    }
    if (names.contains(name)) return examples / name;
    return fail(Code::not_found, "unknown example {} in {}; {}", quote(name), examples.string(),
                advice(name, std::vector<std::string_view>(names.begin(), names.end())));
}

/// What is there already may hold the user's edits, and stays. Copies are writable even if the example is not.
Result<> copy_missing(const Path& from, const Path& to) {
    std::error_code problem;
    for (fs::directory_iterator next(from, problem), end; next != end; next.increment(problem)) {
        const Path name = next->path().filename();
        if (name.string().starts_with('.')) continue;
        if (next->is_directory(problem)) {
            LIMN_TRY(copy_missing(next->path(), to / name));
        } else if (!path_exists(to / name)) {
            LIMN_TRY(write_file(to / name, LIMN_TRY(read_file(next->path(), limits::image_file_bytes))));
        }
    }
    return {};
}

}  // namespace

Result<> run_show(const ShowFlags& flags, const RunFlags& run) {
    const engine::ShowFolder show = LIMN_TRY(flags.locate());
    const FileDescriptor lock = LIMN_TRY(show.lock());
    engine::ShowReader reader(show);
    engine::Reading first = reader.read();
    if (first.state == engine::Reading::State::unreadable) {
        first.report.log();
        if (lock) std::ignore = engine::write_status(show.status(), {.ok = false, .message = first.report.text()});
        return fail(Code::invalid, "the show cannot start");
    }

    const auto projector = LIMN_TRY(Projector::open(run.projector, first.scene->pack->size));
    if (projector->is_offscreen()) {
        log::info(fmt::format("for a still: {} snapshot --scene {} --time 10 --out still.png",
                              shell_word(engine::program_path()), shell_word(show.scene)));
    }
    const engine::Engine engine(
        projector->device(), projector->player(), std::move(reader), std::move(first),
        {.osc = run.osc, .idle_beat = run.idle_beat, .pattern = run.pattern, .may_write = static_cast<bool>(lock)});
    projector->play();
    return {};
}

Result<> run_demo(const std::string& example, const std::optional<Path>& folder, ShowFlags flags, RunFlags run) {
    const Path original = LIMN_TRY(find_example(example));
    const Path copy = folder.value_or(user_data_folder() / "demo" / example);
    LIMN_TRY(copy_missing(original, copy));
    log::info(fmt::format("the show is in {}: edit it while it plays, or delete it to start afresh", copy.string()));
    flags.scene = copy / "scene.json";
    run.idle_beat = true;
    run.projector.escape_quits = true;
    return run_show(flags, run);
}

Result<> run_pattern(const RunFlags& run) {
    constexpr Size usual{1280, 720};
    ProjectorOptions options = run.projector;
    options.escape_quits = true;
    const auto projector = LIMN_TRY(Projector::open(options, usual));
    projector->player().stage.put({.pattern = run.pattern});
    projector->play();
    return {};
}

}  // namespace limn::hosts
