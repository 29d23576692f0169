"""Pictures and videos as cameras, phones and other programs write them."""

import base64
import io
import os
import resource
import struct
import subprocess
import unicodedata
import zlib

import numpy as np
import pytest
from harness import eventually
from media_files import (
    PATCHES,
    Gallery,
    card,
    encode,
    gap,
    in_ffplay,
    linear_profile,
    patches_of,
    press_profile,
    run,
    tiled_heic,
    to_linear,
    to_srgb,
    with_display_matrix,
)
from packs import Pack, outside_file
from PIL import Image, ImageCms, ImageOps
from shows import BLACK, BLUE, GREEN, LEFT, RED, RIGHT, binding, png, scene, showing, tint

X264 = "-c:v libx264 -crf 8"
X265 = "-c:v libx265 -crf 8 -x265-params log-level=0"
BT709 = "-vf scale=out_color_matrix=bt709 -colorspace bt709"


@pytest.fixture
def gallery(limn):
    return Gallery(limn)


def saved(picture, file, **options):
    picture.save(file, **options)
    return file


def videos(source, outputs):
    """Of four frames."""
    return encode(source, outputs, "-loop", 1, "-t", 0.16)


def test_the_sample_files(gallery):
    cases = outside_file("cases").resolve()
    two = [[(200, 40, 40), (40, 180, 60)]]
    names = [
        "interlaced.mp4",
        "still.tga",
        "odd-header.jpg",
        "tiled.avif",
        "wide-pixels.mov",
    ]
    expected = {cases / name: two for name in names}
    expected |= {cases / "hap-r.mov": [[(201, 41, 41)] * 2], cases / "animated.png": [[(50, 50, 50)] * 2]}
    assert gallery.misses(expected, 3, seconds=0.49) == {}
    others = [cases / name for name in ("animated.png", "alpha.webm", "untagged-hd.mp4")]
    later, alpha, untagged = gallery.show(others, seconds=0.5)
    assert gap(patches_of(untagged, (1, 2)), two) <= 2
    assert gap(later[64, 64], 200) <= 1
    assert alpha[64, 32].max() > 150 and alpha[:, 68:].max() == 0


def test_videos_look_as_they_do_in_ffplay(gallery):
    files = videos(
        saved(card(), gallery / "card.png"),
        {
            "bt601.mp4": f"{X264} -pix_fmt yuv420p",
            "bt709.mkv": f"{X264} -pix_fmt yuv444p {BT709}",
            "full-range.avi": "-c:v mjpeg -q:v 1 -pix_fmt yuvj422p",
            "ten-bits.mp4": f"{X265} -pix_fmt yuv420p10le {BT709}",
            "packed.avi": "-c:v rawvideo -pix_fmt uyvy422",
            "rgb.mkv": "-c:v ffv1 -pix_fmt gbrp12le",
            "grey.mkv": "-c:v ffv1 -pix_fmt gray",
            "png.mov": "-c:v png",
            "interlaced.ts": "-c:v mpeg2video -q:v 1 -flags +ilme+ildct -top 1 -muxrate 1M",
            "interlaced.mov": "-c:v prores_ks -flags +ildct -vf setfield=bff",
            "wide-pixels.mp4": f"{X264} -pix_fmt yuv420p -s 64x64 -aspect 2",
            "tall-pixels.mov": "-c:v hap -s 256x64 -aspect 2",
        },
    )
    played = {file: patches_of(in_ffplay(file)) for file in files}
    assert all(gap(patches, PATCHES) < 12 for file, patches in played.items() if file.name != "grey.mkv")
    assert gallery.misses(played, 4) == {}


def test_untagged_video_is_bt709_in_hd_and_bt601_below(gallery):
    def untagged(size, matrix, codec):
        return (
            f"-frames:v 1 -vf scale={size}:flags=neighbor:out_color_matrix={matrix} -pix_fmt yuv420p {codec}"
        )

    files = encode(
        saved(card(), gallery / "card.png"),
        {
            "hd.mp4": untagged("1280:640", "bt709", f"{X264} -preset ultrafast"),
            "hd.mkv": untagged("1440:720", "bt709", "-c:v ffv1"),
            "hd.avi": untagged("1280:640", "bt709", "-c:v mpeg4 -q:v 1"),
            "sd.mp4": untagged("720:360", "bt601", f"{X264} -preset ultrafast"),
            "tagged.mp4": untagged("1280:640", "bt601", f"{X264} -preset ultrafast -colorspace smpte170m"),
        },
    )
    assert gallery.misses(dict.fromkeys(files, PATCHES), 3) == {}


