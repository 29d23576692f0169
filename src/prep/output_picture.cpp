#include "prep/output_picture.hpp"

#include <boost/crc.hpp>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "platform/log.hpp"
#include "prep/pictures.hpp"

namespace limn::prep {
namespace {

/// A PNG's signature and header chunk have this size. The stamp follows them.
constexpr std::size_t png_header_bytes = 33;

std::string big_endian(std::uint32_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
    return bytes;
}

/// A PNG text chunk that holds the hash of an unstamped file. Its size is always the same.
std::string stamp_for(std::string_view png) {
    const std::string text = fmt::format("Software{}limn {:016x}", '\0', fnv1a64(png));
    const std::string chunk = "tEXt" + text;
    boost::crc_32_type crc;
    crc.process_bytes(chunk.data(), chunk.size());
    return big_endian(text.size()) + chunk + big_endian(crc.checksum());
}

bool is_free_or_stamped(const Path& file) {
    if (!path_exists(file)) return true;
    std::string png = read_file(file, limits::image_file_bytes).value_or("");
    if (png.size() < png_header_bytes) return false;
    const std::string stamp = png.substr(png_header_bytes, stamp_for("").size());
    return stamp == stamp_for(png.erase(png_header_bytes, stamp.size()));
}

Result<> write_stamped(const Path& file, const cv::Mat& picture) {
    std::string png = png_of(picture);
    return write_file(file, png.insert(png_header_bytes, stamp_for(png)));
}

Path with_suffix(const Path& file, std::string_view suffix) {
    return file.parent_path() / fmt::format("{}-{}{}", file.stem().string(), suffix, file.extension().string());
}

}  // namespace

Path output_path(const Path& wanted) {
    Path file = wanted;
    for (int number = 2; !is_free_or_stamped(file); ++number) file = with_suffix(wanted, std::to_string(number));
    return file;
}

Result<> write_output_beside(const Path& wanted, const cv::Mat& picture) {
    const Path file = output_path(wanted);
    if (file != wanted) {
        log::warning(fmt::format("{}: is not a picture that limn may replace, so it is kept; the new picture is {}",
                                 wanted.string(), file.filename().string()));
    }
    return write_stamped(file, picture);
}

Result<> write_output_at(const Path& file, const cv::Mat& picture) {
    std::error_code ignored;
    if (path_exists(file) && !std::filesystem::is_regular_file(file, ignored))
        return fail(Code::invalid, "{}: is not a file, so a picture cannot be written there", file.string());
    if (!is_free_or_stamped(file)) LIMN_TRY(set_aside(file));
    return write_stamped(file, picture);
}

Result<> set_aside(const Path& file) {
    Path kept = with_suffix(file, "kept");
    for (int number = 2; path_exists(kept); ++number) kept = with_suffix(file, fmt::format("kept-{}", number));
    std::error_code problem;
    std::filesystem::rename(file, kept, problem);
    if (problem) return fail(Code::system, "{}: cannot move it out of the way: {}", file.string(), problem.message());
    log::warning(fmt::format("{}: was in the way, and is kept as {}", file.string(), kept.filename().string()));
    return {};
}

}  // namespace limn::prep
