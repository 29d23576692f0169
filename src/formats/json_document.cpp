#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json.hpp"
#include "formats/json_state.hpp"

namespace limn::json {
namespace {

using Json = nlohmann::json;

/// A first pass that builds nothing, so that deep nesting is refused before anything recurses into it.
class Checker final : public nlohmann::json_sax<Json> {
public:
    Checker(std::string_view text, const std::string& origin, Report& report)
        : text_(text), origin_(origin), report_(report) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return descend(); }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return ascend(); }
    bool end_array() override { return ascend(); }

    bool key(string_t& name) override {
        if (!keys_.back().insert(name).second) {
            report_.warning(
                fmt::format("{}: the key {} stands twice in one object; the last one counts", origin_, quote(name)));
        }
        return true;
    }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const Json::exception& problem) override {
        const std::string_view before = text_.substr(0, bytes_read - 1);
        const std::size_t line_start = before.rfind('\n') + 1;
        std::string_view cause = problem.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);

        const std::size_t previous = before.find_last_not_of(" \t\r\n");
        const bool after_comma = previous != std::string_view::npos && before[previous] == ',';
        const bool at_closer = text_.substr(before.size()).find_first_of("]}") == 0;
        if (after_comma && at_closer) cause = "a comma stands before this closing bracket; remove the comma";
        const bool is_past_ascii =
            before.size() < text_.size() && static_cast<unsigned char>(text_[before.size()]) > 127;
        if (is_past_ascii && cause.starts_with("invalid literal"))
            cause = "a character that JSON does not allow here, such as a curly quote or a no-break space";

        const std::string placed = fmt::format("line {}:{}: not valid JSON: {}", std::ranges::count(before, '\n') + 1,
                                               before.size() - line_start + 1, printable(cause, 200));
        report_.add(
            {.text = origin_ + ": " + placed, .kind = Problem::Kind::syntax, .origin = origin_, .cause = placed});
        return false;
    }

private:
    bool descend() {
        keys_.emplace_back();
        if (keys_.size() <= limits::json_depth) return true;
        report_.error(fmt::format("{}: is nested deeper than the limit of {} levels", origin_, limits::json_depth));
        return false;
    }

    bool ascend() {
        keys_.pop_back();
        return true;
    }

    std::string_view text_;
    const std::string& origin_;
    Report& report_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

std::optional<Document> Document::parse(std::string_view text, std::string origin, Report& report) {
    if (trimmed(text).empty()) {
        report.error(origin + ": is empty; expected JSON");
        return std::nullopt;
    }
    constexpr bool with_comments = true;
    Checker checker(text, origin, report);
    if (!Json::sax_parse(text, &checker, Json::input_format_t::json, true, with_comments)) return std::nullopt;
    return Document(std::make_shared<State>(Json::parse(text, nullptr, false, with_comments), std::string(text),
                                            std::move(origin), &report));
}

std::optional<Document> Document::read(const Path& path, Report& report) {
    const auto text = read_text(path, limits::json_bytes);
    if (text) return parse(*text, path.string(), report);
    report.error(text.error().message);
    return std::nullopt;
}

Document Document::of(const Json& value, std::string origin, Report& report) {
    return Document(std::make_shared<State>(value, "", std::move(origin), &report));
}

Node Document::root() const {
    return {state_.get(), &state_->value, "", false};
}

const std::string& Document::text() const {
    return state_->text;
}

std::string pretty(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json in_single_precision(Json value) {
    if (value.is_number_float()) return static_cast<float>(value.get<double>());
    if (value.is_structured()) {
        for (Json& inner : value) inner = in_single_precision(std::move(inner));
    }
    return value;
}

}  // namespace limn::json
