"""Which steps get a recording, what it shows, and how it is served."""
import concurrent.futures

import pytest

from harness import Refused, wait_until
from screen_rig import (BLACK, BLUE, CLICK, GREEN, RED, SHOW_RED, Button, Viewer, act, colours_in, image_at, media_of,
                        nearest_colour, picture_of, probe, recorders_of, step_of, x_program)


def test_a_single_click_has_a_video_of_before_and_after(engine, box):
    Button(box)
    act(box, CLICK, note="Clicking")
    [video] = media_of(box, "Clicking", "recording")
    assert colours_in(video) == [RED, BLUE]
    assert colours_in(video, 600, 600) == [BLACK]
    facts = probe(video["url"])
    assert (facts["codec_name"], facts["width"], facts["height"]) == ("h264", video["width"], video["height"])
    assert float(facts["duration"]) == pytest.approx(video["durationSec"], abs=0.05)
    content = engine.download(video["url"])
    assert len(content) == video["bytes"] and b"moof" in content
    poster = image_at(engine, video["thumbnailUrl"])
    assert (poster.size, nearest_colour(poster.getpixel((50, 50)))) == ((640, 400), BLUE)
    assert picture_of(box, "Clicking").getpixel((100, 100)) == BLUE
    assert box.status()["posterId"] == step_of(box, "Clicking")["media"][0]["id"] != video["id"]


def test_a_change_that_is_undone_within_the_step_is_kept(box):
    Button(box)
    act(box, {"drag": {"x": 100, "y": 100, "toX": 120, "toY": 100, "button": "right"}}, note="Flashing")
    assert colours_in(media_of(box, "Flashing", "recording")[0]) == [RED, GREEN, RED]
    assert picture_of(box, "Flashing").getpixel((100, 100)) == RED


def test_the_step_that_starts_the_screen_opens_on_an_empty_one(engine):
    with engine.box("workstation", screen={"width": 641, "height": 481}) as box:
        box.output(SHOW_RED, note="Opening")
        [video] = media_of(box, "Opening", "recording")
        assert (video["width"], video["height"]) == (642, 482)
        colours = colours_in(video)
        assert (colours[0], colours[-1]) == (BLACK, RED)


def test_a_step_that_begins_on_a_busy_screen_is_recorded_throughout(box):
    box.exec(argv=x_program("moving", 600, 1000), background=True)
    box.call("POST", "/shot")
    for number in range(3):
        box.output("sleep 1.5", note=f"Watching {number}")
        assert len(colours_in(media_of(box, f"Watching {number}", "recording")[0], 100, 790)) > 3


def test_a_still_screen_and_a_blinking_cursor_keep_nothing_but_one_character_does(workstation):
    box = workstation
    box.exec("xterm -bc -bcn 200 -bcf 200 -e cat", background=True)
    box.output("xdotool search --sync --onlyvisible --class xterm windowfocus --sync; sleep 1", note="Opening")
    box.output("sleep 2", note="Blinking")
    act(box, {"move": {"x": 900, "y": 700}}, {"waitMs": 1000}, note="Moving")
    act(box, {"type": "."}, note="Typing")
    media_of(box, "Typing", "recording")
    box.call("DELETE")
    kept = {capture["note"] for capture in box.call("GET", "/media")["captures"]}
    assert kept - {"Opening"} == {"Typing"}


def test_media_is_listed_newest_first_in_pages_also_after_the_stop(engine, box):
    Button(box)
    box.call("POST", "/shot", {"note": "Looking"})
    box.output("true", note="Nothing")
    box.output(argv=x_program("moving", 0.5), note="Drawing", execId="drawing")
    box.call("DELETE")  # which waits for the recorder
    first = box.call("GET", "/media?limit=1")
    [drawing] = first["captures"]
    assert (drawing["kind"], drawing["note"], drawing["execId"]) == ("exec", "Drawing", "drawing") and drawing["at"]
    assert [media["kind"] for media in drawing["media"]] == ["screenshot", "recording"]
    second = box.call("GET", f"/media?limit=1&cursor={first['nextCursor']}")
    assert [capture["note"] for capture in second["captures"]] == ["Looking"] and "nextCursor" not in second
    assert not recorders_of(engine) and not list(engine.home.glob("recording/*"))


