"""Clips that clients bring, and the preview stream."""

import base64
import io

import pytest
from harness import decode, halves, near
from PIL import Image
from shows import BLACK, GREEN, RED, png, scene, showing


def upload(rpc, name, content):
    rpc("media.upload", name=name, data_b64=base64.b64encode(content[:9]).decode())
    return rpc(
        "media.upload", name=name, offset=9, data_b64=base64.b64encode(content[9:]).decode(), last=True
    )["path"]


def test_an_upload_plays_and_never_replaces_a_clip(rpc):
    first, second = upload(rpc, "a b.png", png(GREEN)), upload(rpc, "a b.png", png(RED))
    assert sorted(clip["path"] for clip in rpc("media.list")["clips"]) == sorted({first, second})
    rpc.load(showing(first))
    rpc.sees("design", GREEN)
    assert "name" in rpc.refusal("media.upload", name="../scene.json", data_b64="")
    assert "offset" in rpc.refusal_for(
        "wrong_offset", "media.upload", name="c.png", offset=5, data_b64="AAAA"
    )


def test_a_request_reaches_no_clip_outside_the_show(rpc, tmp_path):
    (tmp_path / "private.png").write_bytes(png(GREEN))
    for path in (tmp_path / "private.png", "../private.png"):
        assert "outside the show" in rpc.refusal("scene.load", json=scene(showing(path)))


def test_a_missing_clip_warns_and_plays_once_it_is_there(rpc, show):
    assert "late.png" in rpc.load(showing("late.png"))["warnings"][0]
    rpc.sees("design", BLACK)
    (show / "late.png").write_bytes(png(GREEN))
    rpc.sees("design", GREEN)


def test_the_preview_stream_waits_for_a_slow_client(rpc):
    rpc("preview.stream", source="live", width=32)
    frames = []
    with pytest.raises(TimeoutError):
        while len(frames) < 10:
            frames.append(rpc.socket.recv(timeout=1 if frames else 30))
    picture = Image.open(io.BytesIO(frames[0]))
    assert picture.size == (32, 16) and near(halves(picture)[0], RED, 8)
    rpc.socket.send(b"")
    assert isinstance(rpc.socket.recv(timeout=30), bytes)


def test_masks_come_cropped_to_their_boxes(rpc):
    right = rpc("pack.masks", width=32)["layers"][1]
    assert right["box"] == [16, 0, 32, 16]
    assert decode(right["data_b64"]).getextrema() == (255, 255)
