#include "prep/networks/weights.hpp"

#include <bit>

#include "prep/models/model_store.hpp"

namespace limn::prep {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

std::string damage_message(const Path& file) {
    return fmt::format("{}: is damaged; run `limn models fetch` to replace it", file.string());
}

}  // namespace

Result<Weights> Weights::open(const Model& model) {
    constexpr std::uint64_t max_header_bytes = 1 << 20;
    Weights weights;
    weights.file_ = LIMN_TRY(InputFile::open(LIMN_TRY(find_model(model))));
    std::array<char, sizeof(std::uint64_t)> length{};
    LIMN_TRY(weights.file_.read_at(0, length));
    std::string header(std::min(std::bit_cast<std::uint64_t>(length), max_header_bytes), ' ');
    LIMN_TRY(weights.file_.read_at(length.size(), header));
    weights.header_ = nlohmann::json::parse(header, nullptr, false);
    if (!weights.header_.is_object()) return fail(Code::no_model, "{}", damage_message(weights.file_.path()));
    weights.data_offset_ = length.size() + header.size();
    return weights;
}

cv::Mat1f Weights::operator[](const std::string& name) const {
    if (!header_.contains(name)) throw std::runtime_error(damage_message(file_.path()));
    const nlohmann::json& entry = header_[name];
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::uint64_t, 2>>();
    cv::Mat1f tensor(1, static_cast<int>((end - begin) / sizeof(float)));
    const std::span bytes(tensor.ptr<char>(), tensor.total() * sizeof(float));
    if (file_.read_at(data_offset_ + begin, bytes) != bytes.size())
        throw std::runtime_error(damage_message(file_.path()));
    return tensor.reshape(1, entry.at("shape").at(0).get<int>());
}

}  // namespace limn::prep
