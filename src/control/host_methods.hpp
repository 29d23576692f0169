#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "platform/work_queue.hpp"

namespace limn::control {

/// One request to the host. A method reads its params, calls check(), and only then changes anything. It returns an
/// error, or else sees to it that the request is answered once, now or later.
struct HostCall {
    json::Node params;
    const Report& report;
    /// For any thread.
    std::function<void(Result<nlohmann::json>)> reply;

    /// Fails if any param that has been read was wrong.
    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid_params, "{}", report.text());
        return {};
    }

    [[nodiscard]] Result<> answer(nlohmann::json result = {{"ok", true}}) const {
        reply(std::move(result));
        return {};
    }
};

/// The methods that the program answers, and not the engine: the start page, the devices and the network. They run one
/// at a time on a thread of their own, so they may use the disk. The server must outlive this.
class HostMethods {
public:
    using Run = std::function<Result<>(const HostCall&)>;

    /// Call it before the server serves.
    void add(std::string name, Run run) { methods_.emplace(std::move(name), std::move(run)); }

    [[nodiscard]] bool has(const std::string& name) const { return methods_.contains(name); }
    /// Returns at once. The method must be one that this has.
    void call(const std::string& name, nlohmann::json params, decltype(HostCall::reply) reply);

private:
    std::map<std::string, Run> methods_;
    WorkQueue thread_;
};

}  // namespace limn::control