def test_joined_recordings_play_through_a_change_of_size_and_format(gallery):
    stream = f"{X264} -bf 0 -muxrate 1M"
    (first,) = videos(saved(card(), gallery / "a.png"), {"a.ts": f"{stream} -pix_fmt yuv420p"})
    later = f"{stream} -pix_fmt yuv422p10le -output_ts_offset 0.16"
    (second,) = videos(saved(card(PATCHES[::-1], 16), gallery / "b.png"), {"b.ts": later})
    first.write_bytes(first.read_bytes() + second.read_bytes())
    assert gallery.misses({first: PATCHES}, 4, seconds=0.1) == {}
    assert gallery.misses({first: PATCHES[::-1]}, 4, seconds=0.3) == {}


def test_alpha_in_any_container(gallery):
    alpha = np.array([[255, 128, 0, 255], [255, 0, 64, 255]])[..., None]
    picture = card(np.dstack([PATCHES, alpha]))
    source = saved(picture, gallery / "card.png")
    files = videos(
        source,
        {
            "vp9.webm": "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p",
            "vp8.mkv": "-c:v libvpx -crf 4 -qmax 4 -auto-alt-ref 0 -pix_fmt yuva420p",
            "prores.mov": "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le",
            "rle.mov": "-c:v qtrle",
            "ffv1.mkv": "-c:v ffv1 -pix_fmt yuva444p",
            "ut.avi": "-c:v utvideo -pix_fmt gbrap",
            "animated.apng": "",
        },
    )
    files += [saved(picture, gallery / name, lossless=True) for name in ("a.webp", "a.tif", "a.tga")]
    run("avifenc", "--lossless", "-s", 10, source, gallery / "a.avif")
    run("avifenc", "--lossless", "-s", 10, "--grid", "2x1", source, gallery / "tiled.avif")
    run("heif-enc", "-q", 95, "-o", gallery / "a.heic", source)
    run("avifenc", "--lossless", "-s", 10, source, source, gallery / "animated.avif")
    files += [gallery / name for name in ("a.avif", "tiled.avif", "a.heic", "animated.avif")]
    assert gallery.misses(dict.fromkeys(files, to_srgb(to_linear(PATCHES) * alpha / 255)), 4) == {}


def test_every_rotation_and_mirror(gallery):
    plain = videos(
        saved(card(), gallery / "card.png"),
        {
            "a.mp4": f"{X264} -pix_fmt yuv420p",
            "hap.mov": "-c:v hap -format hap_q",
            "wide.mov": "-c:v hap -s 64x64 -aspect 2",
        },
    )
    matrices = [(x, 0, 0, y) for x in (1, -1) for y in (1, -1)] + [
        (0, x, y, 0) for x in (1, -1) for y in (1, -1)
    ]
    expected = {}
    for a, b, c, d in matrices:
        turned = PATCHES[:: c + d, :: a + b]
        for file in plain:
            copy = with_display_matrix(file, f"{a} {b} {c} {d} {file.name}", a, b, c, d)
            expected[copy] = turned.swapaxes(0, 1) if b else turned
    # Debian's ffplay knows the rotations, but not the mirrors.
    for name in ("0 1 -1 0 a.mp4", "-1 0 0 -1 hap.mov", "0 -1 1 0 hap.mov"):
        patches = expected[gallery / name]
        assert gap(patches_of(in_ffplay(gallery / name), patches.shape[:2]), patches) <= 6
    assert gallery.misses(expected, 6) == {}


