#include "media/hap_frame.hpp"

#include <snappy-c.h>

#include <algorithm>

namespace limn::media {
namespace {

using Bytes = std::span<const std::uint8_t>;

enum Compressor : std::uint8_t { none = 0xA, snappy = 0xB, chunks = 0xC };
enum SectionType : std::uint8_t { instructions = 1, chunk_compressors = 2, chunk_sizes = 3, chunk_offsets = 4 };

std::unexpected<Error> damaged() {
    return fail(Code::invalid, "is damaged");
}

Result<Bytes> part_of(Bytes bytes, std::size_t offset, std::size_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) return damaged();
    return bytes.subspan(offset, size);
}

Result<std::size_t> little_endian(Bytes bytes, std::size_t offset, std::size_t size) {
    const Bytes digits = LIMN_TRY(part_of(bytes, offset, size));
    std::size_t value = 0;
    while (size > 0) value = (value << 8) | digits[--size];
    return value;
}

struct Section {
    std::uint8_t type = 0;
    Bytes content;
};

/// Three bytes of size and one of type. A size of 0 means that four more bytes hold it.
Result<Section> take_section(Bytes& bytes) {
    const std::size_t header = LIMN_TRY(little_endian(bytes, 0, 4));
    const std::size_t short_size = header & 0xFFFFFF;
    const std::size_t header_bytes = short_size == 0 ? 8 : 4;
    const std::size_t size = short_size == 0 ? LIMN_TRY(little_endian(bytes, 4, 4)) : short_size;
    const Section section{static_cast<std::uint8_t>(header >> 24), LIMN_TRY(part_of(bytes, header_bytes, size))};
    bytes = bytes.subspan(header_bytes + size);
    return section;
}

/// Writes to the front of `out`, which it then moves past what it wrote.
Result<> expand(int compressor, Bytes packed, std::span<std::uint8_t>& out) {
    std::size_t size = compressor == snappy ? out.size() : packed.size();
    if (compressor == none && size <= out.size()) {
        std::ranges::copy(packed, out.begin());
    } else if (compressor != snappy || snappy_uncompress(reinterpret_cast<const char*>(packed.data()), packed.size(),
                                                         reinterpret_cast<char*>(out.data()), &size) != SNAPPY_OK) {
        return damaged();
    }
    out = out.subspan(size);
    return {};
}

Result<> expand_chunks(Bytes content, std::span<std::uint8_t>& out) {
    Section tables = LIMN_TRY(take_section(content));
    if (tables.type != instructions) return damaged();
    Bytes compressors;
    Bytes sizes;
    Bytes offsets;
    while (!tables.content.empty()) {
        const Section table = LIMN_TRY(take_section(tables.content));
        if (table.type == chunk_compressors) compressors = table.content;
        if (table.type == chunk_sizes) sizes = table.content;
        if (table.type == chunk_offsets) offsets = table.content;
    }
    std::size_t offset = 0;
    for (std::size_t chunk = 0; chunk < compressors.size(); ++chunk) {
        const std::size_t size = LIMN_TRY(little_endian(sizes, 4 * chunk, 4));
        if (!offsets.empty()) offset = LIMN_TRY(little_endian(offsets, 4 * chunk, 4));
        LIMN_TRY(expand(compressors[chunk], LIMN_TRY(part_of(content, offset, size)), out));
        offset += size;
    }
    return {};
}

int code_of(Clip::Texels texels) {
    if (texels == Clip::Texels::bc1) return 0xB;
    if (texels == Clip::Texels::bc7) return 0xC;
    return texels == Clip::Texels::bc3 ? 0xE : 0xF;
}

}  // namespace

Result<> unpack_hap(Bytes frame, Clip::Texels texels, std::span<std::uint8_t> blocks) {
    const Section section = LIMN_TRY(take_section(frame));
    if ((section.type & 0xF) != code_of(texels)) return damaged();
    const int compressor = section.type >> 4;
    LIMN_TRY(compressor == chunks ? expand_chunks(section.content, blocks)
                                  : expand(compressor, section.content, blocks));
    if (!blocks.empty()) return damaged();
    return {};
}

}  // namespace limn::media
