"""Projector power over PJLink, against stand-ins on loopback. tests/pjlink steps the policy through whole days."""

import json
import re
import stat
import time

import pytest
from harness import eventually, free_udp_port, problems
from projectors import COOLING, OFF, ON, WARMING, Projector, digest
from shows import GREEN, RED, binding, playlist, tint, write

PASSWORD = "Tr0ub4dor"
HOUR_S = 3600


@pytest.fixture
def projector(limn):
    return lambda *args, **fields: limn.cleanup.enter_context(Projector(*args, **fields))


def list_in_file(show, *entries, **keys):
    write(show / "projectors.json", json.dumps({"version": 1, "projectors": entries} | keys))


def wait_for(rpc, name="main", **wanted):
    """Waits until the channel says this of a projector, and gives all that it says of it."""

    def find(payload):
        return next((p for p in payload["projectors"] if p["id"] == name and p | wanted == p), None)

    rpc.subscribe("projectors")
    return find(rpc.event("projectors", find))


def set_hours(rpc, on_in_s, off_in_s):
    on, off = (time.strftime("%H:%M:%S", time.gmtime(time.time() + s)) for s in (on_in_s, off_in_s))
    rpc("playlist.set", playlist=playlist("first", hours={"on": on, "off": off}))


def test_the_stand_in_makes_the_digest_that_the_specification_works_out():
    assert digest("498e4a67", "JBMIAProjectorLink") == "5d8409bc1c3fa39749434aa3a5c38682"


def test_an_evening_with_restarts_and_a_projector_that_never_answers(limn, show, projector):
    main, dead = projector(PASSWORD), projector(is_silent=True)
    show.set_look("first", tint(GREEN, "first"))
    list_in_file(show, dead.entry("dead"), main.entry(), warm_up_minutes=30, off_after_minutes=10)
    engine = limn.play(show, TZ="UTC0")
    rpc = engine.connect()
    rpc.sees("output", RED)
    assert wait_for(rpc, power="off")["lamp_hours"] == [1200]

    set_hours(rpc, HOUR_S, 2 * HOUR_S)
    rpc("playlist.start")
    rpc.event("projectors", lambda payload: payload["hours"] == "off")
    assert main.switches == []

    # The wall is still dark when the warm-up begins.
    set_hours(rpc, 20 * 60, 2 * HOUR_S)
    assert wait_for(rpc, power="warming")["switching"] == "on"
    assert rpc("playlist.status")["state"] == "off"
    main.settle()
    wait_for(rpc, power="on", switching=None)

    # The operator's off outlives the engine.
    rpc("projectors.switch", id="main", on=False)
    wait_for(rpc, power="cooling")
    main.settle()
    rpc = engine.save_and_kill(rpc)
    wait_for(rpc, power="off", switching=None)
    assert main.switches == [ON, OFF]
    rpc("projectors.switch", id="main", on=True)
    wait_for(rpc, power="warming")
    main.settle()

    # The hours close while limn is down, and the projector is busy at first.
    rpc("session.save")
    engine.stop()
    main.refusal = "ERR3"
    list_in_file(show, main.entry(), warm_up_minutes=1)
    rpc = limn.play(show, TZ="UTC0").connect()
    eventually(lambda: set(main.switches[3:]) == {OFF}, "the closing")
    assert wait_for(rpc, power="on", switching="off")["problem"] is None
    main.refusal = None
    wait_for(rpc, power="cooling")
    assert dead.connections > 0 and dead.received == []


def test_each_state_and_fault_is_reported_and_the_file_is_followed(limn, show, engine, rpc, projector):
    assert rpc.current("projectors")["projectors"] == []
    assert "no projectors" in rpc.refusal_for("not_found", "projectors.switch", id="main", on=True)
    standins = {
        "twin": projector(power=ON, lamps=(310, 99999), errors="010002", is_lower_case=True),
        "laser": projector(PASSWORD, power=WARMING, lamps=(), hangs_up=True),
        "locked": projector(PASSWORD),
        "wrong": projector(PASSWORD),
        "web": projector(greeting="HTTP/1.1 400 Bad Request"),
        "failed": projector(refusal="ERR4"),
    }
    entries = {name: standin.entry(name) for name, standin in standins.items()}
    entries["locked"]["password"] = None
    entries["wrong"]["password"] = "guess"
    list_in_file(show, *entries.values())

    twin = wait_for(rpc, "twin", power="on")
    assert (twin["lamp_hours"], twin["name"], twin["product"]) == ([310, 99999], "Roof", "Acme Beam 9000")
    assert [(each["part"], each["level"]) for each in twin["errors"]] == [
        ("lamp", "warning"),
        ("other", "error"),
    ]
    assert wait_for(rpc, "laser", power="warming", lamp_hours=[])["product"] == "Acme Beam 9000"
    rpc("projectors.switch", id="failed", on=True)
    expected = {
        "locked": "needs a password",
        "wrong": "refuses the password",
        "web": "does not speak PJLink at this address",
        "failed": "reports that it has failed",
    }

    def messages():
        return {p["id"]: p["problem"]["message"] for p in rpc("projectors.get")["projectors"] if p["problem"]}

    eventually(lambda: messages() == expected, "each problem")
    assert standins["web"].received == standins["locked"].received == []
    assert 'did you mean "twin"' in rpc.refusal_for("not_found", "projectors.switch", id="twim", on=True)

    # The last good list stays in force, also for the next engine, and the broken file is not written over.
    broken = f'{{"projectors": [{{"id": "main", "password": "{PASSWORD}}}]}}'
    write(show / "projectors.json", broken)
    rpc.event("projectors", lambda payload: payload["file_error"])
    rpc = engine.save_and_kill(rpc)
    wait_for(rpc, "laser", power="warming")
    refusal = rpc.refusal_for("invalid", "projectors.set", projectors=[])
    assert "line 1" in refusal and (show / "projectors.json").read_text() == broken
    assert PASSWORD not in refusal + json.dumps(rpc("projectors.get")) + engine.log()
    assert any("refuses the password" in line for line in problems(engine.log()))

    (show / "projectors.json").unlink()
    rpc.event("projectors", lambda payload: payload["projectors"] == [] and not payload["file_error"])
    eventually(lambda: not (show / ".wzrd/good/projectors.json").exists(), "the good copy to go")


