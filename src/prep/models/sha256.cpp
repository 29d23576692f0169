#include "prep/models/sha256.hpp"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <memory>

#include "base/limits.hpp"

namespace limn::prep {

Result<> read_in_chunks(const InputFile& file, const std::function<Result<>(std::string_view)>& take) {
    std::string chunk(limits::megabyte, '\0');
    for (std::uint64_t offset = 0;; offset += chunk.size()) {
        const std::size_t count = LIMN_TRY(file.read_at(offset, chunk));
        LIMN_TRY(take({chunk.data(), count}));
        if (count < chunk.size()) return {};
    }
}

Result<std::string> sha256_of(const InputFile& file) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!context || EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr) != 1)
        return fail(Code::system, "{}: cannot check it: OpenSSL offers no SHA-256", file.path().string());
    LIMN_TRY(read_in_chunks(file, [&](std::string_view chunk) {
        EVP_DigestUpdate(context.get(), chunk.data(), chunk.size());
        return Result<>();
    }));
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal_ex(context.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace limn::prep
