#include "platform/program_path.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

namespace limn {

const Path& program_path() {
    static const Path path = [] {
        std::error_code problem;
        const Path found = boost::dll::program_location(problem);
        // macOS gives the path that the program was started by, which may be a link.
        const Path real = std::filesystem::canonical(found, problem);
        return problem ? found : real;
    }();
    return path;
}

}  // namespace limn
