#include "control/access.hpp"

#include "tests/support/show.hpp"

namespace limn::test {
namespace {

Result<> allow_request(const control::RequestInfo& request) {
    return control::allow_request(request, {"stage.local", "192.0.2.1", "[2001:db8::1]"}, "secret");
}

TEST_CASE("A peer on another machine needs the token") {
    constexpr std::string_view host = "192.0.2.1:9123";
    CHECK(allow_request({.is_loopback = true, .host = host, .target = "/"}));
    CHECK(allow_request({.host = host, .target = "/?token=secret"}));
    CHECK(allow_request({.host = "[2001:db8::1]", .target = "/ws?a=b&token=secret&c"}));
    CHECK(allow_request({.host = "Stage.Local:80", .authorization = "Bearer secret", .target = "/"}));
    for (const char* target : {"/", "/?token=", "/?token=secre", "/?token=secrets", "/?xtoken=secret", "/secret"})
        CHECK_THAT(error_of(allow_request({.host = host, .target = target})), ContainsSubstring("limn url"));
}

TEST_CASE("The token lets in no other site's page or name") {
    constexpr std::string_view target = "/?token=secret";
    CHECK(allow_request({.host = "stage.local:1", .origin = "http://stage.local:1", .target = target}));
    CHECK(!allow_request({.host = "stage.local:1", .origin = "http://stage.local:2", .target = target}));
    CHECK(!allow_request({.host = "stage.local:1", .origin = "", .target = target}));
    CHECK(!allow_request({.host = "stage.local.example.invalid:1", .target = target}));
    CHECK(!allow_request({.host = "", .target = target}));
}

}  // namespace
}  // namespace limn::test
