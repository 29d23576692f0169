#include "formats/json_rewrite.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "formats/json.hpp"
#include "formats/json_outline.hpp"

namespace limn::json {
namespace {

class Rewriter {
public:
    using Value = nlohmann::ordered_json;

    explicit Rewriter(std::string_view text) : text_(text), line_end_(text.contains("\r\n") ? "\r\n" : "\n") {}

    [[nodiscard]] std::string value(const Outline& old, const Value& wanted) const {
        const std::string_view typed = slice(old.begin, old.end);
        const Value before = parsed(old);
        if (before == wanted) return std::string(typed);
        if (before.is_structured() && before.type() == wanted.type() && !before.empty()) return container(old, wanted);
        const std::string new_line = new_line_at(old.begin);
        return comments_of(typed, new_line) + printed(wanted, new_line);
    }

private:
    [[nodiscard]] std::string_view slice(std::size_t begin, std::size_t end) const {
        return text_.substr(begin, end - begin);
    }

    [[nodiscard]] Value parsed(const Outline& old) const {
        return Value::parse(slice(old.begin, old.end), nullptr, true, true);
    }

    /// A line break, with the indent of the line that holds this offset.
    [[nodiscard]] std::string new_line_at(std::size_t offset) const {
        const std::size_t line = text_.substr(0, offset).rfind('\n') + 1;
        return line_end_ + std::string(slice(line, text_.find_first_not_of(" \t", line)));
    }

    [[nodiscard]] static std::string printed(const Value& value, std::string_view new_line) {
        return replaced(json::printed(value), "\n", new_line);
    }

    [[nodiscard]] static std::string comments_of(std::string_view typed, std::string_view new_line) {
        std::string comments;
        for (const std::string_view comment : comments_in(typed))
            comments.append(comment).append(comment.starts_with("//") ? new_line : " ");
        return comments;
    }

    /// The space and comments between a child, or the opening bracket, and what comes next.
    [[nodiscard]] std::string gap_before(const Outline& parent, std::size_t index) const {
        const std::size_t end = index < parent.children.size() ? parent.children[index].key_begin : parent.end - 1;
        if (index == 0) return std::string(slice(parent.begin + 1, end));
        const Outline& before = parent.children[index - 1];
        std::string gap(slice(before.end, end));
        return before.comma ? gap.erase(*before.comma - before.end, 1) : gap;
    }

    /// An item's `id` or `name`, or null.
    [[nodiscard]] static Value identity_of(const Value& item) {
        return item.is_object() ? item.value("id", item.value("name", Value())) : Value();
    }

    /// For each old child, the index of the wanted one that takes its place. Members are matched by key, and items by
    /// their identity, in order.
    [[nodiscard]] std::vector<std::optional<std::size_t>> match(const Outline& old, const Value& wanted) const {
        std::vector<Value> identities;
        for (const auto& child : wanted.items())
            identities.push_back(wanted.is_object() ? Value(child.key()) : identity_of(child.value()));
        std::vector<std::optional<std::size_t>> matches;
        auto from = identities.begin();
        for (const Outline& child : old.children) {
            const auto found =
                std::find(from, identities.end(), wanted.is_object() ? Value(child.key) : identity_of(parsed(child)));
            matches.emplace_back();
            if (found == identities.end()) continue;
            matches.back() = static_cast<std::size_t>(found - identities.begin());
            if (wanted.is_array()) from = found + 1;
        }
        return matches;
    }

