#include "project/shared_packs.hpp"

#include <map>
#include <mutex>

namespace limn::project {
namespace {

std::mutex packs_mutex;
std::map<std::uint64_t, std::weak_ptr<const surface::Pack>> packs_by_hash;

}  // namespace

std::shared_ptr<const surface::Pack> find_shared_pack(std::uint64_t hash) {
    const std::scoped_lock lock(packs_mutex);
    const auto found = packs_by_hash.find(hash);
    return found != packs_by_hash.end() ? found->second.lock() : nullptr;
}

std::shared_ptr<const surface::Pack> share_pack(surface::Pack pack) {
    const std::scoped_lock lock(packs_mutex);
    std::erase_if(packs_by_hash, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const surface::Pack>& known = packs_by_hash[pack.hash];
    std::shared_ptr<const surface::Pack> shared = known.lock();
    if (!shared) known = shared = std::make_shared<surface::Pack>(std::move(pack));
    return shared;
}

}  // namespace limn::project
