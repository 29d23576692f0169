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

private:
    [[nodiscard]] bool is_at(std::string_view any) const { return at_ < text_.size() && any.contains(text_[at_]); }
    void move_to(std::size_t found) { at_ = std::min(found, text_.size()); }

    /// Skips comments too.
    void skip_space() {
        constexpr std::string_view space = " \t\r\n";
        for (move_to(text_.find_first_not_of(space, at_)); is_at("/"); move_to(text_.find_first_not_of(space, at_))) {
            const bool is_block = text_.substr(at_, 2) == "/*";
            move_to(is_block ? text_.find("*/", at_ + 2) : text_.find_first_of("\r\n", at_));
            at_ += is_block ? 2 : 0;
        }
    }

    void read_children(Outline& parent) {
        const bool is_object = text_[at_++] == '{';
        for (skip_space(); at_ < text_.size() && !is_at("]}"); skip_space()) {
            std::string key;
            if (is_object) {
                const Outline quoted = value();
                key = nlohmann::json::parse(text_.substr(quoted.begin, quoted.end - quoted.begin));
                skip_space();
                ++at_;
            }
            Outline& child = parent.children.emplace_back(value());
            child.key = std::move(key);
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

const Outline* Outline::find(std::string_view name) const {
    const auto last_first = std::views::reverse(children);
    const auto found = std::ranges::find(last_first, name, &Outline::key);
    return found != last_first.end() ? &*found : nullptr;
}

}  // namespace limn::json
