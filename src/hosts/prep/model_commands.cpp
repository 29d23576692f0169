#include "hosts/prep/model_commands.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "hosts/cli/flags.hpp"
#include "hosts/prep/command_line.hpp"
#include "prep/models/fetch.hpp"
#include "prep/models/model_store.hpp"

namespace limn::hosts {
namespace {

struct ModelFlags {
    std::vector<prep::Model> named;
    std::optional<Path> from;
    bool prints_json = false;
};

void print_models() {
    constexpr Names<3> state_names{"installed", "missing", "damaged"};
    bool has_all = true;
    for (const prep::Model& model : prep::all_models) {
        const prep::ModelState state = prep::check_model(model);
        has_all = has_all && state == prep::ModelState::installed;
        fmt::println("{:19}{:10}{:3} MB  {}  {}", model.name, state_names[std::to_underlying(state)],
                     prep::in_megabytes(model.bytes), model.licence, model.purpose);
    }
    fmt::println("They are kept in {}", prep::models_folder().string());
    if (!has_all) fmt::println("`limn models fetch` downloads them. With no network, add --from FOLDER.");
}

CLI::Option* add_model_names(CLI::App& command, ModelFlags& flags, const char* help) {
    const auto store = [&flags](const std::vector<std::string>& typed) {
        Names<prep::all_models.size()> names;
        std::ranges::transform(prep::all_models, names.begin(), &prep::Model::name);
        for (const std::string& name : typed) {
            const auto index = one_of<std::size_t>("model", names)(name);
            if (!index) throw CLI::ValidationError(index.error().message);
            flags.named.push_back(prep::all_models[*index]);
        }
    };
    return command.add_option_function<std::vector<std::string>>("name", store, help)->type_name("NAME");
}

Result<> fetch_named_models(const ModelFlags& flags) {
    if (flags.named.empty()) return prep::fetch_models(prep::all_models, flags.from);
    return prep::fetch_models(flags.named, flags.from);
}

Result<> remove_named_models(const ModelFlags& flags) {
    for (const prep::Model& model : flags.named) LIMN_TRY(prep::remove_model(model));
    return {};
}

}  // namespace

nlohmann::json describe_models() {
    nlohmann::json models = nlohmann::json::array();
    for (const prep::Model& model : prep::all_models) {
        models.push_back({{"name", model.name},
                          {"purpose", model.purpose},
                          {"licence", model.licence},
                          {"url", prep::model_url(model)},
                          {"bytes", model.bytes},
                          {"installed", prep::check_model(model) == prep::ModelState::installed}});
    }
    return {{"folder", prep::models_folder().string()}, {"models", models}};
}

void add_models_command(CLI::App& app, ChosenCommand& chosen) {
    const auto flags = std::make_shared<ModelFlags>();
    CLI::App& models = *app.add_subcommand("models", "List, fetch and remove the models that find things in a photo");
    models.require_subcommand(0, 1);
    CLI::App* list = models.add_subcommand("list", "Say which are installed; this is the default");
    CLI::App* fetch = models.add_subcommand("fetch", "Download those that are missing or damaged");
    add_model_names(*fetch, *flags, "Which models [all]");
    fetch->add_option("--from", flags->from, "Copy them from here, whatever the files are called")->type_name("FOLDER");
    CLI::App* remove = models.add_subcommand("remove", "Delete models from this machine");
    add_model_names(*remove, *flags, "Which models")->required();
    for (CLI::App* command : {&models, list, fetch, remove})
        command->add_flag_callback("--json", [flags] { flags->prints_json = true; }, "Print the list as JSON");

    const auto run = [flags, fetch, remove]() -> Result<> {
        if (fetch->parsed()) LIMN_TRY(fetch_named_models(*flags));
        if (remove->parsed()) LIMN_TRY(remove_named_models(*flags));
        if (flags->prints_json) {
            fmt::print("{}", json::pretty(describe_models()));
        } else {
            print_models();
        }
        return {};
    };
    models.callback([&chosen, run] { chosen = run; });
}

}  // namespace limn::hosts
