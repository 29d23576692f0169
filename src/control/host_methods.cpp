#include "control/host_methods.hpp"

namespace limn::control {

void HostMethods::call(const std::string& name, nlohmann::json params, decltype(HostCall::reply) reply) {
    thread_.post([&run = methods_.at(name), params = std::move(params), reply = std::move(reply)] {
        Report report;
        const auto document = json::Document::of(params.empty() ? nlohmann::json::object() : params, "params", report);
        if (!document.root().is_object()) document.root().expected("an object");
        const HostCall call{document.root(), report, reply};
        if (const Result<> done = call.check().and_then([&] { return run(call); }); !done)
            reply(std::unexpected(done.error()));
    });
}

}  // namespace limn::control
