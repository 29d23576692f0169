#pragma once

#include "hosts/prep/scan_rig.hpp"
#include "prep/scan/stored_scan.hpp"

/// `limn scan surface` and `limn scan align`, for a canvas that several outputs share.
namespace limn::hosts {

[[nodiscard]] Result<> scan_shared_surface(const ScanRig& rig, const ScanFlags& flags);
[[nodiscard]] Result<> align_to_canvas(const ScanRig& rig, const prep::StoredCanvas& stored, const ScanFlags& flags);

}  // namespace limn::hosts
