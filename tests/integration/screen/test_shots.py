"""Pictures of windows, and pictures that fit a model."""
import base64
import io
import json
import random
import subprocess

import pytest
from PIL import Image

from harness import BIN, Refused
from screen_rig import BLUE, CLICK, RED, Button, act, codec_report, image_at, media_of, nearest_colour


def picture_over_mcp(box, tool="sandbox_shot", **arguments):
    """The result, and the picture as a client gets it."""
    meta = {f"io.modelcontextprotocol/{name}": value
            for name, value in {"protocolVersion": "2026-07-28", "clientCapabilities": {}}.items()}
    call = {"name": tool, "arguments": {"id": box.id, **arguments}, "_meta": meta}
    answer = box.engine.cli("mcp", input=json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
                            + "\n")
    result = json.loads(answer.stdout.splitlines()[-1])["result"]
    [image] = [part for part in result["content"] if part["type"] == "image"]
    picture = Image.open(io.BytesIO(base64.b64decode(image["data"])))
    assert len(image["data"]) < 1_000_000 and max(picture.size) <= 2000
    assert image["mimeType"] == picture.get_format_mimetype()
    return result["structuredContent"], picture


def test_a_window_is_chosen_by_its_id_its_title_or_being_active(engine, workstation):
    box = workstation
    with pytest.raises(Refused, match="409.*nothing_on_screen"):
        box.call("POST", "/shot", {"target": "window"})
    for title, colour, place in (("Früher", "red", "+0+0"), ("Later", "blue", "+1200+300")):
        box.exec(f"xterm -T {title} -bg {colour} -geometry 40x10{place} -e sleep 600", background=True)
        box.output(f"until xdotool getactivewindow getwindowname | grep -a {title[-3:]}; do sleep 0.02; done")
    shot = box.call("POST", "/shot", {"target": "window"})
    later, earlier = shot["windows"]
    assert [(window["title"], window["class"], window["active"]) for window in shot["windows"]] == [
        ("Later", "XTerm", True), ("Früher", "XTerm", False)]
    assert later["id"] == box.output("xdotool getactivewindow").strip()
    assert shot["origin"] == {"x": later["x"], "y": later["y"]}
    picture = image_at(engine, shot["url"])
    assert picture.size == (min(later["width"], 1280 - later["x"]), later["height"])
    assert picture.getpixel((50, 50)) == BLUE
    for wanted in (earlier["id"], "früh"):
        picture = image_at(engine, box.call("POST", "/shot", {"target": "window", "window": wanted})["url"])
        assert (picture.size, picture.getpixel((50, 50))) == ((earlier["width"], earlier["height"]), RED)
    with pytest.raises(Refused, match="404.*Missing.*Later"):
        box.call("POST", "/shot", {"target": "window", "window": "Missing"})


def test_a_picture_that_fits_reaches_the_model_as_it_is(box):
    result, picture = picture_over_mcp(box)
    assert (picture.format, picture.size) == ("PNG", (1280, 800)) and "scaleNote" not in result


def test_a_scaled_picture_comes_with_both_sizes_and_says_which_one_clicks_use(engine):
    with engine.box(screen={"width": 3840, "height": 2160}) as box:
        Button(box)
        result, picture = picture_over_mcp(box)
        assert picture.size == (result["imageWidth"], result["imageHeight"]) == (2000, 1125)
        assert image_at(engine, result["url"]).size == (result["width"], result["height"]) == (3840, 2160)
        assert "Clicks use the full size" in result["scaleNote"]
        assert (picture.getpixel((200, 100)), picture.getpixel((220, 100))) == (RED, (0, 0, 0))


def test_a_fetched_picture_is_fitted_too(workstation):
    workstation.output("convert -size 3000x300 xc:blue wide.jpg")
    assert picture_over_mcp(workstation, "sandbox_get", path="wide.jpg")[1].size == (2000, 200)


def convert(path, **wanted):
    with open(path) as file:
        output = subprocess.run([BIN / "vitrine-codec", "convert", json.dumps(wanted)], stdin=file, capture_output=True,
                                check=True).stdout
    return codec_report(output)


def test_noise_is_brought_under_the_limit_too(tmp_path):
    Image.frombytes("RGB", (2400, 1500), random.Random(0).randbytes(2400 * 1500 * 3)).save(tmp_path / "noise.png")
    report, [picture] = convert(tmp_path / "noise.png", frames=1)
    assert report["parts"][0]["bytes"] * 4 / 3 < 1_000_000 and picture.format == "JPEG"
    assert picture.width <= 2000 and picture.width / picture.height == pytest.approx(1.6, abs=0.01)


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_pictures_of_each_format_become_a_png_and_a_thumbnail(tmp_path, kind):
    Image.new("RGB", (1281, 99), BLUE).save(tmp_path / "picture", kind)
    report, pictures = convert(tmp_path / "picture", png=True, thumbnail=True)
    assert report["mimeType"] == f"image/{kind}"
    assert [(picture.format, picture.size, nearest_colour(picture.convert("RGB").getpixel((9, 9))))
            for picture in pictures] == [("PNG", (1281, 99), BLUE), ("PNG", (640, 49), BLUE)]


def test_a_video_gives_its_duration_and_key_frames(engine, box, tmp_path):
    Button(box)
    act(box, CLICK, note="Clicking")
    [video] = media_of(box, "Clicking", "recording")
    (tmp_path / "video.mp4").write_bytes(engine.download(video["url"]))
    subprocess.run(["ffmpeg", "-v", "error", "-i", "video.mp4", "-s", "320x200", "-c:v", "libvpx", "-live", "1",
                    "video.webm"], cwd=tmp_path, check=True)
    for name in ("mp4", "webm"):
        report, frames = convert(tmp_path / f"video.{name}", frames=16)
        assert report["mimeType"] == f"video/{name}"
        assert report["durationSec"] == pytest.approx(video["durationSec"], abs=0.2)
        assert [nearest_colour(frame.getpixel((20, 20))) for frame in (frames[0], frames[-1])] == [RED, BLUE]


@pytest.mark.parametrize("content", [b"", b"<svg/>", b"\x89PNG\r\n\x1a\n" + bytes(99), b"\0\0\0\x08ftyp"],
                         ids=["empty", "other", "damaged picture", "damaged video"])
def test_what_cannot_be_read_is_refused_with_a_reason(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    error = convert(tmp_path / "file", frames=1)[0]["error"]
    assert error["code"] == "invalid_argument" and "cannot be read" in error["message"]
