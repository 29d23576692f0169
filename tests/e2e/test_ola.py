"""Debian's OLA receives limn's lights, and runs the show as a desk, by sACN and by Art-Net."""

import json

import pytest
from harness import eventually
from ola import BROADCAST, LIMN_ADDRESS, private_network
from shows import GREEN, LEFT, RED, RIGHT, WHITE, tint, write

FIXTURES = [
    {"id": "wash", "universe": 1, "channel": 1, "region": "left"},
    {"id": "par", "type": "rgbw", "universe": 1, "channel": 4, "region": "right"},
    {"id": "tree", "type": "dimmer", "universe": 1, "channel": 8, "point": [0.75, 0.5]},
    {
        "id": "eaves",
        "order": "grb",
        "universe": 2,
        "channel": 1,
        "strip": [[0.1, 0.5], [0.9, 0.5]],
        "pixels": 2,
    },
]
LIT = [255, 0, 0, 0, 0, 0, 255, 255], [0, 255, 0, 255, 255, 255]
DARK = [], []


@pytest.fixture
def ola():
    with private_network() as peer:
        yield peer


@pytest.mark.parametrize(
    "destination",
    [{"protocol": "sacn", "address": LIMN_ADDRESS}, {"protocol": "artnet", "host": BROADCAST}],
    ids=["sacn by multicast", "artnet by broadcast"],
)
def test_ola_gets_the_lights_and_sends_a_cue(ola, limn, show, destination):
    protocol = destination["protocol"]
    for universe in (1, 2):
        ola.patch(protocol, universe, universe, "--input")
    show.set_scene(tint(RED, "red", LEFT), tint(WHITE, "white", RIGHT))
    show.set_look("calm", tint(GREEN, "calm"))
    cues = [
        {"on": {"dmx": 1, "universe": 10}, "master": "dimmer"},
        {"on": {"dmx": 2, "universe": 10, "levels": [10, 19]}, "look": "calm", "fade": 0},
    ]
    write(show / "cues.json", json.dumps({"cues": cues}))
    receive = {"protocol": protocol, "universes": [10], "address": LIMN_ADDRESS}
    write(
        show / "fixtures.json", json.dumps({"send": [destination], "fixtures": FIXTURES, "receive": receive})
    )
    engine = limn.play(show)
    rpc = engine.connect()

    def ola_gets(levels):
        whole = [first + [0] * (512 - len(first)) for first in levels]
        eventually(lambda: [ola.levels(1), ola.levels(2)] == whole, f"OLA to get {levels}")

    ola_gets(LIT)
    rpc("master.set", name="blackout", value=1)
    ola_gets(DARK)
    rpc("master.set", name="blackout", value=0)
    ola_gets(LIT)

    # OLA sends Art-Net only to the nodes that answer its poll.
    ola.patch(protocol, 0, 10)
    eventually(lambda: ola.send(10, 0, 0) or rpc("master.list")["dimmer"] == 0, "the desk's fader")
    ola_gets(DARK)
    ola.send(10, 255, 15)
    rpc.sees("output", GREEN)
    eventually(lambda: ola.levels(2)[:6] == [255, 0, 0] * 2, "the strip to be green")

    engine.stop()
    ola_gets(DARK)
