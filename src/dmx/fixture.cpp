#include "dmx/fixture.hpp"

#include "base/dmx_levels.hpp"

namespace limn::dmx {

ChannelAddress Fixture::address_of(int pixel) const {
    const auto width = static_cast<int>(layout.size());
    const int in_first_universe = (dmx_channels + 1 - address.channel) / width;
    if (pixel < in_first_universe) return {address.universe, address.channel + (pixel * width)};
    const int in_each = dmx_channels / width;
    const int past = pixel - in_first_universe;
    return {address.universe + 1 + (past / in_each), 1 + (past % in_each * width)};
}

ChannelAddress Fixture::last_address() const {
    ChannelAddress last = address_of(pixels - 1);
    last.channel += static_cast<int>(layout.size()) - 1;
    return last;
}

}  // namespace limn::dmx
