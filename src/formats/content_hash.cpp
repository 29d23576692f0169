#include "formats/content_hash.hpp"

#include <boost/hash2/xxh3.hpp>

namespace limn {

std::string content_hash(std::string_view bytes) {
    boost::hash2::xxh3_128 hash;
    hash.update(bytes.data(), bytes.size());
    return to_string(hash.result());
}

}  // namespace limn