    [[nodiscard]] std::string container(const Outline& old, const Value& wanted) const {
        const auto matches = match(old, wanted);
        const auto wanted_at = [&](std::size_t index) {
            return std::next(wanted.begin(), static_cast<std::ptrdiff_t>(index));
        };
        const std::string new_line = new_line_at(old.children.back().key_begin);
        const bool is_on_one_line = !slice(old.begin, old.end).contains('\n');
        std::string out(1, text_[old.begin]);
        std::size_t last_value_end = 0;
        const auto add = [&](const std::string& child) {
            if (last_value_end > 0) out.insert(last_value_end, ",");
            last_value_end = out.append(child).size();
        };
        std::size_t next_new = 0;
        const auto add_new_ones_before = [&](std::size_t end) {
            for (; next_new < end; ++next_new) {
                if (std::ranges::contains(matches, next_new)) continue;
                out += is_on_one_line ? " " : new_line;
                const auto child = wanted_at(next_new);
                add((wanted.is_object() ? printed(child.key(), "") + ": " : "") + printed(*child, new_line));
            }
        };

        for (std::size_t index = 0; index < old.children.size(); ++index) {
            const Outline& child = old.children[index];
            const std::optional<std::size_t> kept = matches[index];
            // A new item goes between the comment that ends a line and those that lead the next.
            const std::string gap = gap_before(old, index);
            const std::size_t line_end = end_of_first_line(gap);
            out += gap.substr(0, line_end);
            if (kept && wanted.is_array()) add_new_ones_before(*kept);
            out += gap.substr(line_end);
            if (kept) {
                add(std::string(slice(child.key_begin, child.begin)) + value(child, *wanted_at(*kept)));
            } else {
                out += comments_of(slice(child.key_begin, child.end), new_line);
                trim_before(out, gap_before(old, index + 1));
            }
        }
        const std::string closing = gap_before(old, old.children.size());
        const std::size_t last_comment_end = closing.find_last_not_of(" \t\r\n") + 1;
        out += closing.substr(0, last_comment_end);
        add_new_ones_before(wanted.size());
        return out + closing.substr(last_comment_end) + text_[old.end - 1];
    }

    /// The first line break in a gap that is not within a comment, or else 0.
    [[nodiscard]] static std::size_t end_of_first_line(std::string_view gap) {
        std::size_t line_end = gap.find_first_of("\r\n");
        for (const std::string_view comment : comments_in(gap)) {
            const auto begin = static_cast<std::size_t>(comment.data() - gap.data());
            if (begin < line_end) line_end = gap.find_first_of("\r\n", begin + comment.size());
        }
        return line_end == std::string_view::npos ? 0 : line_end;
    }

    /// Drops the space that led a removed child, unless it holds the line break that a comment needs.
    static void trim_before(std::string& out, std::string_view next_gap) {
        const std::size_t space = out.find_last_not_of(" \t\r\n") + 1;
        const bool is_line_ended_next = next_gap.starts_with('\n') || next_gap.starts_with("\r\n");
        if (is_line_ended_next || out.find('\n', space) == std::string::npos) out.erase(space);
    }

    std::string_view text_;
    std::string line_end_;
};

}  // namespace

std::string printed(const nlohmann::ordered_json& value) {
    using Value = nlohmann::ordered_json;
    if (!value.is_structured() || value.empty()) return value.dump(-1, ' ', false, Value::error_handler_t::replace);
    const auto is_flat = [](const Value& part) { return std::ranges::none_of(part, &Value::is_structured); };
    const auto is_short = [&](const Value& part) { return !part.is_object() && is_flat(part); };
    std::vector<std::string> parts;
    for (const auto& [key, part] : value.items())
        parts.push_back((value.is_object() ? printed(key) + ": " : "") + printed(part));
    const bool is_list = value.is_array();
    if (is_list && is_flat(value)) return fmt::format("[{}]", fmt::join(parts, ", "));
    if (!is_list && std::ranges::all_of(value, is_short)) return fmt::format("{{ {} }}", fmt::join(parts, ", "));
    const std::string lines = replaced(fmt::format("\n{}", fmt::join(parts, ",\n")), "\n", "\n  ");
    return is_list ? '[' + lines + "\n]" : '{' + lines + "\n}";
}

std::string rewritten(std::string_view text, const nlohmann::ordered_json& wanted) {
    const Outline root = Outline::of(text);
    return std::string(text.substr(0, root.begin)) + Rewriter(text).value(root, wanted) +
           std::string(text.substr(root.end));
}

std::string with_comments_of(std::string_view old, std::string fresh) {
    Report ignored;
    if (!Document::parse(old, "", ignored) || comments_in(old).empty()) return fresh;
    if (!Document::parse(fresh, "", ignored) || !comments_in(fresh).empty()) return fresh;
    return rewritten(old, nlohmann::ordered_json::parse(fresh));
}

}  // namespace limn::json
