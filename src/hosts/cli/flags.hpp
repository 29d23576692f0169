#pragma once

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <span>
#include <string>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/image.hpp"
#include "gpu/adapter_choice.hpp"
#include "hosts/cli/remote_flags.hpp"

/// What the programs' command lines share.
namespace limn::hosts {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_flags = 2;

/// An option read by one of limn's own parsers, whose error becomes a bad flag.
template <class Value, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, Value& value, Parse parse,
                        const std::string& help) {
    const auto store = [name, &value, parse](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) throw CLI::ValidationError(name, parsed.error().message);
        value = *parsed;
    };
    return command.add_option_function<std::string>(name, store, help);
}

/// It may be as large as a canvas.
inline Result<Size> parse_size(const std::string& text) {
    Size size;
    const char* const end = text.data() + text.size();
    const char* const cross = std::from_chars(text.data(), end, size.width).ptr;
    if (cross == end || (*cross != 'x' && *cross != 'X') || std::from_chars(cross + 1, end, size.height).ptr != end) {
        return fail(Code::invalid, "expected WIDTHxHEIGHT, such as 1920x1080, found {}", quote(text));
    }
    return check_canvas_size(size.width, size.height).transform([&] { return size; });
}

inline void add_remote_flags(CLI::App& command, RemoteFlags& flags) {
    command.add_option("--ws-addr", flags.address, "Where the engine is")
        ->envname("WZRD_ENGINE_WS")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    command.add_option("--token", flags.token, "The show's token, for an engine on another machine");
    command.add_option("--scene", flags.scene, "Take the token from this show")->type_name("FILE");
}

/// It sets a variable, so that it also holds in every process that this one starts.
inline void add_gpu_flag(CLI::App& command) {
    const auto choose = [](const std::string& name) { ::setenv(gpu::gpu_variable, name.c_str(), 1); };
    command.add_option_function<std::string>("--gpu", choose, "A part of a GPU's name [the fastest that suits]")
        ->type_name("NAME");
}

/// Parses one of `names`, to its index.
template <class Enum>
auto one_of(std::string_view what, std::span<const std::string_view> names) {
    return [what, names](std::string_view text) -> Result<Enum> {
        const auto found = std::ranges::find(names, text);
        if (found != names.end()) return static_cast<Enum>(found - names.begin());
        return fail(Code::invalid, "unknown {} {}; {}", what, quote(text), advice(text, names));
    };
}

template <class Number>
auto number_in(Number min, Number max) {
    return [min, max](std::string_view text) -> Result<Number> {
        double number = 0;
        const bool is_in_range = CLI::detail::lexical_cast(std::string(text), number) && number >= min && number <= max;
        if (is_in_range && static_cast<Number>(number) == number) return static_cast<Number>(number);
        return fail(Code::invalid, "expected a {}number from {} to {}, found {}", std::integral<Number> ? "whole " : "",
                    min, max, quote(text));
    };
}

}  // namespace limn::hosts
