#include <opencv2/core/utils/logger.hpp>

#include "hosts/cli/flags.hpp"
#include "hosts/prep/command_line.hpp"
#include "hosts/prep/progress_bar.hpp"
#include "hosts/prep/request_loop.hpp"
#include "media/pictures.hpp"
#include "platform/log.hpp"

namespace limn::hosts {
namespace {

int run_command_line(int argc, char** argv) {
    CLI::App app{"Makes packs, keeps the learned models, and aligns a projector by camera.", "limn"};
    ChosenCommand chosen;
    app.require_subcommand(1);
    add_models_command(app, chosen);
    add_pack_command(app, chosen);
    add_scan_command(app, chosen);
    Result<> done;
    try {
        app.parse(argc, argv);
        show_progress_on_terminal();
        done = chosen();
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : exit_bad_flags;
    } catch (const std::exception& problem) {
        done = fail(Code::invalid, "{}", trimmed(problem.what()));
    }
    if (!done) log::error(done.error().message);
    return done ? 0 : exit_failed;
}

}  // namespace
}  // namespace limn::hosts

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    limn::media::add_picture_decoders();
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    if (argc != 2 || std::string_view(argv[1]) != "--serve-engine") return limn::hosts::run_command_line(argc, argv);
    limn::hosts::serve_engine();
}
