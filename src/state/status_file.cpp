#include "state/status_file.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "platform/this_process.hpp"

namespace limn::state {

Result<> write_status(const project::ShowFolder& show, const Status& status) {
    auto dark = nlohmann::json::array();
    for (const DarkCause& cause : status.dark) dark.push_back({{"reason", cause.reason}, {"message", cause.message}});
    return show.write_state_file(show.status(), json::pretty({{"pid", process_id()},
                                                              {"ok", status.ok},
                                                              {"message", status.message},
                                                              {"rev", status.rev},
                                                              {"dark", dark}}));
}

}  // namespace limn::state
