#include "engine/prep_client.hpp"

#include <nlohmann/json.hpp>

#include "base/clock.hpp"
#include "formats/json.hpp"
#include "platform/process.hpp"

namespace limn::engine {
namespace {

using Json = nlohmann::json;
using namespace std::chrono_literals;

Result<Json> ask(const Path& program, const std::string& question, const std::atomic<bool>& is_closing) {
    constexpr auto timeout = 5min;
    Process child = LIMN_TRY(Process::spawn(program, {"--engine-request"}, Process::Output::shared));
    std::optional<std::string> line = child.send(question) ? std::optional("") : std::nullopt;
    for (const Instant began = steady_now(); line && line->empty(); line = child.read_line(100ms)) {
        if (is_closing || steady_now() - began > timeout)
            return fail(Code::system, "{} was stopped before it had finished", program.filename().string());
    }
    const Json answer = Json::parse(line.value_or(""), nullptr, false);
    if (answer.contains("result")) return answer["result"];
    if (answer.contains("error")) return fail(code_named(answer.value("reason", "")), "{}", answer.value("error", ""));
    return fail(Code::system, "{} ended with the code {}, and no answer", program.filename().string(),
                child.finish(1s));
}

}  // namespace

void PrepClient::run(Path program, const Json& request, std::function<void(Result<Json>)> done) {
    thread_.post([this, program = std::move(program), question = json::line(request), done = std::move(done)] {
        done(ask(program, question, is_closing_));
    });
}

}  // namespace limn::engine
