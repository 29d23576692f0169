#include "prep/models/download.hpp"

#include <curl/curl.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "platform/files.hpp"
#include "platform/signals.hpp"

namespace limn::prep {
namespace {

/// Null if the variable is unset or empty.
const char* variable_named(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : nullptr;
}

/// libcurl reads none of these variables itself, and its own default is a file of the machine that built it.
const char* certificate_bundle() {
    for (const char* name : {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {
        if (const char* file = variable_named(name)) return file;
    }
    // Debian and Arch, Fedora's older and newer place, openSUSE, and macOS.
    for (const char* file :
         {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (path_exists(file)) return file;
    }
    return nullptr;
}

long stall_timeout_s() {
    const char* chosen = variable_named("HF_HUB_DOWNLOAD_TIMEOUT");
    const long seconds = chosen != nullptr ? std::strtol(chosen, nullptr, 10) : 0;
    return seconds > 0 ? std::min(seconds, 3600L) : 30;
}

struct Transfer {
    static std::size_t on_data(char* data, std::size_t /*size*/, std::size_t count, void* self) {
        Transfer& transfer = *static_cast<Transfer*>(self);
        transfer.taken = transfer.take({data, count});
        return transfer.taken ? count : CURL_WRITEFUNC_ERROR;
    }

    /// libcurl calls this at least once a second.
    static int on_poll(void* /*self*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        return was_signalled() ? 1 : 0;
    }

    const std::function<Result<>(std::string_view)>& take;
    Result<> taken;
};

}  // namespace

Result<> download(const std::string& url, const std::function<Result<>(std::string_view)>& take) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* const curl = handle.get();
    if (curl == nullptr) return fail(Code::system, "libcurl did not start");
    Transfer transfer{take};
    std::array<char, CURL_ERROR_SIZE> detail{};
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "limn");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, stall_timeout_s());
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, stall_timeout_s());
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_CAINFO, certificate_bundle());
    curl_easy_setopt(curl, CURLOPT_CAPATH, variable_named("SSL_CERT_DIR"));
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Transfer::on_data);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, &Transfer::on_poll);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);

    const CURLcode outcome = curl_easy_perform(curl);
    LIMN_TRY(transfer.taken);
    if (outcome == CURLE_OK) return {};
    const char* cause = detail.front() != '\0' ? detail.data() : curl_easy_strerror(outcome);
    switch (outcome) {
        case CURLE_HTTP_RETURNED_ERROR: return fail(Code::download_failed, "the download was refused ({})", cause);
        case CURLE_OPERATION_TIMEDOUT: return fail(Code::download_failed, "the download stalled ({})", cause);
        case CURLE_PARTIAL_FILE:
        case CURLE_RECV_ERROR: return fail(Code::download_failed, "the download was cut off ({})", cause);
        default: return fail(Code::download_failed, "the download failed ({})", cause);
    }
}

}  // namespace limn::prep
