"""A stand-in for a projector on loopback, written from the PJLink class 1 specification."""

import contextlib
import hashlib
import re
import secrets
import socketserver
import threading

OFF, ON, COOLING, WARMING = "0123"
IDLE_TIMEOUT_S = 30
DIGEST_LENGTH = 32


def digest(seed, password):
    return hashlib.md5((seed + password).encode()).hexdigest()


class Projector(socketserver.ThreadingTCPServer):
    """A test sets its fields at any time. It stays warming or cooling until `settle`, so no test races it."""

    daemon_threads = True

    def __init__(self, password=None, power=OFF, lamps=(1200,), **quirks):
        super().__init__(("127.0.0.1", 0), Connection)
        self.port = self.server_address[1]
        self.password = password
        self.power = power
        self.lamps = lamps
        self.errors = "000000"
        self.texts = {"NAME": "Roof", "INF1": "Acme", "INF2": "Beam 9000", "INFO": "", "CLSS": "1"}
        # The answer to a power command, in place of carrying it out: ERR3 or ERR4.
        self.refusal = None
        # It takes connections, and says nothing.
        self.is_silent = False
        # What it sends in place of PJLink's greeting.
        self.greeting = None
        # Some real ones answer in lower case, or hang up after each answer.
        self.is_lower_case = False
        self.hangs_up = False
        vars(self).update(quirks)
        self.connections = 0
        # Every line that it was sent, and the parameter of each power command that passed the password.
        self.received = []
        self.switches = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def entry(self, name="main"):
        """Its entry in projectors.json."""
        entry = {"id": name, "host": "127.0.0.1", "port": self.port}
        return entry | ({"password": self.password} if self.password else {})

    def settle(self):
        self.power = {WARMING: ON, COOLING: OFF}[self.power]

    def switch(self, parameter):
        if parameter not in (ON, OFF):
            return "ERR2"
        self.switches.append(parameter)
        if self.refusal or self.power in (WARMING, COOLING):
            return self.refusal or "ERR3"
        if self.power != parameter:
            self.power = WARMING if parameter == ON else COOLING
        return "OK"

    def answer(self, command, parameter):
        if command == "POWR" and parameter != "?":
            return self.switch(parameter)
        lit = int(self.power in (ON, WARMING))
        lamps = " ".join(f"{hours} {lit}" for hours in self.lamps) or "ERR1"
        values = self.texts | {"POWR": self.power, "ERST": self.errors, "LAMP": lamps}
        if command not in values:
            return "ERR1"
        return values[command] if parameter == "?" else "ERR2"


class Connection(socketserver.BaseRequestHandler):
    def send(self, line):
        self.request.sendall(line.encode() + b"\r")

    def lines(self):
        unread = b""
        while chunk := self.request.recv(256):
            *lines, unread = (unread + chunk).split(b"\r")
            for line in lines:
                self.server.received.append(line.decode())
                yield line.decode()

    def handle(self):
        self.server.connections += 1
        self.request.settimeout(IDLE_TIMEOUT_S)
        with contextlib.suppress(OSError):
            if self.server.is_silent:
                list(self.lines())
            else:
                self.converse(self.server)

    def converse(self, projector):
        seed = secrets.token_hex(4)
        self.send(projector.greeting or (f"PJLINK 1 {seed}" if projector.password else "PJLINK 0"))
        # Only the first command needs the digest.
        needed = projector.password and digest(seed, projector.password)
        for line in self.lines():
            if needed and line[:DIGEST_LENGTH].lower() != needed:
                self.send("PJLINK ERRA")
                return
            found = re.fullmatch(r"%1(\w{4}) (.{1,128})", line[DIGEST_LENGTH:] if needed else line)
            needed = None
            # What is no command gets no answer.
            if not found:
                continue
            command = found[1].upper()
            head = f"%1{command.lower() if projector.is_lower_case else command}="
            self.send(head + projector.answer(command, found[2]))
            if projector.hangs_up:
                return