def test_a_player_can_seek(engine, box):
    Button(box)
    act(box, CLICK, {"waitMs": 1500}, note="Clicking")
    [video] = media_of(box, "Clicking", "recording")
    whole = engine.download(video["url"])
    size = len(whole)

    def fetch(wanted):
        with engine.request("GET", video["url"], role=None, headers={"Range": wanted}) as response:
            assert (response.headers["Accept-Ranges"], response.headers["Content-Type"]) == ("bytes", "video/mp4")
            return response.status, response.headers["Content-Range"], response.read()

    assert fetch("bytes=4-11") == (206, f"bytes 4-11/{size}", whole[4:12])
    assert fetch("bytes=100-") == fetch(f"bytes=100-{2**63 - 1}") == (206, f"bytes 100-{size - 1}/{size}", whole[100:])
    assert fetch("bytes=-16") == (206, f"bytes {size - 16}-{size - 1}/{size}", whole[-16:])
    assert fetch(f"bytes={size}-") == fetch("bytes=-0") == (416, f"bytes */{size}", b"")
    for ignored in ("bytes=9-2", "bytes=0-1,5-6", "lines=1-2", "bytes=-", "bytes=x-9", "bytes=--5"):
        assert fetch(ignored) == (200, None, whole)
    assert colours_in(video, options=["-ss", "1"]) == [BLUE]


def test_the_agents_own_recording_takes_the_place_of_its_steps_videos(box):
    Button(box)
    with pytest.raises(Refused, match="409.*not being recorded"):
        box.call("POST", "/shot", {"record": "stop"})
    assert box.call("POST", "/shot", {"record": "start", "note": "The whole tour"})["recording"]
    with pytest.raises(Refused, match="409.*already"):
        box.call("POST", "/shot", {"record": "start"})
    act(box, CLICK, note="Clicking")
    assert picture_of(box, "Clicking").getpixel((100, 100)) == BLUE
    stopped = box.call("POST", "/shot", {"record": "stop"})
    assert colours_in(stopped) == [RED, BLUE] and stopped["durationSec"] > 0.5 and not stopped["recording"]
    box.call("DELETE")
    assert [media["kind"] for media in step_of(box, "Clicking")["media"]] == ["screenshot"]
    tour = step_of(box, "The whole tour")
    assert (tour["kind"], tour["summary"], tour["ok"], len(tour["media"])) == ("shot", "record", True, 2)


def test_a_step_that_is_already_recording_goes_on_beside_the_agents_own(engine, workstation):
    box = workstation
    with concurrent.futures.ThreadPoolExecutor() as pool:
        running = pool.submit(box.output, SHOW_RED + "; until [ -e go ]; do sleep 0.02; done", note="Opening")
        wait_until(lambda: recorders_of(engine), "the step is being recorded")
        box.call("POST", "/shot", {"record": "start"})
        box.output("touch go", readOnly=True)
        running.result()
    assert colours_in(media_of(box, "Opening", "recording")[0])[-1] == RED


def test_a_recording_that_is_stopped_for_the_agent_becomes_a_step(box):
    Button(box)
    box.call("POST", "/shot", {"record": "start", "note": "Forgotten"})
    box.call("DELETE")
    step = step_of(box, "Forgotten")
    assert step["ok"] and "lost" not in step and colours_in(step["media"][1]) == [RED]


def test_a_takeover_is_recorded_except_while_the_person_pauses_it(box):
    button = Button(box)
    with pytest.raises(Refused, match="409"):
        box.call("PUT", "/control/recording", {"paused": True}, role="person")
    box.call("POST", "/shot", {"record": "start", "note": "The agent's"})
    box.call("POST", "/control", {"reason": "Signing in"}, role="person")
    with pytest.raises(Refused, match="403"):
        box.call("PUT", "/control/recording", {"paused": True})

    def wait_for(colour):
        wait_until(lambda: image_at(box.engine, box.call("POST", "/shot")["url"]).getpixel((100, 100)) == colour,
                   "the window has changed")

    with Viewer(box) as viewer:
        viewer.pointer(1)
        viewer.pointer(0)
        wait_until(lambda: len(recorders_of(box.engine)) == 2, "the takeover is being recorded")
        assert box.call("PUT", "/control/recording", {"paused": True}, role="person") == {"paused": True}
        wait_for(BLUE)
        viewer.pointer(4)
        wait_for(GREEN)
        viewer.pointer(0)
        wait_for(RED)
        assert box.call("GET", "/control/recording", role="person") == {"paused": True}
        box.call("PUT", "/control/recording", {"paused": False}, role="person")
        wait_for(RED)
        viewer.pointer(1, 101)
        button.wait_for("press 1 101 100")
        wait_for(BLUE)
    box.call("DELETE", "/control", role="person")
    box.call("DELETE")
    for note in ("Signing in", "The agent's"):
        assert [colours_in(part) for part in media_of(box, note, "recording", 2)] == [[RED, BLUE], [RED, BLUE]]
