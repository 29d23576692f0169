#include "dmx/network.hpp"
