#include <algorithm>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "formats/json.hpp"
#include "formats/json_state.hpp"

namespace limn::json {

Node Node::operator[](std::string_view key) const {
    std::string path = path_ + (path_.empty() ? "" : ".") + printable(key);
    if (!is_object()) return {document_, nullptr, std::move(path), true};
    const auto found = value_->find(key);
    return {document_, found == value_->end() ? nullptr : &*found, std::move(path), false};
}

const nlohmann::json& Node::raw() const {
    static const nlohmann::json null;
    return value_ != nullptr ? *value_ : null;
}

bool Node::is_set() const {
    return value_ != nullptr && !value_->is_null();
}
bool Node::is_bool() const {
    return value_ != nullptr && value_->is_boolean();
}
bool Node::is_number() const {
    return value_ != nullptr && value_->is_number();
}
bool Node::is_string() const {
    return value_ != nullptr && value_->is_string();
}
bool Node::is_array() const {
    return value_ != nullptr && value_->is_array();
}
bool Node::is_object() const {
    return value_ != nullptr && value_->is_object();
}

bool Node::boolean(std::optional<bool> fallback) const {
    if (is_bool()) return value_->get<bool>();
    if (is_set() || !fallback) expected("true or false");
    return fallback.value_or(false);
}

double Node::number(std::optional<double> fallback) const {
    if (is_number()) {
        const auto value = value_->get<double>();
        if (std::abs(value) <= std::numeric_limits<float>::max()) return value;
        expected("a number between -3.4e38 and 3.4e38");
    } else if (is_set() || !fallback) {
        expected("a number");
    }
    return fallback.value_or(0);
}

std::int64_t Node::integer(std::optional<std::int64_t> fallback) const {
    if (is_number()) {
        constexpr double largest_exact = 0x1p53;
        const auto value = value_->get<double>();
        if (value == std::floor(value) && std::abs(value) <= largest_exact) return static_cast<std::int64_t>(value);
    }
    if (is_set() || !fallback) expected("a whole number");
    return fallback.value_or(0);
}

std::string Node::string(std::optional<std::string_view> fallback) const {
    if (is_string()) return value_->get<std::string>();
    if (is_set() || !fallback) expected("a string");
    return std::string(fallback.value_or(""));
}

double Node::number_in(double min, double max) const {
    if (is_number() && *value_ >= min && *value_ <= max) return number();
    expected(fmt::format("a number from {} to {}", min, max));
    return min;
}

int Node::integer_in(int min, int max) const {
    if (is_number() && *value_ >= min && *value_ <= max) return static_cast<int>(integer());
    expected(fmt::format("a whole number from {} to {}", min, max));
    return min;
}

double Node::number_or_warn(double fallback) const {
    if (is_number() || !is_set()) return number(fallback);
    expected(fmt::format("a number (using {})", fallback), Severity::warning);
    return fallback;
}

double Node::number_or_bool() const {
    return is_bool() ? static_cast<double>(boolean()) : number();
}

std::vector<double> Node::numbers(std::size_t count) const {
    std::vector<double> values(count);
    if (is_array() && value_->size() == count) {
        std::ranges::transform(items(), values.begin(), [](const Node& item) { return item.number(); });
    } else {
        expected(fmt::format("a list of {} numbers", count));
    }
    return values;
}

std::optional<std::size_t> Node::index_in(std::string_view what, std::span<const std::string_view> names,
                                          Severity severity) const {
    if (!is_string()) {
        expected(fmt::format("a string ({})", advice("", names)), severity);
        return std::nullopt;
    }
    const std::string typed = string();
    const auto found = std::ranges::find(names, typed);
    if (found != names.end()) return found - names.begin();
    unknown(what, typed, names, severity);
    return std::nullopt;
}

std::vector<Node> Node::items(std::size_t max) const {
    std::vector<Node> nodes;
    if (!is_array()) {
        if (is_set()) expected("a list");
    } else if (value_->size() > max) {
        error(fmt::format("has {} entries, over the limit of {}", value_->size(), max));
    } else {
        for (const auto& item : *value_) {
            nodes.push_back({document_, &item, fmt::format("{}[{}]", path_, nodes.size()), false});
        }
    }
    return nodes;
}

std::vector<std::pair<std::string, Node>> Node::members() const {
    std::vector<std::pair<std::string, Node>> nodes;
    if (is_object()) {
        for (const auto& member : value_->items()) nodes.emplace_back(member.key(), (*this)[member.key()]);
    } else if (is_set()) {
        expected("an object");
    }
    return nodes;
}

bool Node::expect_object(std::span<const std::string_view> known, Severity of_unknown) const {
    if (!is_object()) {
        expected("an object");
        return false;
    }
    for (const auto& member : value_->items()) {
        const std::string& key = member.key();
        if (key != "$schema" && !std::ranges::contains(known, key)) unknown("key", key, known, of_unknown);
    }
    return true;
}

bool Node::expect_version_1() const {
    if (is_number() && *value_ == 1) return true;
    expected("1, the only version that this limn reads");
    return false;
}

std::string Node::place() const {
    return path_.empty() ? document_->origin : fmt::format("{}: {}", document_->origin, path_);
}

void Node::report(Severity severity, std::string_view cause, Problem::Kind kind) const {
    if (silent_) return;
    document_->report->add({.severity = severity,
                            .text = fmt::format("{}: {}", place(), cause),
                            .kind = kind,
                            .origin = document_->origin,
                            .path = path_,
                            .cause = std::string(cause)});
}

void Node::expected(std::string_view what, Severity severity) const {
    report(severity,
           is_missing() ? fmt::format("is missing; expected {}", what)
                        : fmt::format("expected {}, found {}", what, printable(value_->dump())),
           Problem::Kind::wrong_value);
}

void Node::unknown(std::string_view what, std::string_view typed, std::span<const std::string_view> valid,
                   Severity severity) const {
    // Finding the nearest name is slow, and a huge file could ask for it a million times.
    const std::string hint = document_->report->is_full(severity) ? "" : advice(typed, valid);
    report(severity, fmt::format("unknown {} {}; {}", what, quote(typed), hint), Problem::Kind::unknown_name);
}

}  // namespace limn::json
