"""A piece of clicks and flashes, and the means to find out when each was heard and seen.

Each click spells its own number, and each picture its own time. The recording is placed in time by the sound
server, so nothing depends on when the test gets to run. Times are those of `time.monotonic`.
"""

import ctypes
import statistics
import threading
import time
import wave
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_long, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass

import numpy as np
from harness import TIMEOUT_S, decode
from shows import binding, inline, scene, shader

RATE = 48000
PERIOD_S, FLASH_S = 0.25, 0.125
# A click is 1 ms at this level, and then a 1 ms step up or down at half of it for each bit of its number.
LEVEL, BITS, STEP = 20000, 16, 48
# A frame is placed on a refresh, which may be less than this before or after it was begun.
REFRESH_S = 0.0135
TIME_BITS, TICKS_A_SECOND = 24, 4096


def click(number):
    steps = [LEVEL] + [LEVEL // 2 if number >> bit & 1 else -LEVEL // 2 for bit in range(BITS)]
    return np.repeat(steps, STEP).astype(np.int16)


def write_clicks(path, seconds):
    """Click n begins at n * PERIOD_S."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for number in range(round(seconds / PERIOD_S)):
            period = np.zeros(round(PERIOD_S * RATE), "<i2")
            period[: (BITS + 1) * STEP] = click(number)
            file.writeframesraw(np.repeat(period, 2).tobytes())


def piece(sound, **keys):
    """One row of pixels, too few for the flash limit: the time in binary, and then the flash."""
    wgsl = shader(f"""
        let x = u32(uv.x * state.resolution.x);
        let bit = extractBits(u32(state.time * {TICKS_A_SECOND}.0), x, 1u) == 1u;
        let flash = fract(state.time / {PERIOD_S}) < {FLASH_S / PERIOD_S};
        let lit = uv.y * state.resolution.y < 1.0 && select(flash, bit, x < {TIME_BITS}u);
        return vec4<f32>(f32(lit)) * mask;""")
    return scene(binding("flash", inline(wgsl)), sound=sound, **keys)


@dataclass(frozen=True)
class Frame:
    asked_at: float
    shown_at: float
    seconds: float
    is_lit: bool


def watch(rpc):
    """One frame of the real output."""
    asked = time.monotonic()
    reply = rpc("output.snapshot", source="output")
    assert reply["shown_at"] <= time.monotonic() + REFRESH_S
    picture = decode(reply["data_b64"]).convert("L")
    row = [picture.getpixel((x, 0)) > 128 for x in range(TIME_BITS + 1)]
    ticks = sum(is_lit << bit for bit, is_lit in enumerate(row[:TIME_BITS]))
    return Frame(asked, reply["shown_at"], ticks / TICKS_A_SECOND, row[TIME_BITS])


def errors_ms(clicks, frames):
    """How long after its flash each click was heard, by number. The frames must be of one run of the clock."""
    # The engine's word for when frames are shown must fit the test's own clock.
    assert (
        statistics.median(frame.shown_at - frame.asked_at for frame in frames) >= -REFRESH_S
        or len(frames) < 5
    )
    flashes = {}
    for frame in frames:
        number, since = divmod(frame.seconds, PERIOD_S)
        assert frame.is_lit == (since < FLASH_S)
        # A piece that has yet to begin stands at 0.
        if frame.is_lit and frame.seconds > 0:
            flashes.setdefault(int(number), frame.shown_at - since)
    return {number: 1000 * (at - flashes[number]) for number, at in clicks if number in flashes}


class SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", ctypes.c_uint8))


class TimingInfo(ctypes.Structure):
    """The start of pa_timing_info."""

    _fields_ = (
        ("seconds", c_long),
        ("microseconds", c_long),
        ("synchronized_clocks", c_int),
        ("sink_usec", c_uint64),
        ("source_usec", c_uint64),
        ("transport_usec", c_uint64),
        ("playing", c_int),
        ("write_index_corrupt", c_int),
        ("write_index", c_int64),
    )


def libpulse():
    library = ctypes.CDLL("libpulse.so.0")
    for name in (
        "mainloop_new",
        "mainloop_get_api",
        "context_new",
        "stream_new",
        "stream_update_timing_info",
    ):
        getattr(library, f"pa_{name}").restype = type("Handle", (c_void_p,), {})
    library.pa_stream_get_timing_info.restype = POINTER(TimingInfo)
    return library


class Recorder:
    """Records a sink's monitor on a thread of its own, until it is closed or the sink has gone."""

    def __init__(self, server, sink):
        self._bytes = bytearray()
        # Pairs of a frame's number, and the time at which frame 0 was heard if the rate is exact.
        self._reports = []
        self._clicks = []
        self._searched = 0
        self._is_closing = False
        self._is_running = threading.Event()
        self._thread = threading.Thread(target=self._record, args=(server, sink), daemon=True)
        self._thread.start()
        assert self._is_running.wait(TIMEOUT_S), f"{sink} cannot be recorded"

    def close(self):
        self._is_closing = True
        self._thread.join()

    def _record(self, server, sink):
        context_ready, stream_ready, stream_failed, s16le = 4, 2, 3, 3
        no_autospawn, dont_move, adjust_latency = 1, 0x200, 0x2000
        pa = libpulse()
        loop = pa.pa_mainloop_new()
        context = pa.pa_context_new(pa.pa_mainloop_get_api(loop), b"recorder")

        def iterate():
            pa.pa_mainloop_prepare(loop, 20_000)
            pa.pa_mainloop_poll(loop)
            pa.pa_mainloop_dispatch(loop)

        pa.pa_context_connect(context, server.environment["PULSE_SERVER"].encode(), no_autospawn, None)
        while pa.pa_context_get_state(context) < context_ready:
            iterate()
        stream = pa.pa_stream_new(context, b"monitor", byref(SampleSpec(s16le, RATE, 2)), None)
        buffer = (c_uint32 * 5)(*[0xFFFFFFFF] * 4, RATE * 4 // 50)
        pa.pa_stream_connect_record(stream, f"{sink}.monitor".encode(), buffer, dont_move | adjust_latency)
        while pa.pa_stream_get_state(stream) < stream_ready:
            iterate()

        @ctypes.CFUNCTYPE(None, c_void_p, c_int, c_void_p)
        def on_timing(_stream, succeeded, _data):
            if succeeded:
                self._note(pa.pa_stream_get_timing_info(stream).contents)

        next_report = 0
        while not self._is_closing and pa.pa_stream_get_state(stream) < stream_failed:
            if time.monotonic() >= next_report:
                next_report = time.monotonic() + 0.04
                pa.pa_operation_unref(pa.pa_stream_update_timing_info(stream, on_timing, None))
            iterate()
            data, size = c_char_p(), c_size_t()
            while pa.pa_stream_get_state(stream) == stream_ready:
                if pa.pa_stream_peek(stream, byref(data), byref(size)) < 0 or not size.value:
                    break
                self._bytes += ctypes.string_at(data, size.value)
                pa.pa_stream_drop(stream)
                self._is_running.set()
        pa.pa_stream_unref(stream)
        pa.pa_context_disconnect(context)
        pa.pa_context_unref(context)
        pa.pa_mainloop_free(loop)

    def _note(self, info):
        """At its timestamp, the monitor's newest frame still had the sink's latency to go."""
        calendar = statistics.median(time.time() - time.monotonic() for _ in range(3))
        at = info.seconds + info.microseconds / 1e6 - calendar + (info.sink_usec - info.source_usec) / 1e6
        frame = info.write_index // 4
        self._reports.append((frame, at - frame / RATE))

    def _time_of(self, frame):
        near = [origin for at, origin in self._reports[-2000:] if abs(at - frame) < RATE]
        return frame / RATE + statistics.median(near) if len(near) >= 9 else None

    def samples(self, first=0):
        """The left channel so far."""
        return np.frombuffer(self._bytes[4 * first :], "<i2")[::2].astype(int)

    def clicks(self):
        """The number and time of each click that was heard whole and at its full level."""
        first, length = self._searched, (BITS + 1) * STEP
        samples = self.samples(first)
        # The last moments wait for more of the server's reports.
        end = max(len(samples) - length - RATE // 4, 1)
        is_high = samples[:end] > 0.9 * LEVEL
        for start in np.flatnonzero(is_high[1:] & ~is_high[:-1]) + 1:
            heard = samples[start : start + length]
            number = sum(int(step > 0) << bit for bit, step in enumerate(heard[STEP::STEP]))
            if np.abs(heard - click(number)).max() <= 2 and (at := self._time_of(first + start)):
                self._clicks.append((number, at))
        self._searched += end - 1
        return self._clicks


def measure(rpc, recorder, count):
    """The errors of the next `count` clicks that are both seen and heard."""
    frames = [watch(rpc)]
    deadline = time.monotonic() + TIMEOUT_S
    while True:
        clicks = [(number, at) for number, at in recorder.clicks() if at > frames[0].shown_at]
        if len(errors := errors_ms(clicks, frames)) >= count:
            return errors
        assert time.monotonic() < deadline, f"heard {clicks[-3:]}, and saw {frames[-3:]}"
        time.sleep(0.03)
        frames.append(watch(rpc))
