"""Starts the real program, and talks to it as an outside client does."""

import base64
import contextlib
import io
import itertools
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict, deque
from pathlib import Path

import pytest
import shapes
from PIL import Image
from shows import scene
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

TIMEOUT_S = 30
# Only a hung command waits this long. A scan or a 4K pack does half a minute's real work on a busy machine.
COMMAND_TIMEOUT_S = 240


def eventually(condition, what="the condition"):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {TIMEOUT_S} s for {what}"
        time.sleep(0.02)
    return value


def decode(data_b64):
    return Image.open(io.BytesIO(base64.b64decode(data_b64, validate=True)))


def halves(image):
    """The colours in the middle of the left and the right region."""
    return tuple(image.convert("RGB").getpixel((image.width * i // 4, image.height // 2)) for i in (1, 3))


def near(color, expected, tolerance=2):
    return all(abs(a - b) <= tolerance for a, b in zip(color, expected, strict=True))


def problems(log):
    """The messages of a log's warnings and errors."""
    return re.findall(r"(?m)^(?:\S+ )?(?:warning|error): (.*)", log)


def free_udp_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    # An orphan stays a zombie in a container that has no init.
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return True


def reason_of(reply):
    """Why a request was refused, or None if it was not."""
    return reply["error"]["data"]["reason"] if "error" in reply else None


class Client:
    """One connection. Every reply and event is checked against `shapes`."""

    def __init__(self, socket):
        self.socket = socket
        self.events = defaultdict(deque)
        self.answered = set()
        self.timeout_s = TIMEOUT_S
        self._ids = itertools.count(1)

    def send(self, method, /, **params):
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method}
        self.socket.send(json.dumps(request | ({"params": params} if params else {})))
        return request["id"]

    def reply(self):
        """The next message that is not telemetry."""
        deadline = time.monotonic() + self.timeout_s
        while (message := self._receive(deadline)) is None:
            pass
        body = {"error": shapes.ERROR} if "error" in message else {"result": dict}
        shapes.check(message, {"jsonrpc": "2.0", "id": shapes.Either(int, str, None)} | body, "reply")
        return message

    def ask(self, method, /, **params):
        """The whole reply, be it a result or an error."""
        sent = self.send(method, **params)
        reply = self.reply()
        assert reply["id"] == sent
        if "result" in reply:
            shapes.check(reply["result"], shapes.RESULTS[method], method)
            self.answered.add(method)
        return reply

    def __call__(self, method, /, **params):
        reply = self.ask(method, **params)
        assert "result" in reply, f"{method}: {reply['error']}"
        return reply["result"]

    def _error(self, method, params):
        reply = self.ask(method, **params)
        assert "error" in reply, f"{method} accepted {params!r:.300}"
        assert reply["error"]["code"] == -32000
        return reply["error"]

    def refusal(self, method, /, **params):
        """The message of a request that must fail."""
        return self._error(method, params)["message"]

    def refusal_for(self, reason, method, /, **params):
        """The message of a request that must fail with this `error.data.reason`."""
        error = self._error(method, params)
        assert reason_of({"error": error}) == reason, error
        return error["message"]

    def has_reply(self):
        """Whether a reply has come. It is read and dropped."""
        try:
            while self._receive(deadline=0) is None:
                pass
        except TimeoutError:
            return False
        return True

    def let_others_go_first(self):
        """Returns once the engine has read the requests that other connections have sent so far."""
        # One thread reads all the connections, and it polls each of them between two of these.
        for _ in range(4):
            self("master.list")

    def subscribe(self, *channels):
        """Forgets earlier events, so the first that follow are the sticky ones."""
        result = self("telemetry.subscribe", channels=channels)
        self.events.clear()
        return result

    def event(self, channel, where=lambda _: True):
        """The oldest unread payload that fits. Those before it are dropped."""
        deadline = time.monotonic() + TIMEOUT_S
        passed_over = None
        while True:
            while self.events[channel]:
                if where(passed_over := self.events[channel].popleft()):
                    return passed_over
            try:
                assert self._receive(deadline) is None, "a reply came that nobody asked for"
            except TimeoutError:
                pytest.fail(f"no fitting event on {channel}; the last was {passed_over!r:.600}")

    def current(self, channel):
        """A channel's latest payload if it is sticky, or else its next. This replaces the subscriptions."""
        self.subscribe(channel)
        return self.event(channel)

    def _receive(self, deadline):
        message = json.loads(self.socket.recv(timeout=max(deadline - time.monotonic(), 0)))
        if "method" not in message:
            return message
        channel = message["params"]["channel"]
        params = {"channel": channel, "payload": shapes.PAYLOADS[channel]}
        shapes.check(message, {"jsonrpc": "2.0", "method": "telemetry.event", "params": params}, channel)
        self.events[channel].append(message["params"]["payload"])
        return None

    def load(self, *bindings):
        return self("scene.load", json=scene(*bindings))

    def text(self, leg="design"):
        return self("scene.getState", leg=leg)["json"]

    def rev(self):
        return self("scene.getState")["rev"]

    def cut(self):
        """Promotes with no fade, and waits until live has the look."""
        wanted = self.text()
        self.subscribe("deck")
        self.event("deck")
        self("promote", fade_ms=0, quantize="now")
        self.event("deck", lambda deck: deck["promote"] == "idle")
        self.subscribe()
        assert self.text("live") == wanted

    def wait_until_idle(self):
        """Waits until no take is pending or fading."""
        self.subscribe("deck")
        self.event("deck", lambda deck: deck["promote"] == "idle")

    def hold_promotes(self):
        """Slows live's clock so much that its next bar line is minutes away. A speed of 0 would not hold one."""
        while True:
            self("master.set", name="speed", value=0.001, leg="live")
            if 0.01 < self("transport.set")["live"]["beats"] % 4 < 3.5:
                return
            self("master.set", name="speed", value=1, leg="live")
            time.sleep(0.1)

    def dark_reasons(self):
        return [cause["reason"] for cause in self.current("deck")["dark"]]

    def draws_design(self):
        """Whether design is drawn in any of the next frames."""
        first = self.current("frame_stats")
        later = self.event("frame_stats", lambda stats: stats["frames"] > first["frames"] + 10)
        return later["design_frames"] > first["design_frames"]

    def picture(self, source="output"):
        return decode(self("output.snapshot", source=source)["data_b64"]).convert("RGB")

    def sees(self, source, left, right=None):
        """Waits for these colours. With one colour, it is that of both regions."""
        seen = None

        def matches():
            nonlocal seen
            seen = halves(self.picture(source))
            return near(seen[0], left) and near(seen[1], right or left)

        try:
            eventually(matches)
        except AssertionError as error:
            raise AssertionError(f"{source} shows {seen}, not {left} and {right or left}") from error

    def keeps_seeing(self, source, left, right=None, seconds=0.5):
        """Waits for these colours, and fails if any picture of the next moments has others."""
        self.sees(source, left, right)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            seen = halves(self.picture(source))
            assert near(seen[0], left) and near(seen[1], right or left), f"{source} changed to {seen}"
            time.sleep(0.02)

    def state(self):
        """All that a request can change."""
        by_leg = [
            self(name, leg=leg) for name in ("scene.getState", "param.list") for leg in ("live", "design")
        ]
        whole = ("pack.info", "effect.describe", "master.list", "probe.getThresholds", "alignment.get")
        return by_leg + [self(name) for name in whole]


class Limn:
    """The program, with user folders of its own. On leaving, all that it started is killed."""

    def __init__(self, folder):
        self.folder = folder
        self.cleanup = contextlib.ExitStack()
        self.engines = []
        ours = ("LIMN_", "WZRD_", "HF_", "RUST_LOG", "DISPLAY", "WAYLAND_DISPLAY")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        for kind in ("cache", "config", "data", "state"):
            self.environment[f"XDG_{kind.upper()}_HOME"] = str(folder / kind)
        # Nothing listens there, so no test downloads a model by mistake.
        self.environment |= {"HF_ENDPOINT": "http://127.0.0.1:0", "no_proxy": "127.0.0.1"}
        # No server is there, so no test plays on the developer's loudspeakers.
        self.environment["PULSE_SERVER"] = f"unix:{folder}/no-sound-server"
        self.environment["SDL_AUDIO_DRIVER"] = "pulseaudio" if sys.platform == "linux" else "dummy"
        self.program = os.path.abspath(os.environ["LIMN_PROGRAM"])

    def run(self, *argv, **variables):
        return subprocess.run(
            [self.program, *map(str, argv)],
            env=self.environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=COMMAND_TIMEOUT_S,
            check=False,
        )

    def onsets(self, file, band=None):
        """The times at which `limn listen` finds them in a sound file."""
        done = self.run("listen", file, "--onsets")
        assert done.returncode == 0, done.stderr
        return [float(at) for at, name in map(str.split, done.stdout.splitlines()) if band in (None, name)]

    def play(self, show, *flags, **variables):
        engine = self._start(show, run_argv(show, flags=flags), variables)
        engine.wait_until_listening()
        return engine

    def play_on_desktop(self, show, *flags):
        engine = self._start(show, [arg for arg in run_argv(show, flags=flags) if arg != "--offscreen"], {})
        engine.wait_until_listening()
        return engine

    def play_with_one_leg(self, show, *flags):
        """It has no port, so it is watched through its log and its files."""
        return self._start(show, run_argv(show, address=None, flags=flags), {})

    def _start(self, show, argv, variables):
        self.engines.append(Engine(self, show, self.folder / f"run{len(self.engines)}.log", argv, variables))
        return self.engines[-1]


def run_argv(show, address="127.0.0.1:0", flags=()):
    quiet = ["--no-midi"] if "--osc-addr" in flags else ["--no-midi", "--no-osc"]
    port = ["--ws-addr", address] if address else []
    return ["run", "--scene", str(show.scene), "--offscreen", *port, *quiet, *map(str, flags)]


class Engine:
    """A `limn run`: `supervisor` is the process that was started, and `pid()` the engine under it."""

    def __init__(self, limn, show, log_path, argv, variables):
        self.show = show
        self.port = None
        self._log_path = log_path
        self._cleanup = limn.cleanup
        self._earlier_pid = self._pid_in_status()
        with log_path.open("w") as log:
            self.supervisor = subprocess.Popen(
                [limn.program, *argv],
                env=limn.environment | variables,
                cwd=limn.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self._cleanup.callback(self._kill_all)

    def _kill_all(self):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.supervisor.pid, signal.SIGKILL)
        self.supervisor.wait()

    def wait_until_listening(self):
        def announced():
            assert self.supervisor.poll() is None, "limn exited"
            return re.search(r"listening on ws://127\.0\.0\.1:(\d+)\s", self.log())

        self.port = int(eventually(announced, "the port")[1])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def log(self):
        return self._log_path.read_text(errors="replace")

    def _pid_in_status(self):
        with contextlib.suppress(OSError, ValueError):
            return json.loads((self.show.scene.parent / ".wzrd/status.json").read_text())["pid"]

    def pid(self):
        """Never the pid that an earlier run left in status.json, which may by now be another program's."""
        return eventually(lambda: (pid := self._pid_in_status()) != self._earlier_pid and pid, "status.json")

    def open_socket(self, path="/", **options):
        usual = {"max_size": None, "max_queue": None, "ping_interval": None, "close_timeout": 0.2}
        socket = connect(f"ws://{self.address}{path}", proxy=None, open_timeout=TIMEOUT_S, **usual | options)
        return self._cleanup.enter_context(socket)

    def connect(self, **options):
        """Tries again while an engine is starting."""

        def attempt():
            assert self.supervisor.poll() is None, "limn exited"
            with contextlib.suppress(OSError, EOFError, WebSocketException):
                return Client(self.open_socket(**options))

        return eventually(attempt, "a connection")

    def signal_engine(self, number=signal.SIGKILL):
        """Gives a connection to the engine that takes this one's place."""
        old = self.pid()
        assert old != self.supervisor.pid
        os.kill(old, number)
        eventually(lambda: self.pid() != old, "another engine")
        return self.connect()

    def save_and_kill(self, rpc, number=signal.SIGKILL):
        """As `signal_engine`, once the state is on disk. The engine writes that before session.json."""
        rpc("session.save")
        return self.signal_engine(number)

    def kill_on_probation(self, rpc, number=signal.SIGKILL):
        """As `save_and_kill`, for a look that has just reached live."""
        text = rpc("scene.getState", leg="live")["text"]
        rpc("session.save")
        # The state is read with the engine frozen, so the probation cannot end between that and the signal.
        pid = self.pid()
        os.kill(pid, signal.SIGSTOP)
        assert self.show.newest_scene(self.show.state()) == text
        if self.show.state()["standing"] == "proven":
            pytest.skip("this machine is so slow that the look passed its probation first")
        os.kill(pid, number)
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
        eventually(lambda: self.pid() != pid, "another engine")
        return self.connect()

    def stop(self, number=signal.SIGTERM):
        self.supervisor.send_signal(number)
        assert self.supervisor.wait(TIMEOUT_S) == 0

    def skip_unless_software(self):
        """An endless shader would hang a real GPU, and a slow one may not be slow there."""
        self.connect().picture()
        if "llvmpipe" not in self.log():
            pytest.skip("needs the software GPU")

    def promote_for_good(self, rpc, marker):
        """Cuts to design, and waits until that look, known by a word in its scene, is the restart point."""
        rpc.cut()
        self.wait_until_proven(marker)

    def wait_until_proven(self, marker):
        eventually(lambda: marker in self.show.restart_point(), f"{marker} to be the restart point")
