#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/address.hpp"
#include "platform/files.hpp"

namespace limn::hosts {

/// Where sound comes from: a file, or else an input.
struct SoundSource {
    Path file;
    /// A part of an input's name. Empty is the system's default.
    std::string device;

    bool operator==(const SoundSource&) const = default;
};

struct ListenOptions {
    /// The command line of a `limn listen` that a show starts, and that ends when the show does.
    [[nodiscard]] static std::vector<std::string> argv_for_show(const SoundSource& source, const Address& to);

    SoundSource source;
    std::optional<Address> to;
    /// These three options apply only to a file.
    bool loops = false;
    bool is_mute = false;
    /// Prints the onsets as fast as possible, and sends nothing.
    bool prints_onsets = false;
    bool lists_inputs = false;
    bool ends_with_stdin = false;
};

/// Turns sound into the /audio messages, until a signal or the file's end. A missing input is waited for.
[[nodiscard]] Result<> listen(const ListenOptions& options);

}  // namespace limn::hosts
