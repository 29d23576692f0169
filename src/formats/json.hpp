#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/report.hpp"
#include "platform/files.hpp"

namespace limn::json {

class Node;

/// JSON as people type it: comments are allowed. It must not outlive the report that it is given.
class Document {
public:
    /// `origin` leads every message. Text that is not JSON is reported, and gives nothing.
    [[nodiscard]] static std::optional<Document> parse(std::string_view text, std::string origin, Report& report);
    [[nodiscard]] static std::optional<Document> read(const Path& path, Report& report);

    /// A value that a program sent. It has no text.
    [[nodiscard]] static Document of(const nlohmann::json& value, std::string origin, Report& report);

    [[nodiscard]] Node root() const;
    /// As typed.
    [[nodiscard]] const std::string& text() const;

    struct State;

private:
    explicit Document(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

/// A place in a Document, which may be empty. Reading it as the wrong type reports the file, the JSON path,
/// the value and what would be valid, and gives a blank value. So a reader is a straight list of fields, with
/// one look at the report at its end. Places under a value that was the wrong type report nothing more.
class Node {
public:
    [[nodiscard]] Node operator[](std::string_view key) const;

    /// Null where it is missing.
    [[nodiscard]] const nlohmann::json& raw() const;

    [[nodiscard]] bool is_missing() const { return value_ == nullptr; }
    /// Neither missing nor null.
    [[nodiscard]] bool is_set() const;
    [[nodiscard]] bool is_bool() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_string() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;

    /// With a fallback, a value that is not set is no error.
    [[nodiscard]] bool boolean(std::optional<bool> fallback = {}) const;
    /// Within the range of a 32-bit float.
    [[nodiscard]] double number(std::optional<double> fallback = {}) const;
    [[nodiscard]] std::int64_t integer(std::optional<std::int64_t> fallback = {}) const;
    [[nodiscard]] std::string string(std::optional<std::string_view> fallback = {}) const;
    /// With no fallback, and within these ends.
    [[nodiscard]] double number_in(double min, double max) const;
    [[nodiscard]] int integer_in(int min, int max) const;
    /// A value that is set but is no number only warns.
    [[nodiscard]] double number_or_warn(double fallback) const;
    /// True is 1 and false is 0, since people type those for a switch such as @mute.
    [[nodiscard]] double number_or_bool() const;
    /// Always `count` long.
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;

    /// The enum value whose name this string is.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> choice(std::string_view what, std::span<const std::string_view> names,
                                             Severity severity = Severity::error) const {
        return index_in(what, names, severity).transform([](std::size_t index) { return static_cast<Enum>(index); });
    }

    /// None if the value is not set. More than `max` is an error that gives none.
    [[nodiscard]] std::vector<Node> items(std::size_t max = SIZE_MAX) const;
    /// Sorted by key. None if the value is not set.
    [[nodiscard]] std::vector<std::pair<std::string, Node>> members() const;

    /// Whether this is an object. It is an error if not, and each key outside `known` is reported.
    bool expect_object(std::span<const std::string_view> known, Severity of_unknown = Severity::warning) const;
    bool expect_object(std::initializer_list<std::string_view> known) const {
        return expect_object(std::span(known.begin(), known.size()));
    }
    /// Whether this is the format version 1. It is an error if not.
    bool expect_version_1() const;

    /// "file: bindings[2].id"
    [[nodiscard]] std::string place() const;
    void report(Severity severity, std::string_view cause, Problem::Kind kind = Problem::Kind::other) const;
    void error(std::string_view cause) const { report(Severity::error, cause); }
    void warning(std::string_view cause) const { report(Severity::warning, cause); }
    /// Reports "expected <what>, found <this value>".
    void expected(std::string_view what, Severity severity = Severity::error) const;
    /// Reports "unknown <what> <typed>", with the nearest and the valid ones.
    void unknown(std::string_view what, std::string_view typed, std::span<const std::string_view> valid,
                 Severity severity = Severity::error) const;

private:
    friend class Document;

    Node(const Document::State* document, const nlohmann::json* value, std::string path, bool silent)
        : document_(document), value_(value), path_(std::move(path)), silent_(silent) {}

    [[nodiscard]] std::optional<std::size_t> index_in(std::string_view what, std::span<const std::string_view> names,
                                                      Severity severity) const;

    const Document::State* document_;
    const nlohmann::json* value_;
    std::string path_;
    bool silent_;
};

/// Indented by 2, with a final newline. Bytes that are not UTF-8 are replaced.
[[nodiscard]] std::string pretty(const nlohmann::json& value);
/// On one line, with a final newline.
[[nodiscard]] std::string line(const nlohmann::json& value);

/// With each fraction as a 32-bit float would hold it, which is how the protocol gives numbers.
[[nodiscard]] nlohmann::json in_single_precision(nlohmann::json value);

}  // namespace limn::json
