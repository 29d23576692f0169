#include "tests/support/screen.hpp"

#include <csignal>

namespace limn::test {

Screen::Screen(Size size, bool draws_pointer)
    : size_(size),
      server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", draws_pointer ? "-retro" : "-nocursor", "-wr",
               "-fbdir", folder_.path(), "-screen", "0", fmt::format("{}x{}x24", size.width, size.height)}) {
    if (Program({"sh", "-c", "command -v Xvfb"}).wait() != 0) SKIP("Xvfb is not installed");
    REQUIRE(eventually([&] { return server_.out().ends_with('\n'); }));
    variable_ = fmt::format("DISPLAY=:{}", trimmed(server_.out()));
}

Screen::~Screen() {
    // So that it removes its socket.
    server_.stop(SIGTERM);
}

Image Screen::pixels() const {
    // An XWD file ends with its pixels, here as blue, green, red and a spare byte.
    const std::string file = folder_.read("Xvfb_screen0");
    const char* next = &file[file.size() - (size_.area() * 4)];
    Image image = Image::blank(size_, 3);
    for (std::size_t i = 0; i < image.bytes.size(); ++i) image.bytes[i] = next[(i / 3 * 4) + 2 - (i % 3)];
    return image;
}

}  // namespace limn::test
