#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace limn {

enum class Severity : std::uint8_t { note, warning, error };

[[nodiscard]] std::string_view name_of(Severity severity);

struct Problem {
    /// Lets a client word its own advice.
    enum class Kind : std::uint8_t { other, syntax, unknown_name, wrong_value, shader, clip };

    Severity severity = Severity::error;
    /// The whole message: "origin: path: cause".
    std::string text;
    Kind kind = Kind::other;
    /// The parts of the message, where they are known. `path` is a JSON path, such as bindings[2].id.
    std::string origin;
    std::string path;
    std::string cause;
    /// The ids of the bindings that it concerns, where no path says so.
    std::vector<std::string> bindings;
};

/// All that is wrong with a user's files. Readers add to it and go on, so that one run shows every problem.
class Report {
public:
    /// A repeated problem is listed once, and so many of each severity at most.
    static constexpr std::size_t max_listed = 100;

    void add(Problem problem);
    void add(Severity severity, std::string text) { add({.severity = severity, .text = std::move(text)}); }
    void error(std::string text) { add(Severity::error, std::move(text)); }
    void warning(std::string text) { add(Severity::warning, std::move(text)); }
    void note(std::string text) { add(Severity::note, std::move(text)); }

    /// Adds another report's problems, none of them as worse than `max_severity`.
    void append(const Report& other, Severity max_severity = Severity::error);

    /// Counts unlisted errors too, so that a step can compare it before and after.
    [[nodiscard]] std::size_t error_count() const { return error_count_; }
    [[nodiscard]] bool failed() const { return error_count_ > 0; }
    [[nodiscard]] bool is_full(Severity severity) const;
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

    /// The problems of one severity, a line each.
    [[nodiscard]] std::string text(Severity severity = Severity::error) const;
    /// The warnings, for a reader who knows which file they are of.
    [[nodiscard]] std::vector<std::string> warnings_in_file() const;

    /// Writes the errors and warnings to the log.
    void log() const;

private:
    std::vector<Problem> problems_;
    std::size_t error_count_ = 0;
};

}  // namespace limn
