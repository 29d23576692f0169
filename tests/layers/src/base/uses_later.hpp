#include "gpu/device.hpp"
