#include "project/projector_file.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json_rewrite.hpp"
#include "project/device_json.hpp"
#include "project/saved_file.hpp"

namespace limn::project {
namespace {

constexpr unsigned owner_only = 0600;

pjlink::Projector read_projector(const json::Node& node) {
    constexpr std::size_t max_password_bytes = 32;
    pjlink::Projector projector;
    if (!node.expect_object({"id", "host", "port", "password"})) return projector;
    projector.id = read_device_id(node["id"]);
    projector.host = read_host(node["host"]);
    if (node["port"].is_set()) projector.port = node["port"].integer_in(1, UINT16_MAX);
    const json::Node password = node["password"];
    if (password.is_string()) projector.password = password.string();
    if (password.is_set() && (!password.is_string() || projector.password.size() > max_password_bytes))
        password.error(fmt::format("expected up to {} characters, in double quotes", max_password_bytes));
    return projector;
}

/// A default is written only where the file already has the key.
void set_number(nlohmann::ordered_json& object, const char* key, double value, double usual) {
    if (value == usual && !object.contains(key)) return;
    object[key] = value;
    if (value == std::floor(value)) object[key] = static_cast<int>(value);
}

}  // namespace

Report without_found_values(const Report& report) {
    Report safe;
    for (Problem problem : report.problems()) {
        for (std::string* text : {&problem.text, &problem.cause}) {
            for (const std::string_view lead : {", found ", "; last read: ", " parsing '"})
                text->erase(std::min(text->find(lead), text->size()));
        }
        safe.add(std::move(problem));
    }
    return safe;
}

pjlink::ProjectorList read_projector_list(const json::Node& root) {
    constexpr double max_minutes = 240;
    constexpr std::size_t max_projectors = 32;
    pjlink::ProjectorList list;
    if (const json::Node node = root["warm_up_minutes"]; node.is_set())
        list.warm_up_minutes = node.number_in(0, max_minutes);
    if (const json::Node node = root["off_after_minutes"]; node.is_set())
        list.off_after_minutes = node.number_in(0, max_minutes);
    if (!root["projectors"].is_array()) root["projectors"].expected("a list of projectors");
    for (const json::Node& node : root["projectors"].items(max_projectors)) {
        pjlink::Projector projector = read_projector(node);
        for (const pjlink::Projector& earlier : list.projectors) {
            if (!earlier.id.empty() && earlier.id == projector.id)
                node["id"].error(quote(projector.id) + " is used twice");
            if (!earlier.host.empty() && earlier.has_address_of(projector))
                node["host"].error("this address is used twice, also for " + quote(earlier.id));
        }
        list.projectors.push_back(std::move(projector));
    }
    return list;
}

std::optional<pjlink::ProjectorList> parse_projector_file(std::string_view text, const Path& origin, Report& report) {
    Report own;
    pjlink::ProjectorList list;
    const auto document = json::Document::parse(text, origin, own);
    if (document && document->root().expect_object({"version", "warm_up_minutes", "off_after_minutes", "projectors"})) {
        if (document->root()["version"].is_set()) document->root()["version"].expect_version_1();
        list = read_projector_list(document->root());
    }
    report.append(without_found_values(own));
    return own.failed() ? std::nullopt : std::optional(std::move(list));
}

std::optional<pjlink::ProjectorList> read_projector_file(const Path& file, Report& report) {
    if (!path_exists(file)) return pjlink::ProjectorList{};
    const Result<std::string> text = read_text(file, limits::json_bytes);
    if (text) return parse_projector_file(*text, file, report);
    report.error(text.error().message);
    return std::nullopt;
}

std::string projector_file_text(const pjlink::ProjectorList& list, std::string_view old) {
    using Value = nlohmann::ordered_json;
    const Value before = Value::parse(old, nullptr, false, true);
    Value root = before.is_object() ? before : Value{{"version", 1}};
    const pjlink::ProjectorList usual;
    set_number(root, "warm_up_minutes", list.warm_up_minutes, usual.warm_up_minutes);
    set_number(root, "off_after_minutes", list.off_after_minutes, usual.off_after_minutes);
    const Value old_items = std::exchange(root["projectors"], Value::array());
    for (const pjlink::Projector& projector : list.projectors) {
        Value item = Value::object();
        for (const Value& old_item : old_items) {
            if (old_item["id"] == projector.id) item = old_item;
        }
        item["id"] = projector.id;
        item["host"] = projector.host;
        set_number(item, "port", projector.port, pjlink::usual_port);
        item["password"] = projector.password;
        if (projector.password.empty()) item.erase("password");
        root["projectors"].push_back(item);
    }
    if (before.is_object()) return json::rewritten(old, root);
    return root.dump(2, ' ', false, Value::error_handler_t::replace) + '\n';
}

Result<> save_projector_file(const ShowFolder& show, const pjlink::ProjectorList& list) {
    LIMN_TRY(show.check_may_write());
    const std::string old = read_text(show.projectors(), limits::json_bytes).value_or("");
    // With no history, a file that does not load would be lost.
    if (Report report; path_exists(show.projectors()) && !parse_projector_file(old, show.projectors(), report))
        return fail(Code::invalid, "{}; mend the file or delete it first", report.text());
    return write_file(show.projectors(), projector_file_text(list, old), owner_only);
}

Result<> keep_good_projector_file(const ShowFolder& show) {
    const Path copy = good_copy_of(show, show.projectors());
    const Result<std::string> text = read_text(show.projectors(), limits::json_bytes);
    if (!text) {
        std::error_code ignored;
        std::filesystem::remove(copy, ignored);
        return {};
    }
    if (Report ignored; read_file(copy, text->size()) == *text || !parse_projector_file(*text, copy, ignored))
        return {};
    return show.write_state_file(copy, *text, owner_only);
}

}  // namespace limn::project
