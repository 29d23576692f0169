#include "hosts/prep/prep_request.hpp"

#include <algorithm>

#include "hosts/prep/pack_request.hpp"

namespace limn::hosts {
namespace {

using Json = nlohmann::json;

struct PackMethod {
    std::string_view name;
    Result<Json> (*answer)(const PackRequest&);
    bool saves = false;
};

constexpr auto pack_methods = std::to_array<PackMethod>({{"select", answer_select},
                                                         {"prepare", answer_prepare},
                                                         {"outline", answer_outline},
                                                         {"propose", answer_propose},
                                                         {"similar", answer_similar},
                                                         {"edit", answer_edit, true},
                                                         {"import", answer_import, true}});

}  // namespace

struct PrepRequests::State {
    /// Reads the pack, unless `folder` holds it as it is on disk.
    Result<> open(const Path& path) {
        if (folder.path() == path && folder.pack() && !folder.has_changed()) return {};
        prep::PackFolder opened = LIMN_TRY(prep::PackFolder::open(path, &folder));
        if (!opened.pack()) return fail(Code::not_found, "{}: holds no pack any more", path.string());
        folder = std::move(opened);
        return {};
    }

    Result<Json> answer(const Json& message, Json& error_data) {
        const std::string name = message.at("method");
        const auto method = std::ranges::find(pack_methods, name, &PackMethod::name);
        if (method == pack_methods.end()) return fail(Code::unknown_method, "unknown request {}", quote(name));
        const Path path = message.at("pack").get<std::string>();
        LIMN_TRY(open(path));
        if (method->saves) LIMN_TRY(folder.reread_identity());
        Report report;
        const auto params = json::Document::of(message.value("params", Json::object()), "params", report);
        Json result =
            LIMN_TRY(method->answer({message, {params.root(), report}, folder, segmenter, painter, error_data}));
        if (method->saves) {
            LIMN_TRY(open(path));
            result["hash"] = folder.hash();
        }
        return result;
    }

    prep::PackFolder folder;
    prep::Segmenter segmenter;
    prep::StrokePainter painter{segmenter};
};

PrepRequests::PrepRequests() : state_(std::make_unique<State>()) {}
PrepRequests::~PrepRequests() = default;

Json PrepRequests::answer(const Json& request) {
    Result<Json> outcome;
    Json error_data;
    try {
        outcome = state_->answer(request, error_data);
    } catch (const std::exception& problem) {
        outcome = fail(Code::invalid, "{}", trimmed(problem.what()));
    }
    if (outcome) return {{"result", *std::move(outcome)}};
    Json reply{{"error", outcome.error().message}, {"reason", name_of(outcome.error().code)}};
    if (!error_data.is_null()) reply["data"] = error_data;
    return reply;
}

}  // namespace limn::hosts