def test_a_password_stays_in_its_file_and_with_its_address(show, engine, rpc, projector):
    main, other = projector(PASSWORD), projector("another")
    write(show / "projectors.json", '// On the roof.\n{"projectors": []}')
    first = rpc("projectors.set", projectors=[main.entry()], warm_up_minutes=8)
    wait_for(rpc, power="off", has_password=True)

    address = {"host": "127.0.0.1", "port": main.port}
    renamed = rpc("projectors.set", projectors=[{"id": "roof"} | address], base_hash=first["hash"])
    assert renamed["warm_up_minutes"] == 8 and renamed["projectors"][0]["has_password"]
    rpc.refusal_for("stale_rev", "projectors.set", projectors=[], base_hash=first["hash"])

    moved = {"id": "roof", "host": "127.0.0.1", "port": other.port}
    said = [rpc.refusal_for("invalid_params", "projectors.set", projectors=[moved])]
    assert "password again" in said[0]
    said += [rpc.refusal_for("invalid_params", "projectors.set", projectors=main.entry())]
    said += [rpc("projectors.set", projectors=[{"id": "spare"} | address, moved | {"id": "new"}])]
    said += [rpc("projectors.set", projectors=[{"id": "new"} | address, moved | {"id": "spare"}])]
    rpc.subscribe("projectors")
    said += [rpc.event("projectors", lambda payload: payload["projectors"][1]["problem"])]
    assert other.connections > 0 and other.received == []

    as_media = rpc.load(binding("leak", "videoClip", image={"clip": "projectors.json"}))
    assert "is JSON, and no kind of media" in as_media["warnings"][0]
    rpc("session.save")
    said += [as_media, first, renamed, rpc("log.list"), rpc("changes.list"), engine.log()]
    assert PASSWORD not in json.dumps(said)
    files = [file for file in show.scene.parent.rglob("*") if file.is_file()]
    holders = {file for file in files if PASSWORD.encode() in file.read_bytes()}
    assert holders == {show / "projectors.json", show / ".wzrd/good/projectors.json"}
    assert {stat.S_IMODE(file.stat().st_mode) for file in holders} == {0o600}
    assert (show / "projectors.json").read_text().startswith("// On the roof.\n")


def test_only_doctor_asks_the_projectors_and_it_switches_none(limn, show, projector):
    main, wrong = projector(PASSWORD, power=COOLING, lamps=(1200, 80), errors="000010"), projector("other")
    show.set_look("first", tint(GREEN, "first"))
    write(show / "playlist.json", json.dumps(playlist("first", hours={"on": "0:00", "off": "23:59"})))
    list_in_file(show, main.entry(), wrong.entry("side") | {"password": PASSWORD})
    for command in (["check"], ["schedule"], ["snapshot", "--out", "still.png"]):
        done = limn.run(*command, "--scene", show.scene)
        assert done.returncode == 0, done.stderr
    assert main.connections == 0

    ports = ["--osc-addr", f"127.0.0.1:{free_udp_port()}", "--ws-addr", "127.0.0.1:0"]
    done = limn.run("doctor", "--scene", show.scene, *ports, SDL_AUDIO_DRIVER="dummy")
    assert done.returncode == 0, done.stderr
    assert re.findall(r"(?m)^(\w+) +Projector +(.*)(?:\n +(.*))?", done.stdout) == [
        ("ok", '"main" (Acme Beam 9000) is cooling; lamp hours: 1200, 80', ""),
        ("warning", '"main" warns about its filter', "Clean or replace its air filter."),
        ("warning", '"side" refuses the password', "Give limn the PJLink password from its network menu."),
    ]
    assert main.switches == []

    list_in_file(show, main.entry(), main.entry() | {"port": 0})
    done = limn.run("check", "--scene", show.scene)
    assert done.returncode == 1
    assert "projectors[1].port: expected a whole number from 1 to 65535" in done.stderr
    assert 'projectors[1].id: "main" is used twice' in done.stderr
