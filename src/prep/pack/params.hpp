#pragma once

#include "formats/json.hpp"

namespace limn::prep {

/// A request's params. A value that is read wrongly is blank and goes to the report, so check() comes between reading
/// them and using them.
struct Params {
    [[nodiscard]] json::Node operator[](std::string_view key) const { return root[key]; }

    [[nodiscard]] Result<> check() const {
        if (report.failed()) return fail(Code::invalid_params, "{}", report.text());
        return {};
    }

    json::Node root;
    const Report& report;
};

}  // namespace limn::prep
