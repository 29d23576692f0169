#include <nlohmann/json.hpp>

#include "tests/fuzz/targets.hpp"

namespace limn::fuzz {
namespace {

using Json = nlohmann::json;

template <class List>
auto& any_of(List& list, std::mt19937& dice) {
    return list[dice() % list.size()];
}

void gather(Json& value, std::vector<Json*>& places) {
    places.push_back(&value);
    if (!value.is_structured()) return;
    for (Json& inner : value) gather(inner, places);
}

Json& any_place(Json& document, std::mt19937& dice) {
    std::vector<Json*> places;
    gather(document, places);
    return *any_of(places, dice);
}

void change_value(Json& document, Json donor, std::mt19937& dice) {
    static const Json awkward =
        Json::parse(R"([null, true, 0, -1, 1, 0.5, 1e-320, 3e38, -3e38, 1e308, 2147483648, 65536,
        9223372036854775807, 18446744073709551615, "", " ", "\u0000", "é", "{}", "..", [], {}, [[]], [0, 0], {"driver": "const"}])");
    Json& place = any_place(document, dice);
    const Json other = dice() % 2 == 0 || donor.is_discarded() ? any_of(awkward, dice) : any_place(donor, dice);
    const auto way = dice() % 4;
    if (way == 0 && place.is_structured() && !place.empty()) {
        place.erase(std::next(place.begin(), dice() % place.size()));
    } else if (way == 1 && place.is_array()) {
        place.push_back(place.empty() ? other : Json(any_of(place, dice)));
    } else if (way == 1 && place.is_object() && other.is_object()) {
        place.update(other);
    } else {
        place = other;
    }
}

}  // namespace

std::string mutated(std::string input, const Target& target, std::mt19937& dice) {
    const std::string& donor = any_of(target.seeds, dice);
    if (Json document = Json::parse(input, nullptr, false); document.is_structured() && dice() % 8 != 0) {
        change_value(document, Json::parse(donor, nullptr, false), dice);
        return document.dump();
    }
    const std::size_t at = dice() % (input.size() + 1);
    const auto way = dice() % 4;
    if (way == 0) return input.erase(at, 1 + (dice() % 8));
    if (way == 1) return input.insert(at, donor, dice() % donor.size(), 1 + (dice() % 24));
    return input.replace(at, 1, 1, static_cast<char>(way == 2 ? dice() : 255 * (dice() % 2)));
}

}  // namespace limn::fuzz
