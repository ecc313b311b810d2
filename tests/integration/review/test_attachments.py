"""The person's pictures and recordings reach the agent, and the command line answers reviews."""
import base64
import io
import json
import os
import subprocess

import pytest
from PIL import Image

from harness import Refused, wait_until
from review_rig import answer, ask, cards


def picture(colour="red", size=(64, 48), kind="PNG"):
    out = io.BytesIO()
    (Image.new("RGB", size, colour) if colour else Image.frombytes("RGB", size, os.urandom(size[0] * size[1] * 3))
     ).save(out, kind)
    return out.getvalue()


def recording(path):
    """Two seconds of red, then two of blue, with a voice track."""
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "color=red:320x240:d=2:r=5", "-f", "lavfi", "-i",
                    "color=blue:320x240:d=2:r=5", "-f", "lavfi", "-i", "sine=d=4", "-filter_complex", "[0][1]concat[v]",
                    "-map", "[v]", "-map", "2", "-pix_fmt", "yuv420p", path], check=True)
    return path.read_bytes()


def upload(box, content, role="person"):
    return box.call("POST", "/attachments", content, role=role)


def leave_note(box, **body):
    return box.call("POST", "/notes", body, role="person")


def call_tool(engine, name, **arguments):
    """The tool's object, and the pictures that come with it."""
    result = engine.call("POST", "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                                          "params": {"name": name, "arguments": arguments}})["result"]
    images = [part["data"] for part in result["content"] if part["type"] == "image"]
    assert all(len(data) < 1_000_000 for data in images)
    return result["structuredContent"], [Image.open(io.BytesIO(base64.b64decode(data))) for data in images]


def hue(image):
    pixel = image.convert("RGB").getpixel((10, 10))
    return ["red", "green", "blue"][pixel.index(max(pixel))]


@pytest.mark.parametrize("ending", ["mp4", "webm"])
def test_a_report_arrives_with_its_labels_its_picture_and_key_frames(engine, shown, tmp_path, ending):
    review, video = ask(shown), recording(tmp_path / f"tour.{ending}")
    sent = [{"id": upload(shown, picture("green"))["id"], "labels": ["1: wrong total", "2: cut off é"]},
            {"id": upload(shown, video)["id"]}]
    report = answer(shown, review, verdict="changes_requested", attachments=sent)

    result, images = call_tool(engine, "sandbox_review", id=shown.id, reviewId=review["reviewId"])
    marked, recorded = result["report"]["attachments"]
    assert (marked["kind"], marked["labels"], marked["width"]) == ("picture", sent[0]["labels"], 64)
    assert (recorded["kind"], recorded["contentType"], round(recorded["durationSec"])) == ("recording",
                                                                                           f"video/{ending}", 4)
    assert engine.download(recorded["url"]) == video
    assert hue(images[0]) == "green" and len(images) == 1 + len(recorded["images"]) and "fromHuman" not in result
    assert {(frame["atSec"] > 2, hue(image)) for frame, image in zip(recorded["images"], images[1:])
            if abs(frame["atSec"] - 2) > 0.2} == {(False, "red"), (True, "blue")}
    assert len(call_tool(engine, "sandbox_report", reportId=report["reportId"])[1]) == len(images)
    assert [item["id"] for item in shown.status()["steps"][-1]["attachments"]] == [item["id"] for item in sent]


def test_a_note_and_its_picture_arrive_once_after_a_restart_and_fit_a_model(own_engine):
    box = own_engine.start().box()
    leave_note(box, attachments=[{"id": upload(box, picture(None, (3000, 1000)))["id"], "labels": ["Here"]}])
    own_engine.stop()
    result, [image] = call_tool(own_engine.start(), "sandbox_exec", id=box.id, cmd="true", note="Going on")
    [attachment] = result["fromHuman"][0]["attachments"]
    assert (attachment["labels"], attachment["width"]) == (["Here"], 3000) and image.width <= 2000
    result, images = call_tool(own_engine, "sandbox_status", id=box.id)
    assert "fromHuman" not in result and not images


def test_labels_are_masked_also_for_a_frozen_box(own_engine):
    box = own_engine.start().box()
    box.output("mkdir -p .sbx; echo PASSWORD=only-the-box-knows > .sbx/env")
    box.output("true")
    sent = {"id": upload(box, picture())["id"], "labels": ["I typed only-the-box-knows here"]}
    box.call("POST", "/freeze")
    assert leave_note(box, attachments=[sent])["attachments"][0]["labels"] == ["I typed **** here"]


def test_bad_attachments_are_refused_and_leave_nothing(own_engine):
    own_engine.home.mkdir()
    (own_engine.home / "settings.json").write_text(json.dumps({"maxPictureMb": 1, "maxRecordingMb": 2}))
    box, other = own_engine.start().box(), own_engine.box()
    for content, expected in ((b"", "400.*empty"), (b"<svg/>", "400.*cannot be read.*PNG"),
                              (picture()[:60], "400.*cannot be read"), (picture(None, (700, 700)), "413.*maxPictureMb"),
                              (bytes((2 << 20) + 1), "413.*maxRecordingMb"),
                              (iter([bytes(1 << 20)] * 2 + [b"."]), "413.*maxRecordingMb")):
        with pytest.raises(Refused, match=expected):
            upload(box, content)
    with pytest.raises(Refused, match="403"):
        upload(box, picture(), role="agent")
    assert not list(own_engine.home.glob("media/*"))

    mine, theirs = ({"id": upload(owner, picture(kind="JPEG"))["id"]} for owner in (box, other))
    for attachments, expected in (([], "400.*message"), ([mine, theirs], "404"), ([mine, mine], "404.*once"),
                                  ([mine] * 11, "413.*10"), ([{**mine, "labels": ["x" * 2001]}], "413.*labels")):
        with pytest.raises(Refused, match=expected):
            leave_note(box, attachments=attachments)
    assert "fromHuman" not in box.status() and len(box.status()["steps"]) == 1
    assert leave_note(box, attachments=[mine])["attachments"][0]["contentType"] == "image/jpeg"


def test_over_the_size_limit_the_oldest_media_goes_and_the_api_says_so(own_engine):
    own_engine.home.mkdir()
    (own_engine.home / "settings.json").write_text(json.dumps({"maxMediaMb": 2}))
    box = own_engine.start().box()
    box.call("POST", "/shot")
    uploads = [upload(box, picture(None, (350, 350))) for _ in range(2)]
    assert "evicted" not in own_engine.call("GET", "/v1/storage") and box.status()["posterUrl"]
    while "evicted" not in (storage := own_engine.call("GET", "/v1/storage")):
        uploads.append(upload(box, picture(None, (350, 350))))
    wait_until(lambda: own_engine.call("GET", "/v1/storage")["mediaBytes"] <= storage["maxMediaBytes"] == 2 << 20,
               "the media fits")
    assert "posterUrl" not in box.status() and box.call("GET", "/media")["captures"] == []
    assert not list(own_engine.home.glob(f"media/{uploads[0]['id']}*"))
    assert len(own_engine.download(uploads[-1]["url"])) == uploads[-1]["bytes"]


def test_the_command_line_lists_shows_and_answers(engine, shown, tmp_path):
    review = ask(shown, what="Try the \x1b[2J cart\nThen pay")
    assert review["reviewId"] in engine.cli("review").stdout
    text = engine.cli("review", "show", review["reviewId"]).stdout
    assert "  Then pay\n" in text and "\x1b" not in text and shown.started["takeoverUrl"] in text

    (tmp_path / "a note.txt").write_text("not a picture")
    for arguments, expected in ((["reject", shown.id], "what to change"), (["show", "unknown"], "no review"),
                                (["approve"], "Cannot"), (["approve", shown.id, "--attach", tmp_path], "directory"),
                                (["approve", shown.id, "--attach", tmp_path / "a note.txt"], "a note.txt")):
        refused = engine.cli("review", *arguments)
        assert refused.returncode != 0 and expected in refused.stderr, refused.stderr

    (tmp_path / "shot.png").write_bytes(picture())
    assert engine.cli("review", "reject", shown.id, "-m", "Wrong", "--attach", tmp_path / "shot.png").returncode == 0
    told = engine.cli("exec", shown.id, "true").stderr
    assert "changes_requested): Wrong" in told and "Attached picture" in told
    assert "already been answered" in engine.cli("review", "approve", review["reviewId"]).stderr
    assert json.loads(engine.cli("review", "show", shown.id, "--json").stdout)["report"]["message"] == "Wrong"

    assert engine.cli("review", "approve", ask(shown)["reviewId"]).returncode == 0
    assert [card["outcome"] for card in cards(shown, "?all=1")] == ["approved", "changes_requested"]
