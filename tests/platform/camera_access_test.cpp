#include "platform/camera_access.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <future>

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

using CameraStatus = CameraPermission::Status;

TEST_CASE("The first use of a camera waits for the user's answer") {
    const bool is_granted = GENERATE(true, false);
    std::promise<CameraPermission::Answer> asked;
    const CameraPermission permission{.status = CameraStatus::undecided, .ask = [&](CameraPermission::Answer given) {
                                          asked.set_value(std::move(given));
                                      }};
    auto access = std::async(std::launch::async, [&] { return wait_for_camera_access(permission); });
    const CameraPermission::Answer answer = asked.get_future().get();
    CHECK(access.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
    answer(is_granted);
    if (is_granted) {
        CHECK(access.get().has_value());
    } else {
        CHECK_THAT(error_of(access.get()), ContainsSubstring("Privacy & Security > Camera"));
    }
}

TEST_CASE("A request for the camera that nobody answers ends, and a late answer does no harm") {
    CameraPermission::Answer answer;
    const CameraPermission permission{.status = CameraStatus::undecided,
                                      .ask = [&](CameraPermission::Answer given) { answer = std::move(given); }};
    CHECK_THAT(error_of(wait_for_camera_access(permission, std::chrono::milliseconds(1))),
               ContainsSubstring("nobody answered"));
    CHECK_NOTHROW(answer(true));
}

TEST_CASE("A camera permission that is settled is not asked for again") {
    const auto access = [](CameraStatus status) {
        return wait_for_camera_access({.status = status, .ask = [](const auto&) { FAIL("it asked"); }});
    };
    CHECK(access(CameraStatus::granted).has_value());
    CHECK_THAT(error_of(access(CameraStatus::denied)), ContainsSubstring("Privacy & Security > Camera"));
    CHECK_THAT(error_of(access(CameraStatus::restricted)), ContainsSubstring("administrator"));
}

}  // namespace
}  // namespace limn::test
