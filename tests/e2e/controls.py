"""OSC and MIDI for an engine under test, sent on loopback."""

import socket
import struct
import time

from harness import eventually, free_udp_port

NOTE_ON, NOTE_OFF, CC, PROGRAM = 0x90, 0x80, 0xB0, 0xC0


def osc(address, *values, types=None, data=None):
    texts = (address, "," + (types or "f" * len(values)))
    head = b"".join(text.encode() + bytes(4 - len(text) % 4) for text in texts)
    return head + (data or struct.pack(f">{len(values)}f", *values))


def osc_texts(address, *texts):
    data = b"".join(text.encode() + bytes(4 - len(text) % 4) for text in texts)
    return osc(address, types="s" * len(texts), data=data)


def midi(status, number, value=127):
    return osc("/midi", types="m", data=bytes([0, status, number, value]))


def look_cue(look, **keys):
    """The cue that `/LOOK` presses."""
    return {"on": {"osc": f"/{look}"}, "look": look, "fade": 0} | keys


class Controller:
    """An engine listens to it if it is started with `flags`."""

    def __init__(self):
        self.address = ("127.0.0.1", free_udp_port())
        self.flags = ("--osc-addr", f"127.0.0.1:{self.address[1]}")

    def send(self, packet):
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(packet, self.address)

    def press(self, rpc, address):
        """Returns once the engine has heard it."""
        rpc.subscribe("cue")
        self.send(osc(address))
        rpc.event("cue", lambda cue: cue["on"] == {"osc": address})

    def play(self, rpc, look):
        """Presses a look's cue until live has a binding of that name. An engine arms its cues after it starts."""
        next_press = 0

        def attempt():
            nonlocal next_press
            if time.monotonic() >= next_press:
                self.press(rpc, f"/{look}")
                next_press = time.monotonic() + 1
            return f'"{look}"' in rpc.text("live")

        eventually(attempt, f"the cue of {look}")
