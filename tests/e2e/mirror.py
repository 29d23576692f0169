"""A stand-in for huggingface.co, on loopback."""

import contextlib
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import TIMEOUT_S

SIZES = {"sam2.1-hiera-tiny": 155_908_064, "dinov2-small": 88_249_960}
CHUNK = 1 << 20


def make_certificate(folder):
    """A file with a key and a certificate for 127.0.0.1, which nobody trusts."""
    pem = folder / "mirror.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1"
    openssl = Path(sys.executable).with_name("openssl")
    subprocess.run([openssl, *request.split(), "-keyout", pem, "-out", pem], capture_output=True, check=True)
    return pem


class Mirror(ThreadingHTTPServer):
    """Redirects each request, as the real site does, and then serves that model from `folder`, or else zeros.

    `fault` is None, `refuse`, `cut`, `short`, `long` or `hold`, which waits part way until `go_on` is set.
    """

    def __init__(self, limn, folder=None, fault=None, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.fault = folder, fault
        self.asked = []
        self.go_on = threading.Event()
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        for last_step_first in (self.server_close, self.shutdown, self.go_on.set):
            limn.cleanup.callback(last_step_first)
        limn.environment["HF_ENDPOINT"] = self.url + "/"

    def chunks(self, name, size):
        if self.folder is None:
            yield from (bytes(min(CHUNK, size - start)) for start in range(0, size, CHUNK))
            return
        with (self.folder / f"{name}.safetensors").open("rb") as file:
            yield from iter(lambda: file.read(CHUNK), b"")


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        mirror = self.server
        name = self.path.split("/")[2]
        if not self.path.startswith("/files/"):
            mirror.asked.append(self.path)
            self.answer(403 if mirror.fault == "refuse" else 302, {"Location": f"/files/{name}"})
            return
        size = {"short": 1000, "long": SIZES[name] + 1}.get(mirror.fault, SIZES[name])
        self.answer(200, {"Content-Length": size})
        with contextlib.suppress(OSError):
            for index, chunk in enumerate(mirror.chunks(name, size)):
                if index == 3 and mirror.fault == "cut":
                    return
                if index == 3 and mirror.fault == "hold":
                    mirror.go_on.wait(2 * TIMEOUT_S)
                self.wfile.write(chunk)