def test_interlaced_video_has_no_combs_and_keeps_its_thin_lines(gallery):
    # A bar moves 32 px to the right between the top and the bottom field.
    rows = np.full((128, 128), 30, np.uint8)
    rows[0:64:2, 16:48] = rows[1:64:2, 48:80] = rows[90] = rows[101] = 220
    files = videos(
        saved(Image.fromarray(rows).convert("RGB"), gallery / "fields.png"),
        {
            "top.mp4": "-c:v libx264 -crf 1 -pix_fmt yuv420p -flags +ildct -vf setfield=tff",
            "bottom.mkv": "-c:v ffv1 -pix_fmt yuv422p10le -vf setfield=bff -field_order bb",
        },
    )
    top, bottom = gallery.show(files)
    for shown, lit, dark in ((top, 32, 64), (bottom, 64, 32)):
        assert gap(shown[:62, lit], 220) <= 4 and gap(shown[:62, dark], 30) <= 4
        assert gap(shown[70:, :, 1], rows[70:]) <= 4


def test_hdr_is_tone_mapped(gallery):
    # The signal itself: greys from black to the peak, and colours that are dimmer than the knee.
    greys = np.repeat([0, 64, 100, 148, 170, 191, 220, 255], 3).reshape(8, 3)
    colours = [(110, 80, 70), (85, 110, 75), (70, 80, 110), (110, 105, 70)] * 2
    source = saved(card([greys, colours], 16), gallery / "signal.png")
    tags = "-vf scale=out_color_matrix=bt2020 -colorspace bt2020nc -color_primaries bt2020 -color_trc"
    hlg, pq, graded = videos(
        source,
        {
            "hlg.mov": f"-pix_fmt yuv420p10le {X265} {tags} arib-std-b67",
            "pq.webm": f"-pix_fmt yuv444p10le -c:v libvpx-vp9 -lossless 1 {tags} smpte2084",
            "graded.mp4": f"-pix_fmt yuv420p10le {X265}:max-cll=1000,400 {tags} smpte2084",
        },
    )
    for name, transfer in (("hlg.avif", 18), ("pq.avif", 16)):
        run("avifenc", "--lossless", "-s", 10, "--cicp", f"9/{transfer}/0", source, gallery / name)
    files = [hlg, pq, graded, gallery / "hlg.avif", gallery / "pq.avif"]
    shown = {file: patches_of(each, (2, 8)) for file, each in zip(files, gallery.show(files), strict=True)}

    for video, still, white in ((hlg, files[3], 5), (pq, files[4], 3)):
        ramp = shown[video][0, :, 1]
        assert ramp[0] == 0 and ramp[-1] >= 254 and (np.diff(ramp) > 0).all()
        assert 215 < ramp[white] < 235, "the reference white is bright, and leaves room above it"
        assert gap(shown[video][0], ramp[:, None]) <= 2
        assert gap(shown[still], shown[video]) <= 4
    assert shown[graded][0, 5, 1] >= 253 > shown[pq][0, 5, 1], "a stated peak of 1000 nits is white"

    # zimg's plain conversion. It applies HLG's gamma to each channel and not to the luminance, so only greys compare.
    def by_zimg(video):
        flags = "-frames:v 1 -vf zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709:t=iec61966-2-1,format=rgb24"
        return patches_of(Image.open(encode(video, {f"{video.name}.png": flags})[0]), (2, 8))

    assert gap(shown[hlg][0, :4], by_zimg(hlg)[0, :4]) <= 3
    assert gap(shown[pq][0, :3], by_zimg(pq)[0, :3]) <= 3 and gap(shown[pq][1], by_zimg(pq)[1]) <= 3


def test_stills_are_known_by_their_content(gallery):
    source = saved(card(), gallery / "card.png")
    files = [
        saved(card(), gallery / f"{kind}.png", format=kind, lossless=True)
        for kind in ("tiff", "webp", "tga", "bmp")
    ]
    files += [
        saved(card(), gallery / "jpeg.mov", format="jpeg", quality=98),
        saved(card(), gallery / "no ending", format="png"),
        saved(card(), gallery / "lossy.webp", quality=98),
        saved(card(), gallery / "lzw.tif", compression="tiff_lzw"),
        saved(card(), gallery / "jpeg.tif", compression="jpeg", quality=98),
        saved(card().quantize(8), gallery / "palette.tga", compression="tga_rle"),
        saved(card(side=2304).resize((9216, 4608)), gallery / "wider than a texture.jpg", quality=95),
        *encode(source, {"deep.tif": "-pix_fmt rgb48le", "a.dpx": "-pix_fmt gbrp10le"}),
    ]
    assert gallery.misses(dict.fromkeys(files, PATCHES), 4) == {}


