#pragma once

#include "tests/support/program.hpp"

namespace limn::test {

/// An X server with no monitor, whose pixels can be read. The test is skipped where Xvfb is not installed.
class Screen {
public:
    /// A pointer that is drawn rests in the middle.
    explicit Screen(Size size, bool draws_pointer = false);
    ~Screen();

    /// For a program's environment.
    [[nodiscard]] const std::string& variable() const { return variable_; }
    [[nodiscard]] Image pixels() const;

private:
    Folder folder_;
    Size size_;
    Program server_;
    std::string variable_;
};

}  // namespace limn::test
