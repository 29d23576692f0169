#include "control/prep_client.hpp"

#include "base/clock.hpp"
#include "formats/json.hpp"
#include "platform/process.hpp"
#include "platform/program_path.hpp"

namespace limn::control {
namespace {

Result<nlohmann::json> exchange_with_prep(const std::string& request, const std::atomic<bool>& is_closing) {
    using namespace std::chrono_literals;
    constexpr auto timeout = 5min;
    Process child = LIMN_TRY(
        Process::spawn(program_path().parent_path() / "limn-prep", {"--engine-request"}, Process::Output::shared));
    std::optional<std::string> line = child.send(request) ? std::optional("") : std::nullopt;
    for (const Instant began = steady_now(); line && line->empty(); line = child.read_line(100ms)) {
        if (is_closing || steady_now() - began > timeout)
            return fail(Code::system, "limn-prep was stopped before it had finished");
    }
    nlohmann::json answer = nlohmann::json::parse(line.value_or(""), nullptr, false);
    if (answer.contains("result") || answer.contains("error")) return answer;
    return fail(Code::system, "limn-prep ended with the code {}, and no answer", child.finish(1s));
}

}  // namespace

void PrepClient::run(const nlohmann::json& request, std::function<void(Answer)> done) {
    thread_.post([this, line = json::line(request), done = std::move(done)] {
        const Result<nlohmann::json> answer = exchange_with_prep(line, is_closing_);
        if (answer && answer->contains("error")) {
            done({fail(code_named(answer->value("reason", "")), "{}", answer->value("error", "")),
                  answer->value("data", nlohmann::json())});
        } else {
            done({answer.transform([](const nlohmann::json& whole) { return whole.at("result"); })});
        }
    });
}

}  // namespace limn::control