def test_exr_is_linear_light(gallery):
    alpha = np.array([[1, 0.5, 0, 1], [1, 1, 0.25, 1]])
    light = to_linear(PATCHES) * alpha[..., None]
    planes = np.stack([light[..., 1], light[..., 2], light[..., 0], alpha]).repeat(32, 1).repeat(32, 2)
    planes.astype("<f4").tofile(gallery / "light.raw")
    (gallery / "frames").mkdir()
    outputs = {"float.exr": "", "half.exr": "-format half -compression zip16", "frames/1.exr": "-format half"}
    files = encode(gallery / "light.raw", outputs, "-f", "rawvideo", "-pix_fmt", "gbrapf32le", "-s", "128x64")
    assert gallery.misses(dict.fromkeys([*files[:2], gallery / "frames"], to_srgb(light)), 2) == {}


def test_photos_are_upright_and_in_srgb(gallery):
    expected = {}
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        upright = ImageOps.exif_transpose(Image.open(saved(card(side=1), gallery / "tiny.png", exif=exif)))
        for kind in ("png", "webp", "tif"):
            expected[saved(card(), gallery / f"{orientation}.{kind}", exif=exif, lossless=True)] = np.asarray(
                upright
            )
    assert gallery.misses(expected, 1) == {}

    profile, converted = linear_profile(), to_srgb(PATCHES / 255)
    options = {"icc_profile": profile, "quality": 100, "lossless": True}
    expected = {
        saved(card(), gallery / f"icc.{kind}", **options): converted for kind in ("png", "jpg", "webp", "tif")
    }
    expected[tiled_heic(card(side=40), gallery / "icc.heic", profile=profile)] = converted
    for turns in range(4):
        expected[tiled_heic(card(side=40), gallery / f"{turns}.heic", turns)] = np.rot90(PATCHES, turns)
    source = saved(card(side=64), gallery / "card.png")
    for name, flags, patches in (
        ("turned.avif", "--irot 1", np.rot90(PATCHES)),
        ("mirrored.avif", "--grid 2x2 --imir 1", PATCHES[:, ::-1]),
        ("both.avif", "--grid 4x1 --irot 3 --imir 0", np.rot90(PATCHES, 3)[::-1]),
        ("cropped.avif", "--crop 64,0,128,128", PATCHES[:, 1:3]),
    ):
        run("avifenc", "--lossless", "-s", 10, *flags.split(), source, gallery / name)
        expected[gallery / name] = patches
    assert gallery.misses(expected, 5) == {}


def test_cmyk_and_lab_are_converted(gallery):
    srgb, profile = ImageCms.createProfile("sRGB"), press_profile()
    inks = Image.merge("CMYK", [*ImageOps.invert(card()).split(), Image.new("L", card().size, 40)])
    printed = patches_of(ImageCms.profileToProfile(inks, io.BytesIO(profile), srgb, outputMode="RGB"))
    plain = patches_of(inks.convert("RGB"))
    assert gap(printed, plain) > 30
    expected = {}
    for name, options in (
        ("a.tif", {}),
        ("lzw.tif", {"compression": "tiff_lzw"}),
        ("a.jpg", {"quality": 100}),
    ):
        expected[saved(inks, gallery / f"press {name}", icc_profile=profile, **options)] = printed
        expected[saved(inks, gallery / f"plain {name}", **options)] = plain
    lab = ImageCms.profileToProfile(card(), srgb, ImageCms.createProfile("LAB"), outputMode="LAB")
    expected[saved(lab, gallery / "lab.tif")] = PATCHES
    assert gallery.misses(expected, 4) == {}


