#include "control/methods.hpp"
#include "formats/content_hash.hpp"
#include "project/cue_file.hpp"
#include "project/playlist_file.hpp"

namespace limn::control::files {
namespace {

using Json = nlohmann::json;

enum class Kind : std::uint8_t { playlist, cues };

Kind read_kind(const Call& call) {
    return call.params["name"].choice<Kind>("file", Names<2>{"playlist", "cues"}).value_or(Kind::playlist);
}

Path path_of(const Call& call, Kind kind) {
    return kind == Kind::playlist ? call.engine.show_files().playlist_file() : call.engine.folder().cues();
}

Result<std::string> text_or_empty(const Path& file) {
    if (!path_exists(file)) return "";
    return read_text(file, limits::json_bytes);
}

Result<> check_text(Kind kind, const std::string& text, const Path& file) {
    if (text.size() > limits::json_bytes)
        return fail(Code::too_large, "the text is over the limit of {} MB", limits::json_bytes / limits::megabyte);
    Report report;
    if (kind == Kind::playlist) {
        LIMN_TRY(project::parse_playlist(text, file, report));
    } else if (!project::parse_cue_file(text, file, report)) {
        return fail(Code::invalid, "{}", report.text());
    }
    return {};
}

}  // namespace

Result<> get(const Call& call) {
    const Kind kind = read_kind(call);
    LIMN_TRY(call.check());
    return call.answer_in_bulk([file = path_of(call, kind)]() -> Result<Json> {
        const std::string text = LIMN_TRY(text_or_empty(file));
        return Json{{"text", text}, {"hash", content_hash(text)}, {"path", file}};
    });
}

Result<> set(const Call& call) {
    const Kind kind = read_kind(call);
    const std::string text = call.params["text"].string();
    const std::string base_hash = call.params["base_hash"].string();
    LIMN_TRY(call.check());
    const Path file = path_of(call, kind);
    const auto write = [=, folder = call.engine.folder()]() -> Result<> {
        const std::string before = LIMN_TRY(text_or_empty(file));
        if (content_hash(before) != base_hash)
            return fail(Code::stale_rev, "{} has changed since it was read; read it again", file.string());
        LIMN_TRY(check_text(kind, text, file));
        return folder.replace(file, text);
    };
    const auto finish = [kind, file, &service = call.service, reply = call.reply](const Result<>& written) {
        const auto answer = [=] { reply(written.transform([&] { return Json{{"ok", true}, {"path", file}}; })); };
        if (!written) {
            answer();
        } else if (kind == Kind::cues) {
            service.engine.show_files().reload_cues(answer);
        } else {
            ++service.publisher.revisions.playlist;
            answer();
        }
    };
    call.engine.bulk().run(write, finish);
    return {};
}

}  // namespace limn::control::files
