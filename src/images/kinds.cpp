#include "images/kinds.hpp"

#include <array>

#include "images/kind_list.hpp"

namespace limn::images {

#define LIMN_DECLARE_KIND(name) scene::ImageKind name##_kind();
LIMN_IMAGE_KINDS(LIMN_DECLARE_KIND)

std::span<const scene::ImageKind> kinds() {
#define LIMN_KIND_OF(name) name##_kind(),
    static const std::array all{LIMN_IMAGE_KINDS(LIMN_KIND_OF)};
    return all;
}

}  // namespace limn::images
