#include "input/osc.hpp"

#include <bit>
#include <cstdint>
#include <locale>
#include <sstream>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace limn::input {
namespace {

/// Some senders have only text. It counts if the whole of it is a decimal number, such as "-0.5" or "1e3".
std::optional<double> number_in_text(std::string_view text) {
    text = trimmed(text);
    if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double number = 0;
    return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

std::string padded_string(std::string_view text) {
    return std::string(text).append(4 - (text.size() % 4), '\0');
}

/// Reads one message or bundle. Each level of nesting takes 20 bytes, so the packet's size bounds the recursion.
class Reader {
public:
    Reader(std::string_view bytes, std::size_t offset) : rest_(bytes), offset_(offset) {}

    Result<> read_into(std::vector<OscMessage>& messages) {
        if (rest_.starts_with(std::string_view("#bundle\0", 8))) return read_bundle(messages);
        if (!rest_.starts_with('/')) return fault("expected an address that begins with '/', or \"#bundle\"");
        OscMessage message{.address = LIMN_TRY(string())};
        // Early senders wrote no type tags for a message with no arguments.
        if (!rest_.empty()) {
            if (!rest_.starts_with(',')) return fault("expected type tags that begin with ','");
            for (const char tag : LIMN_TRY(string()).substr(1)) {
                if (tag == '[' || tag == ']') continue;
                // The first of its four bytes is a port.
                if (tag == 'm' && rest_.size() >= 4) message.midi.push_back(rest_.substr(1, 3));
                message.arguments.push_back(LIMN_TRY(argument(tag, message)));
                message.tags += tag;
            }
        }
        messages.push_back(std::move(message));
        return {};
    }

private:
    Result<> read_bundle(std::vector<OscMessage>& messages) {
        constexpr std::size_t name_and_time_tag = 16;
        LIMN_TRY(take(name_and_time_tag));
        while (!rest_.empty()) {
            const std::uint32_t size = LIMN_TRY(number<std::uint32_t>());
            const std::size_t start = offset_;
            LIMN_TRY(Reader(LIMN_TRY(take(size)), start).read_into(messages));
        }
        return {};
    }

    Result<std::optional<double>> argument(char tag, OscMessage& message) {
        const auto no_number = [](std::string_view /*skipped*/) { return std::optional<double>(); };
        switch (tag) {
            case 'i': return static_cast<std::int32_t>(LIMN_TRY(number<std::uint32_t>()));
            case 'h': return static_cast<double>(static_cast<std::int64_t>(LIMN_TRY(number<std::uint64_t>())));
            case 'f': return std::bit_cast<float>(LIMN_TRY(number<std::uint32_t>()));
            case 'd': return std::bit_cast<double>(LIMN_TRY(number<std::uint64_t>()));
            case 's':
            case 'S': return number_in_text(message.texts.emplace_back(LIMN_TRY(string())));
            case 'b': return take(padded(LIMN_TRY(number<std::uint32_t>()))).transform(no_number);
            case 'c':
            case 'r':
            case 'm': return take(4).transform(no_number);
            case 't': return take(8).transform(no_number);
            case 'T':
            case 'F':
            case 'N':
            case 'I': return std::nullopt;
            default: return fault(fmt::format("unknown type tag {}", quote(std::string_view(&tag, 1))));
        }
    }

    static std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

    Result<std::string_view> take(std::size_t size) {
        if (size > rest_.size())
            return fault(fmt::format("is cut off: {} bytes are needed and {} are left", size, rest_.size()));
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        offset_ += size;
        return taken;
    }

    Result<std::string_view> string() {
        const std::size_t length = rest_.find('\0');
        if (length == std::string_view::npos) return fault("a string has no end");
        return LIMN_TRY(take(padded(length + 1))).substr(0, length);
    }

    template <class Unsigned>
    Result<Unsigned> number() {
        Unsigned value = 0;
        for (const char byte : LIMN_TRY(take(sizeof(Unsigned))))
            value = (value << 8U) | static_cast<unsigned char>(byte);
        return value;
    }

    [[nodiscard]] std::unexpected<Error> fault(std::string_view cause) const {
        return fail(Code::invalid, "byte {}: {}", offset_, cause);
    }

    std::string_view rest_;
    std::size_t offset_;
};

}  // namespace

std::string osc_packet(std::string_view address, std::span<const double> numbers) {
    std::string packet = padded_string(address) + padded_string(',' + std::string(numbers.size(), 'f'));
    for (const double number : numbers) {
        const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(number));
        for (const int shift : {24, 16, 8, 0}) packet += static_cast<char>(bits >> shift);
    }
    return packet;
}

std::string osc_text_packet(std::string_view address, std::string_view text) {
    return padded_string(address) + padded_string(",s") + padded_string(text);
}

Result<std::vector<OscMessage>> parse_osc(std::string_view packet) {
    if (packet.size() > limits::osc_packet_bytes) {
        return fail(Code::too_large, "is over the limit of {} bytes", limits::osc_packet_bytes);
    }
    std::vector<OscMessage> messages;
    LIMN_TRY(Reader(packet, 0).read_into(messages));
    return messages;
}

}  // namespace limn::input
