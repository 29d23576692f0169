#include "hosts/prep/request_loop.hpp"

#include <unistd.h>

#include <future>
#include <iostream>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "hosts/prep/model_commands.hpp"
#include "hosts/prep/prep_request.hpp"
#include "platform/signals.hpp"
#include "platform/this_process.hpp"
#include "prep/models/fetch.hpp"
#include "prep/progress.hpp"

namespace limn::hosts {
namespace {

/// An empty line interrupts the work under way, as Ctrl+C does on the command line.
std::string read_engine_request() {
    std::string line;
    if (!std::getline(std::cin, line) || line.empty()) interrupt_this_process();
    return line;
}

nlohmann::json answer_engine_request(const nlohmann::json& request, PrepRequests& pack_requests) {
    const std::string method = request.is_object() ? request.value("method", "") : "";
    if (!method.starts_with("models.")) return pack_requests.answer(request);
    const Result<> fetched = method == "models.fetch" ? prep::fetch_models(prep::all_models) : Result<>();
    if (fetched) return {{"result", describe_models()}};
    return {{"error", fetched.error().message}, {"reason", name_of(fetched.error().code)}};
}

}  // namespace

void serve_engine() {
    // A show may be playing.
    lower_priority();
    const FileDescriptor engine(STDIN_FILENO);
    prep::Progress::set_listener([&engine](const prep::Progress::Status& status) {
        using Phase = prep::Progress::Status::Phase;
        if (status.phase == Phase::ended) return;
        const nlohmann::json progress{{"task", status.task}, {"done", status.done}, {"total", status.total}};
        std::ignore = engine.write(json::line({{"progress", progress}, {"saving", status.phase == Phase::saving}}));
    });
    PrepRequests pack_requests;
    for (std::string line = read_engine_request(); !line.empty();) {
        stop_catching_signals();
        std::future<std::string> next = std::async(std::launch::async, read_engine_request);
        const nlohmann::json request = nlohmann::json::parse(line, nullptr, false);
        std::ignore = engine.write(json::line(answer_engine_request(request, pack_requests)));
        release_free_memory();
        line = next.get();
    }
}

}  // namespace limn::hosts
