#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace limn::prep {

/// A learned model: the file `model.safetensors` of one revision of a repository on huggingface.co.
struct Model {
    std::string_view name;
    std::string_view purpose;
    std::string_view licence;
    std::string_view repository;
    std::string_view revision;
    std::uint64_t bytes = 0;
    std::string_view sha256;
};

inline constexpr Model sam_model{.name = "sam2.1-hiera-tiny",
                                 .purpose = "Outlines things in a photo",
                                 .licence = "Apache-2.0",
                                 .repository = "facebook/sam2.1-hiera-tiny",
                                 .revision = "de431c4043854a71d8101e17995dfe596bf101a5",
                                 .bytes = 155'908'064,
                                 .sha256 = "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7"};

inline constexpr Model dino_model{.name = "dinov2-small",
                                  .purpose = "Tells which things are alike",
                                  .licence = "Apache-2.0",
                                  .repository = "facebook/dinov2-small",
                                  .revision = "ed25f3a31f01632728cabb09d1542f84ab7b0056",
                                  .bytes = 88'249'960,
                                  .sha256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"};

inline constexpr std::array all_models{sam_model, dino_model};

/// In millions of bytes, as huggingface.co gives sizes.
[[nodiscard]] constexpr std::uint64_t in_megabytes(std::uint64_t bytes) {
    return (bytes + 500'000) / 1'000'000;
}

}  // namespace limn::prep
