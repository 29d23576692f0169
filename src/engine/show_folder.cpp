#include "engine/show_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>

#include <cerrno>
#include <chrono>

#include "base/log.hpp"

namespace limn::engine {

namespace fs = std::filesystem;

Result<ShowFolder> ShowFolder::locate(const Path& scene, const std::optional<Path>& pack,
                                      const std::optional<Path>& effects) {
    std::error_code problem;
    ShowFolder show{.scene = fs::canonical(scene, problem)};
    if (problem) return fail(Code::not_found, "{}: cannot read it: {}", scene.string(), problem.message());
    if (fs::is_directory(show.scene, problem)) return locate(scene / "scene.json", pack, effects);
    if (pack) show.pack = fs::absolute(*pack, problem);
    show.effects = effects ? fs::absolute(*effects, problem) : show.root() / "effects";
    return show;
}

Result<FileDescriptor> ShowFolder::lock() const {
    std::error_code ignored;
    fs::create_directories(state(), ignored);
    FileDescriptor file(::open((state() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file) {
        log::warning(root().string() + ": is read-only; the show plays, and nothing is saved");
    } else if (::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return fail(Code::system, "{}: another limn is already playing this show; its pid is in {}", root().string(),
                    status().string());
    }
    return file;
}

Result<> ShowFolder::keep_in_history(const Path& file) const {
    constexpr std::size_t most_kept = 200;
    if (!path_exists(file)) return {};
    const Path history = state() / "history";
    const auto now = std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now());
    const Path copy = history / fmt::format("{:%Y%m%dT%H%M%S}Z-{}", now, file.filename().string());
    std::error_code problem;
    fs::create_directories(history, problem);
    if (!problem) fs::copy_file(file, copy, problem);
    if (problem)
        return fail(Code::system, "{}: cannot keep a copy in {}: {}", file.string(), history.string(),
                    problem.message());
    keep_newest(history, most_kept);
    return {};
}

}  // namespace limn::engine
