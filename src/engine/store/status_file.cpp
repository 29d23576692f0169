#include "engine/store/status_file.hpp"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include "engine/store/show_folder.hpp"
#include "formats/json.hpp"

namespace limn::engine {

Result<> write_status(const Path& file, const Status& status) {
    LIMN_TRY(check_show_is_there(file.parent_path().parent_path()));
    return write_file(
        file, json::pretty({{"pid", ::getpid()}, {"ok", status.ok}, {"message", status.message}, {"rev", status.rev}}));
}

}  // namespace limn::engine
