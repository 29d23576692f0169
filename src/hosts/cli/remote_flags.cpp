#include "hosts/cli/remote_flags.hpp"

#include "control/token.hpp"

namespace limn::hosts {

Result<std::string> RemoteFlags::find_token() const {
    if (!token.empty() || !scene) return token;
    return control::stored_token(LIMN_TRY(project::ShowFolder::locate(*scene)));
}

}  // namespace limn::hosts
