#pragma once

#include <nlohmann/json.hpp>

#include "formats/json.hpp"

/// Apart from json.hpp, which thereby stays free of the large JSON header.
struct limn::json::Document::State {
    nlohmann::json value;
    std::string text;
    std::string origin;
    Report* report = nullptr;
};
