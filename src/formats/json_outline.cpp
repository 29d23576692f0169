#include "formats/json_outline.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

namespace limn::json {
namespace {

class OutlineReader {
public:
    explicit OutlineReader(std::string_view text) : text_(text) {}

    Outline value() {
        skip_space();
        Outline outline{.begin = at_};
        if (is_at("{[")) {
            read_children(outline);
        } else if (is_at("\"")) {
            for (++at_; at_ < text_.size() && !is_at("\""); ++at_) at_ += is_at("\\") ? 1 : 0;
            ++at_;
        } else {
            move_to(text_.find_first_of(",]}/ \t\r\n", at_ + 1));
        }
        outline.end = at_;
        return outline;
    }

    std::vector<std::string_view> comments() {
        std::vector<std::string_view> found;
        for (move_to(text_.find_first_of("\"/")); at_ < text_.size(); move_to(text_.find_first_of("\"/", at_))) {
            if (is_at("/")) {
                found.push_back(comment());
            } else {
                value();
            }
        }
        return found;
    }

private:
    [[nodiscard]] bool is_at(std::string_view any) const { return at_ < text_.size() && any.contains(text_[at_]); }
    void move_to(std::size_t found) { at_ = std::min(found, text_.size()); }

    /// Skips comments too.
    void skip_space() {
        constexpr std::string_view space = " \t\r\n";
        for (move_to(text_.find_first_not_of(space, at_)); is_at("/"); move_to(text_.find_first_not_of(space, at_)))
            comment();
    }

    std::string_view comment() {
        const std::size_t begin = at_;
        const bool is_block = text_.substr(at_, 2) == "/*";
        move_to(is_block ? text_.find("*/", at_ + 2) : text_.find_first_of("\r\n", at_));
        at_ += is_block ? 2 : 0;
        return text_.substr(begin, at_ - begin);
    }

    void read_children(Outline& parent) {
        const bool is_object = text_[at_++] == '{';
        for (skip_space(); at_ < text_.size() && !is_at("]}"); skip_space()) {
            const std::size_t key_begin = at_;
            std::string key;
            if (is_object) {
                const Outline quoted = value();
                key = nlohmann::json::parse(text_.substr(quoted.begin, quoted.end - quoted.begin));
                skip_space();
                ++at_;
            }
            Outline& child = parent.children.emplace_back(value());
            child.key = std::move(key);
            child.key_begin = key_begin;
            skip_space();
            if (is_at(",")) child.comma = at_++;
        }
        ++at_;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace

Outline Outline::of(std::string_view text) {
    return OutlineReader(text).value();
}

std::vector<std::string_view> comments_in(std::string_view text) {
    return OutlineReader(text).comments();
}

const Outline* Outline::find(std::string_view name) const {
    const auto last_first = std::views::reverse(children);
    const auto found = std::ranges::find(last_first, name, &Outline::key);
    return found != last_first.end() ? &*found : nullptr;
}

}  // namespace limn::json
