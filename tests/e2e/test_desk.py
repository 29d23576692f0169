"""A lighting desk runs the show, by Art-Net on loopback."""

import contextlib
import json
import socket
import struct
from pathlib import Path

import pytest
from harness import eventually, free_udp_port
from shows import BLACK, GREEN, HALF, LEFT, RED, RIGHT, WHITE, lamp, tint, write


def art_dmx(*levels):
    return (
        b"Art-Net\0\0\x50\0\x0e\0\0" + struct.pack("<H", 3) + struct.pack(">H", len(levels)) + bytes(levels)
    )


def test_a_desk_drives_inputs_is_learnt_and_is_remembered(limn, show):
    port = free_udp_port()
    fader = {"driver": "dmx", "universe": 3, "channel": 1, "fine": True, "default": 1}
    show.set_scene(tint(RED, select=LEFT), lamp("lamp", fader, RIGHT))
    show.set_look("calm", tint(GREEN, "calm"))
    write(
        show / "cues.json",
        json.dumps({"cues": [{"on": {"dmx": 3, "universe": 3}, "look": "calm", "fade": 0}]}),
    )
    receive = {"protocol": "artnet", "universes": [3], "address": "127.0.0.1", "port": port}
    write(show / "fixtures.json", json.dumps({"receive": receive | {"universes": [4]}}))
    assert limn.run("check", "--scene", show.scene).stderr.count("is never heard") == 2
    write(show / "fixtures.json", json.dumps({"receive": receive}))
    assert "is never heard" not in limn.run("check", "--scene", show.scene).stderr
    desk = limn.cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))

    def send(*packets):
        for packet in packets:
            desk.sendto(packet, ("127.0.0.1", port))

    def stand(rpc, *levels):
        eventually(lambda: send(art_dmx(*levels)) or rpc("fixtures.get")["heard"] == [3], "the desk")

    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("output", RED, WHITE)
    stand(rpc, 0, 0, 255, 0)
    rpc.sees("output", RED, BLACK)

    # Had the broken packet released the cue's channel, the next would press it.
    send(art_dmx(255, 255, 0, 0)[:-1], art_dmx(128, 0, 255, 0))
    rpc.sees("output", RED, (HALF,) * 3)

    rpc.subscribe("learn")
    rpc("learn.arm")
    send(art_dmx(128, 0, 0, 0), art_dmx(128, 0, 255, 0), art_dmx(128, 0, 255, 7))
    offered = rpc.event("learn", lambda status: len(status["offered"]) == 2)["offered"]
    assert offered == [{"dmx": 3, "universe": 3}, {"dmx": 4, "universe": 3}]
    rpc("learn.choose", on=offered[1])
    rpc.event("learn", lambda status: status["learnt"] == offered[1])

    rpc = engine.save_and_kill(rpc)
    rpc.sees("output", RED, (HALF,) * 3)
    stand(rpc, 0, 0, 255, 0)
    rpc.sees("output", RED, BLACK)

    # What moves during learning reaches the show afterwards, and presses nothing.
    send(art_dmx(128, 0, 0, 0))
    rpc.sees("output", RED, (HALF,) * 3)
    rpc.subscribe("learn")
    rpc("learn.arm")
    send(art_dmx(128, 0, 0, 0), art_dmx(255, 255, 255, 0))
    rpc.event("learn", lambda status: len(status["offered"]) == 3)
    rpc.sees("output", RED, (HALF,) * 3)
    rpc("learn.end")
    rpc.sees("output", RED, WHITE)

    send(art_dmx(0, 0, 0, 0), art_dmx(0, 0, 255, 0))
    rpc.sees("output", GREEN)


def udp_sockets(pid):
    inodes = {line.split()[9] for line in Path(f"/proc/{pid}/net/udp").read_text().splitlines()[1:]}
    files = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            files.add(str(descriptor.readlink()))
    return files & {f"socket:[{inode}]" for inode in inodes}


@pytest.mark.skipif(not Path("/proc/net/udp").exists(), reason="needs Linux's list of sockets")
def test_no_socket_is_open_unless_the_file_asks_for_one(rpc, engine):
    content = {"fixtures": [{"id": "wash", "universe": 1, "channel": 1, "region": "left"}]}
    rpc("fixtures.set", content=content)
    rpc.subscribe("fixture_colors")
    rpc.event("fixture_colors", lambda lights: lights["colors"] == {"wash": "ff0000"})
    rpc.subscribe()
    assert not udp_sockets(engine.pid())

    port = {"protocol": "sacn", "address": "127.0.0.1", "port": free_udp_port()}
    network = {"send": [port | {"host": "127.0.0.1"}], "receive": port | {"universes": [2]}}
    rpc("fixtures.set", content=content | network)
    eventually(lambda: len(udp_sockets(engine.pid())) == 2, "a socket each way")
    rpc("fixtures.set", content=content)
    eventually(lambda: not udp_sockets(engine.pid()), "both to close")
