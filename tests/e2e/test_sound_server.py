"""`limn run --listen` with a real PulseAudio of the test's own, whose outputs are null sinks."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import drums
import pytest
from harness import TIMEOUT_S, eventually, problems

LOW_HZ, MID_HZ = 60, 1000


class SoundServer:
    def __init__(self, folder, environment):
        self.folder = folder
        self.process = None
        # Nothing here may reach the user's own server or session bus.
        self.environment = environment | {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "PULSE_SERVER": f"unix:{folder}/socket",
        }

    def start(self, *modules):
        socket = f"native-protocol-unix socket={self.folder}/socket auth-anonymous=1"
        loads = [f"--load=module-{module}" for module in (*modules, socket)]
        argv = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", *loads]
        self.process = subprocess.Popen(argv, env=self.environment)
        eventually(lambda: self.control("info").returncode == 0, "the sound server")

    def control(self, *argv):
        return subprocess.run(
            ["pactl", *argv], env=self.environment, capture_output=True, text=True, check=False
        )

    def stop(self, how="kill"):
        if self.process:
            getattr(self.process, how)()
            self.process.wait(TIMEOUT_S)


def output(name, hertz=None):
    """The modules of an output, which may play a tone."""
    sink = f"null-sink sink_name={name} sink_properties=device.description={name} rate=48000 norewinds=1"
    return (sink, f"sine sink={name} frequency={hertz}") if hertz else (sink,)


def microphone(name, hertz):
    """The modules of an input that is no monitor."""
    source = f"remap-source master=Room.monitor source_name=mic source_properties=device.description={name}"
    return (*output("Room", hertz), source)


@pytest.fixture
def server(limn):
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        server = SoundServer(Path(folder), limn.environment)
        limn.environment |= {"PULSE_SERVER": server.environment["PULSE_SERVER"], "XDG_CONFIG_HOME": folder}
        yield server
        server.stop()


def hears(rpc, band, not_band):
    rpc.subscribe("audio")
    rpc.event("audio", lambda audio: audio[f"band_{band}"] > 0.5 and audio[f"band_{not_band}"] < 0.2)


def listener_is(rpc, status):
    rpc.subscribe("connectivity")
    return rpc.event("connectivity", lambda health: health["listener"]["status"] == status)["listener"]


@pytest.mark.parametrize(
    ("flags", "how"), [(["--listen"], "kill"), (["--listen"], "terminate"), (["--listen-device=mic"], "kill")]
)
def test_listening_says_when_the_server_has_gone_and_goes_on_when_it_is_back(
    limn, show, controller, server, flags, how
):
    server.start(*microphone("Mic", MID_HZ))
    engine = limn.play(show, *controller.flags, *flags)
    rpc = engine.connect()
    hears(rpc, "mid", "low")
    assert not any("sound input" in problem for problem in problems(engine.log()))

    server.stop(how)
    assert listener_is(rpc, "down")["detail"]
    eventually(lambda: any("waiting for a sound input" in problem for problem in problems(engine.log())))

    server.start(*microphone("Mic", LOW_HZ))
    hears(rpc, "low", "mid")
    listener_is(rpc, "ok")


def test_a_monitor_is_offered_and_a_real_input_of_that_name_comes_first(limn, show, controller, server):
    server.start(*output("Scarlett", LOW_HZ), *microphone("Scarlett", MID_HZ))
    listed = limn.run("listen", "--list").stdout.splitlines()
    assert listed[0] == "Scarlett" and "Monitor of Scarlett" in listed

    engine = limn.play(show, *controller.flags, "--listen-device=monitor of scar")
    hears(engine.connect(), "low", "mid")
    engine.stop()
    hears(limn.play(show, *controller.flags, "--listen-device=scar").connect(), "mid", "low")


def test_listening_follows_the_default_input(limn, show, controller, server):
    server.start(*output("Hall", LOW_HZ), *microphone("Mic", MID_HZ))
    rpc = limn.play(show, *controller.flags, "--listen").connect()
    hears(rpc, "mid", "low")
    server.control("set-default-source", "Hall.monitor").check_returncode()
    hears(rpc, "low", "mid")


def test_a_file_is_played_aloud_again_after_the_server_restarts(limn, show, controller, server, tmp_path):
    drums.track(tmp_path / "beat.wav", seed=1, bpm=124, kick_hz=62, ring_s=0.05)
    server.start(*output("Hall"))
    engine = limn.play(show, *controller.flags, "--listen", tmp_path / "beat.wav")

    def is_playing():
        return "limn listen" in server.control("list", "sink-inputs").stdout

    eventually(is_playing, "the file to be played")
    server.stop()
    eventually(lambda: "analysed unheard" in engine.log())
    rpc = engine.connect()
    rpc.subscribe("audio")
    rpc.event("audio", lambda audio: audio["onset_low"] < 0.3)
    rpc.event("audio", lambda audio: audio["onset_low"] > 0.5)
    server.start(*output("Hall"))
    eventually(is_playing, "the file to be played again")
