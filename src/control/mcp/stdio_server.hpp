#pragma once

#include <iosfwd>
#include <string>

namespace limn::control::mcp {

/// Serves the Model Context Protocol, a message a line, until `in` ends. It speaks the stateless revision, and those
/// before it that begin with a handshake. The engine at `address` need not be running yet.
void serve(std::istream& in, std::ostream& out, const std::string& address, const std::string& token);

}  // namespace limn::control::mcp
