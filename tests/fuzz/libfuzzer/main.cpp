#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "platform/files.hpp"
#include "tests/fuzz/targets.hpp"

// limn-fuzz CORPUS [FLAGS], where the folder's name is the target's.
namespace {

limn::fuzz::Target* target = nullptr;

}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max);

int LLVMFuzzerInitialize(const int* /*count*/, char*** arguments) {
    const limn::Path named = (*arguments)[1];
    const bool is_corpus = std::filesystem::is_directory(named);
    target =
        new limn::fuzz::Target(limn::fuzz::make_target((is_corpus ? named : named.parent_path()).filename().string()));
    // Before the log and the other statics that it uses are gone.
    std::atexit([] { delete target; });
    for (std::size_t index = 0; is_corpus && index < target->seeds.size(); ++index)
        limn::write_file(named / std::to_string(index), target->seeds[index]).value();
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max, unsigned seed) {
    if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, max);
    std::mt19937 dice(seed);
    return limn::fuzz::mutated({data, data + size}, *target, dice).copy(reinterpret_cast<char*>(data), max);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    target->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
