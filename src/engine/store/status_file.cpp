#include "engine/store/status_file.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"

namespace limn::engine {

Result<> write_status(const Path& file, const Status& status) {
    return write_file(
        file, json::pretty({{"pid", ::getpid()}, {"ok", status.ok}, {"message", status.message}, {"rev", status.rev}}));
}

}  // namespace limn::engine