def test_an_animation_has_its_profile_applied_as_a_still_has(gallery):
    alpha = np.array([[255, 128, 0, 255], [255, 255, 64, 255]])[..., None]
    (gallery / "linear.icc").write_bytes(linear_profile())
    first, second = {}, {}
    for name, opacity in (("opaque", np.full_like(alpha, 255)), ("clear", alpha)):
        frames = [card(np.dstack([patches, opacity])) for patches in (PATCHES, PATCHES[::-1])]
        options = {"save_all": True, "append_images": frames[1:], "duration": 500, "lossless": True}
        files = [
            saved(frames[0], gallery / f"{name}.{kind}", icc_profile=linear_profile(), **options)
            for kind in ("png", "webp")
        ]
        pieces = [saved(frame, gallery / f"frame{index}.png") for index, frame in enumerate(frames)]
        files.append(gallery / f"{name}.avif")
        run(
            "avifenc", "--lossless", "-s", 10, "--fps", 2, "--icc", gallery / "linear.icc", *pieces, files[-1]
        )
        first |= dict.fromkeys(files, to_srgb(PATCHES / 255 * opacity / 255))
        second |= dict.fromkeys(files, to_srgb(PATCHES[::-1] / 255 * opacity / 255))
    assert gallery.misses(first, 2) == {}
    assert gallery.misses(second, 2, seconds=0.7) == {}


