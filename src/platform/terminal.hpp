#pragma once

namespace limn {

/// The width of the terminal that the standard error goes to. It is 0 if that is no terminal, or one that cannot
/// redraw a line.
[[nodiscard]] int terminal_columns();

}  // namespace limn
