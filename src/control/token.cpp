#include "control/token.hpp"

#include <random>

#include "base/text.hpp"
#include "platform/log.hpp"
#include "state/async_writer.hpp"

namespace limn::control {
namespace {

constexpr std::size_t token_length = 32;

Path file_of(const project::ShowFolder& show) {
    return show.state_dir() / "token";
}

}  // namespace

Result<std::string> stored_token(const project::ShowFolder& show) {
    std::string token(trimmed(LIMN_TRY(read_text(file_of(show), 1024))));
    if (token.size() == token_length && token.find_first_not_of("0123456789abcdef") == std::string::npos) return token;
    return fail(Code::invalid, "{}: expected {} hex digits", file_of(show).string(), token_length);
}

std::string token_for(const project::ShowFolder& show, bool may_write) {
    const auto stored = stored_token(show);
    if (stored) return *stored;
    if (stored.error().code != Code::not_found) log::warning(stored.error().message + "; the show has a new token");
    std::random_device entropy("/dev/urandom");
    const std::string token = fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
    if (may_write) state::warn_if_unsaved(show.write_state_file(file_of(show), token + '\n', 0600));
    return token;
}

}  // namespace limn::control
