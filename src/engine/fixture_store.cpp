#include "engine/fixture_store.hpp"

#include "base/limits.hpp"
#include "formats/content_hash.hpp"

namespace limn::engine {

const FixtureStore::Reading& FixtureStore::read() {
    latest_.stamps = {};
    const Path file = latest_.stamps.note(folder_.fixtures());
    if (path_exists(file)) {
        const Result<std::string> text = read_text(file, limits::json_bytes);
        const std::string hash = content_hash(text ? *text : text.error().message);
        if (std::exchange(latest_.hash, hash) != hash) load(text);
    } else if (path_exists(folder_.scene)) {
        // If the scene is gone too, the disk has been pulled out, and nobody has asked for the lights to go.
        forget();
    }
    return latest_;
}

void FixtureStore::forget() {
    latest_ = {.stamps = latest_.stamps};
    // The good copy would otherwise send again as soon as a new file had a mistake.
    if (std::error_code ignored; policy_ != project::RepairPolicy::none)
        std::filesystem::remove(project::good_copy_of(folder_, folder_.fixtures()), ignored);
}

void FixtureStore::load(const Result<std::string>& text) {
    latest_.error.reset();
    const auto take = [&](const Path& path, Report& problems) {
        const bool is_good_copy = path != folder_.fixtures();
        if (is_good_copy && !latest_.text.empty()) return true;
        const Result<std::string> content = is_good_copy ? read_text(path, limits::json_bytes) : text;
        if (!content) problems.error(content.error().message);
        if (content && take_text(*content, path, problems)) return true;
        if (!is_good_copy) latest_.error = problems.text();
        return false;
    };
    Report report;
    project::read_saved_with(folder_, folder_.fixtures(), policy_, report, take);
    report.log();
}

bool FixtureStore::take_text(const std::string& text, const Path& origin, Report& problems) {
    auto file = project::parse_fixture_file(text, origin, problems);
    if (!file) return false;
    latest_.file = *std::move(file);
    latest_.text = text;
    latest_.warnings = problems.warnings_in_file();
    return true;
}

Result<> FixtureStore::write(const nlohmann::json& content, const std::optional<std::string>& base_hash) {
    Report report;
    if (!project::read_fixture_content(json::Document::of(content, "params: content", report).root(), report))
        return fail(Code::invalid_params, "{}", report.text());
    if (read(); base_hash && *base_hash != latest_.hash)
        return fail(Code::stale_rev, "the fixtures have changed since base_hash; read them again and retry");
    // Only a request with no hash replaces a file that someone may be in the middle of typing.
    if (base_hash && latest_.error)
        return fail(Code::invalid, "{}; mend the file, or leave base_hash out to replace it", *latest_.error);
    const std::string text = project::fixture_file_text(content, latest_.text);
    if (text.size() > limits::json_bytes)
        return fail(Code::too_large, "params: content: is over the limit of {} bytes", limits::json_bytes);
    LIMN_TRY(project::save_file(folder_, folder_.fixtures(), text));
    // It is the last good content from now on, even if an editor breaks the file before that is read again.
    Report of_text;
    take_text(text, folder_.fixtures(), of_text);
    latest_.hash.clear();
    return {};
}

}  // namespace limn::engine
