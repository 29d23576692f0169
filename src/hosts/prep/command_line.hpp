#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "base/error.hpp"

namespace limn::hosts {

/// What the command line asked for. It is set during parsing, and run after it.
using ChosenCommand = std::function<Result<>()>;

/// Each adds one command of limn-prep, with its subcommands. `chosen` must outlive the parsing.
void add_models_command(CLI::App& app, ChosenCommand& chosen);
void add_pack_command(CLI::App& app, ChosenCommand& chosen);
void add_scan_command(CLI::App& app, ChosenCommand& chosen);

}  // namespace limn::hosts
