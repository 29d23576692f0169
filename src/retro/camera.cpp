#include "retro/camera.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <bit>
#include <cmath>

namespace limn::retro {
namespace {

double aspect_of(Size screen) {
    return static_cast<double>(screen.width) / screen.height;
}

}  // namespace

double field_of_view_for(Size screen) {
    if (aspect_of(screen) >= 1.6) return 62;
    return aspect_of(screen) <= 0.75 ? 95 : 72;
}

std::array<float, 16> Camera::to_clip() const {
    constexpr double nearest = 0.1;
    constexpr double farthest = 600;
    glm::mat4 matrix =
        glm::perspectiveRH_ZO(glm::radians(field_of_view_for(screen)), aspect_of(screen), nearest, farthest);
    matrix = glm::rotate(matrix, -rotation[2], {0, 0, 1});
    matrix = glm::rotate(matrix, -rotation[1], {0, 1, 0});
    matrix = glm::rotate(matrix, -rotation[0], {1, 0, 0});
    return std::bit_cast<std::array<float, 16>>(glm::translate(matrix, -std::bit_cast<glm::vec3>(position)));
}

float Camera::focal_px() const {
    return static_cast<float>(0.5 * screen.height / std::tan(glm::radians(field_of_view_for(screen)) / 2));
}

}  // namespace limn::retro