def test_sound_may_outlast_the_picture_and_a_cut_is_still_named(gallery):
    flags = ["-f", "lavfi", "-i", "sine=d=4", "-loop", "1", "-t", "2"]
    codecs = {"a.mkv": X264, "a.webm": "-c:v libvpx -crf 4 -qmax 4", "a.avi": "-q:v 1", "a.flv": "-q:v 1"}
    outputs = {name: f"{codec} -pix_fmt yuv420p" for name, codec in codecs.items()}
    files = encode(saved(card(), gallery / "card.png"), outputs, *flags)
    assert gallery.misses(dict.fromkeys(files, PATCHES), 6, seconds=1.9) == {}
    for file in files:
        file.write_bytes(file.read_bytes()[: file.stat().st_size * 4 // 10])
    gallery.show(files, may_warn=True)
    assert [file.name for file in files if f"{file.name}: is cut off" not in str(gallery.warnings)] == []


def test_hap_r(gallery):
    (file,) = videos(
        saved(card(), gallery / "card.png"), {"r.mov": "-c:v hap -format hap_alpha -compressor none"}
    )

    def bc7_block(colour):
        """Mode 6, with both ends the same. Each channel has seven bits of its own, and then a 1."""
        ends = [level >> 1 for level in colour for _ in range(2)]
        return (1 << 6 | sum(end << 7 * (place + 1) for place, end in enumerate(ends)) | 3 << 63).to_bytes(
            16, "little"
        )

    colours = np.dstack([PATCHES | 1, [[255] * 4, [255, 255, 129, 255]]])
    blocks = b"".join(
        bc7_block(colour.tolist()) for colour in colours.repeat(8, 0).repeat(8, 1).reshape(-1, 4)
    )
    header = struct.pack("<2I", 0xAE << 24, len(blocks))
    content = file.read_bytes()
    frame = content[content.index(header) :][: 8 + len(blocks)]
    file.write_bytes(
        content.replace(frame, header.replace(b"\xae", b"\xac") + blocks).replace(b"Hap5", b"Hap7")
    )
    patches = to_srgb(to_linear(colours[..., :3]) * colours[..., 3:] / 255)
    expected = {file: patches, with_display_matrix(file, "turned.mov", -1, 0, 0, -1): patches[::-1, ::-1]}
    assert gallery.misses(expected, 1) == {}


def test_animations_keep_their_own_timing(gallery):
    # Only the left half changes, so the later frames are stored as patches on the first.
    frames = [card([[(grey,) * 3, (9, 9, 9)]]) for grey in (50, 120, 200)]
    options = {"save_all": True, "append_images": frames[1:], "duration": [100, 700, 200], "lossless": True}
    files = [saved(frames[0], gallery / f"a.{kind}", **options) for kind in ("png", "gif", "webp")]
    pieces = [saved(frame, gallery / f"frame{index}.png") for index, frame in enumerate(frames)]
    timed = [
        word
        for piece, tenths in zip(pieces, (1, 7, 2), strict=True)
        for word in ("--duration", tenths, piece)
    ]
    run("avifenc", "--lossless", "-s", 10, "--timescale", 10, *timed, gallery / "a.avif")
    files.append(gallery / "a.avif")
    for seconds, grey in ((0.09, 50), (0.79, 120), (0.99, 200), (1.11, 120)):
        assert gallery.misses(dict.fromkeys(files, (((grey,) * 3, (9, 9, 9)),)), 1, seconds) == {}


def test_a_folder_of_numbered_pictures_is_a_clip(gallery):
    (gallery / "frames").mkdir()
    for number in range(1, 13):
        saved(
            Image.new("L", (8, 8), 20 * number),
            gallery / f"frames/shot {number}.{('png', 'tif', 'tga')[number % 3]}",
        )
    for stray in ("poster.png", "._shot 1.png", "notes 1.txt", "shot 3.heic"):
        (gallery / "frames" / stray).write_bytes(png(RED))
    keys = [{}, {"fps": 10}, {"fps": 10, "rate": 2}, {"fps": 10, "rate": -1}, {"fps": 1}]
    shown = gallery.show([{"clip": "frames/"} | each for each in keys], seconds=0.98)
    assert [round(each.mean() / 20) for each in shown] == [6, 10, 8, 3, 1]
    gallery.show([{"clip": "frames/shot 3.png", "fps": 10}], may_warn=True)
    assert "fps does nothing" in gallery.warnings[0]


def test_an_uploaded_folder_plays_and_live_keeps_it(engine, rpc, show):
    for name in ("1.png", "2.png"):
        data = base64.b64encode(png(GREEN)).decode()
        assert (
            rpc("media.upload", name=name, sequence="leaves", data_b64=data, last=True)["path"]
            == f"media/leaves/{name}"
        )
    assert "sequence" in rpc.refusal("media.upload", name="1.png", sequence="..", data_b64="")
    assert {"path": "media/leaves", "bytes": 2 * len(png(GREEN)), "pictures": 2} in rpc("media.list")["clips"]
    rpc.load(showing("media/leaves"))
    engine.promote_for_good(rpc, "leaves")
    eventually(lambda: show.contents(".wzrd/objects/*.media"), "the folder's copy")
    for name in ("1.png", "2.png"):
        (show / "media/leaves" / name).write_bytes(png(BLUE))
    rpc.sees("design", BLUE)
    rpc.keeps_seeing("live", GREEN)
    engine.save_and_kill(rpc).sees("live", GREEN)


def test_a_media_folder_lets_clients_name_its_clips(limn, show, tmp_path):
    for name in ("clips/a.png", "more/b.png", "clips-private/c.png"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_bytes(png(GREEN))
    (tmp_path / "link").symlink_to(tmp_path / "more")
    rpc = limn.play(show, "--media", "clips/", "--media", tmp_path / "link").connect()
    listed = [clip["path"] for clip in rpc("media.list")["clips"]]
    assert len(listed) == 2
    for path in (*listed, tmp_path / "more/b.png"):
        assert "warnings" not in rpc.load(showing(path))
        rpc.sees("design", GREEN)
    for path in (tmp_path / "clips-private/c.png", tmp_path / "clips/../clips-private/c.png"):
        assert "--media" in rpc.refusal("scene.load", json=scene(showing(path)))


def test_a_name_that_differs_only_in_form_or_case_is_pointed_out(gallery):
    decomposed = unicodedata.normalize("NFD", "été")
    (gallery / decomposed).mkdir()
    for name in (f"{decomposed}.png", f"{decomposed}/a.png", "Жар.png"):
        (gallery / name).write_bytes(png(GREEN))
    if (gallery / "жар.png").exists():
        pytest.skip("this file system does not tell such names apart")
    gallery.show(["été.png", "été/a.png", "жар.png"], may_warn=True)
    causes = ("Unicode form", "Unicode form", "letter case")
    assert all(cause in warning for cause, warning in zip(causes, gallery.warnings, strict=True))


def test_a_file_that_cannot_play_is_named_with_its_cause_and_the_rest_plays(limn, show):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 255, (128, 128, 3), np.uint8))
    source = saved(noise, show / "noise.png")
    whole = [saved(noise, show / f"cut.{kind}") for kind in ("png", "jpg", "webp", "tif", "tga", "gif")]
    whole += [
        saved(noise, show / "moving.gif", save_all=True, append_images=[noise.rotate(90), noise]),
        tiled_heic(noise, show / "short.heic"),
        *videos(source, {"cut.mp4": X264, "odd.mov": "-c:v hap"}),
    ]
    for file in whole[:-1]:
        file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    (show / "odd.mov").write_bytes((show / "odd.mov").read_bytes().replace(b"Hap1", b"Qqq7"))
    run("ffmpeg", "-f", "lavfi", "-i", "sine=d=0.1", show / "sound.mov")
    saved(noise.convert("F"), show / "float.tif")
    (show / "empty.mov").touch()
    for folder in ("none", "spoilt"):
        (show / folder).mkdir()
    (show / "spoilt/1.png").write_text("no picture")
    causes = dict.fromkeys(
        ("cut.png", "cut.webp", "short.heic", "cut.mp4", "cut.gif", "moving.gif"), "cut off"
    ) | {
        "float.tif": "32-bit TIFF",
        "cut.jpg": "Premature end",
        "cut.tif": "TIFF that cannot be read",
        "cut.tga": "damaged",
        "odd.mov": "codec (Qqq7)",
        "sound.mov": "has no video",
        "empty.mov": "is empty",
        "none": "no numbered pictures",
        "spoilt": "1.png: is of another kind",
    }
    bindings = [binding(name, "videoClip", LEFT, image={"clip": name}) for name in causes]
    show.set_scene(*bindings, tint(GREEN, select=RIGHT))
    checked = limn.run("check", "--scene", show.scene).stderr
    engine = limn.play(show)
    rpc = engine.connect()
    rpc.sees("output", BLACK, GREEN)
    answered = "\n".join(rpc.load(*bindings)["warnings"])
    for name, cause in causes.items():
        for text in (checked, engine.log(), answered):
            assert any(f"/{name}: " in line and cause in line for line in text.splitlines()), (
                f"{name}: {text}"
            )


def huge_pictures(folder, side=16000):
    """Small files that claim 256 megapixels. Decoding one would take 768 MB or more."""

    def claiming(name, old, new, **options):
        content = saved(Image.new("RGB", (77, 55)), folder / name, **options).read_bytes()
        for pattern in old:
            assert struct.pack(*pattern) in content, name
            content = content.replace(struct.pack(*pattern), struct.pack(pattern[0], *new), 1)
        (folder / name).write_bytes(content)
        return folder / name

    files = [
        claiming("a.png", [(">2I", 77, 55)], (side, side)),
        claiming("a.jpg", [(">2H", 55, 77)], (side, side)),
        claiming("a.tif", [("<I", 77), ("<I", 55)], (side,)),
        claiming("a.tga", [("<2H", 77, 55)], (side, side)),
        claiming("a.bmp", [("<2I", 77, 55)], (side, side)),
        claiming("a.gif", [("<2H", 77, 55)], (side, side)),
        claiming("a.webp", [("<I", 76 | 54 << 14)], ((side - 1) | (side - 1) << 14,), lossless=True),
        tiled_heic(card(), folder / "a.heic", claimed_size=(side, side)),
    ]
    content = bytearray(files[0].read_bytes())
    struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    files[0].write_bytes(content)
    return files


def test_a_picture_over_the_limit_is_refused_before_it_is_decoded(limn, gallery):
    files = huge_pictures(gallery.folder)

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))

    def refusal(*argv):
        environment = limn.environment | {"LP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
        argv = [limn.program, *map(os.fspath, argv)]
        done = subprocess.run(
            argv, env=environment, preexec_fn=cap_memory, capture_output=True, text=True, check=False
        )
        return done.stderr

    gallery.hang(files)
    as_clips = refusal("check", "--scene", gallery.scene)
    for file in files:
        for message in (as_clips, refusal("pack", "photo", file, "--out", gallery / "new")):
            assert f"{file.name}: 16000x16000 is over the limit of 64 megapixels" in message


def test_a_bad_frame_of_a_folder_is_named_and_the_others_play(limn, gallery):
    causes = {}
    for kind, cause in (
        ("png", "cut off"),
        ("jpg", "Premature end"),
        ("tif", "cannot be read"),
        ("gif", "cut off"),
    ):
        (gallery / kind).mkdir()
        frames = [saved(card(), gallery / kind / f"{number}.{kind}", quality=98) for number in range(4)]
        frames[2].write_bytes(frames[2].read_bytes()[: frames[2].stat().st_size * 6 // 10])
        causes[f"{kind}: 2.{kind}: "] = cause
    for huge in huge_pictures(gallery.folder)[:2]:
        huge.rename(gallery / huge.suffix[1:] / f"9{huge.suffix}")
        causes[f"9{huge.suffix}: "] = "over the limit"
    # A picture that lacks only its end marker is whole.
    for file, marker_bytes in (("png/1.png", 12), ("jpg/1.jpg", 2), ("gif/1.gif", 1)):
        (gallery / file).write_bytes((gallery / file).read_bytes()[:-marker_bytes])
    shown = gallery.show([gallery / kind for kind in ("png", "jpg", "tif", "gif")], 0.11, may_warn=True)
    assert all(gap(patches_of(each), PATCHES) <= 4 for each in shown)
    lines = limn.run("check", "--scene", gallery.scene).stderr.splitlines()
    assert sum("frame is skipped" in line for line in lines) == len(causes), lines
    for name, cause in causes.items():
        assert any(name in line and cause in line for line in lines), f"{name}: {lines}"


def test_masks_of_16_bits_may_hold_unscaled_numbers(limn):
    half = np.array([[1, 0]], np.uint16).repeat(64, 0).repeat(64, 1)
    (limn.folder / "masks").mkdir()
    names = {f"{kind}{white}": (kind, white) for kind in ("png", "tif") for white in (1, 255, 65535)}
    for name, (kind, white) in names.items():
        saved(Image.fromarray(half * np.uint16(white)), limn.folder / "masks" / f"{name}.{kind}")
    pack = Pack(limn, limn.folder / "of masks")
    pack.make("masks", "masks")
    assert all(gap(pack.mask(name), 255 * half) == 0 for name in names)


def test_masks_labels_and_photos_have_the_same_reader(limn, show):
    # A profile changes a photo's colours, and never a mask's values.
    grey = Image.new("RGB", (128, 64))
    grey.paste((128, 128, 128), (0, 0, 64, 64))
    (limn.folder / "masks").mkdir()
    for name, kind in (("a.tif", "tiff"), ("b.webp", "webp"), ("c.jpg", "png"), ("d", "tiff")):
        saved(grey, limn.folder / "masks" / name, format=kind, lossless=True, icc_profile=linear_profile())
    pack = Pack(limn, limn.folder / "of masks")
    pack.make("masks", "masks")
    assert all(gap(pack.mask(name), grey.convert("L")) == 0 for name in "abcd")

    numbers = np.array([[1, 2], [300, 0]], np.uint16).repeat(32, 0).repeat(64, 1)
    pack = Pack(limn, limn.folder / "of labels")
    pack.from_labels(Image.fromarray(numbers), name="labels.tif")
    assert len({pack.id_at(x, y) for x, y in ((32, 16), (96, 16), (32, 48))} - {None}) == 3

    tiled_heic(card(np.rot90(PATCHES, -1), 40), limn.folder / "lit.jpg", 1, linear_profile())
    pack = Pack(limn, limn.folder / "of a photo")
    pack.make("photo", "lit.jpg", "--corners", "0,0,1,0,1,1,0,1")
    assert gap(patches_of(pack.picture("source_capture")), to_srgb(PATCHES / 255)) <= 5

    left = Image.open(show / "pack/masks/left.png").copy()
    saved(left, show / "pack/masks/left.png", format="tiff")
    saved(ImageOps.mirror(left), show / "pack/masks/right.png", format="webp", lossless=True)
    show.set_scene(tint(RED, "a", LEFT), tint(GREEN, "b", RIGHT))
    limn.play(show).connect().sees("output", RED, GREEN)
