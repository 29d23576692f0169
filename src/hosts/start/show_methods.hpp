#pragma once

#include "hosts/show/show_host.hpp"

namespace limn::hosts {

/// Adds what the host of a running show answers: which show it is, its setup, closing it and the network.
void add_show_methods(control::HostMethods& methods, const HostedShow& show, bool has_start_page);

}  // namespace limn::hosts
