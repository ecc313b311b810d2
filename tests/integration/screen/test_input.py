"""sandbox_input, the clipboard, and what a takeover does to the mouse and the keyboard."""
import concurrent.futures
import shlex

import pytest

from harness import Refused, wait_until
from screen_rig import CLICK, Button, Viewer, act, step_of, x_program

MIXED = "测试 é 🙂"
# More different characters than there are spare keys.
LONG = "Éé ßÇ Привет Ωω €<>|\"~ " + "".join(map(chr, range(0x4E00, 0x4E50))) + " 测试 🙂"


def held(box):
    return box.output(argv=["env", "DISPLAY=:99", *x_program("held")], readOnly=True).split()


def start_terminal(box):
    box.exec("xterm -e sh -c 'cat > typed'", background=True)
    box.output("until [ -e typed ] && xdotool getactivewindow; do sleep 0.02; done")


def wait_for_typed(box, text):
    wait_until(lambda: box.output("cat typed", readOnly=True).count("\n") >= text.count("\n"), "the text has arrived")
    assert box.output("cat typed", readOnly=True) == text


def test_the_mouse_reaches_a_program_in_any_image(box):
    button = Button(box)
    result = act(box, {"click": {"x": 10, "y": 20, "button": "middle", "count": 2}},
                 {"drag": {"x": 30, "y": 40, "toX": 1279, "toY": 799}}, {"scroll": {"x": 5, "y": 6, "dy": -2, "dx": 1}},
                 note="Trying the mouse")
    assert result["actions"] == 3
    assert button.wait_for("release 7 5 6") == [
        *["press 2 10 20", "release 2 10 20"] * 2, "press 1 30 40", "release 1 1279 799",
        *["press 4 5 6", "release 4 5 6"] * 2, "press 7 5 6", "release 7 5 6"]
    step = step_of(box, "Trying the mouse")
    assert (step["kind"], step["ok"]) == ("input", True)
    assert step["summary"] == "middle click 10,20 x2; drag 30,40 to 1279,799; scroll at 5,6"


def test_keys_and_foreign_text_reach_a_program_in_any_image(box):
    button = Button(box)
    act(box, {"key": "Control+L"}, {"key": "shift+tab"}, {"key": "ctrl++"}, {"type": "测🙂"}, {"key": "enter"})
    modifiers = ("key 0xffe1", "key 0xffe3")
    assert [line for line in button.wait_for("key 0xff0d 0") if not line.startswith(modifiers)] == [
        "key 0x6c 4", "key 0xfe20 1", "key 0x2b 5", "key 0x1006d4b 0", "key 0x101f642 0", "key 0xff0d 0"]
    assert held(box) == ["0", "0"]


def test_text_arrives_as_it_is_with_one_enter_for_a_line_ending(workstation):
    start_terminal(workstation)
    act(workstation, {"key": "Caps_Lock"}, {"type": "--help"}, {"type": "a\r\nb"}, {"type": f"\t{LONG}\n"},
        note="Typing")
    wait_for_typed(workstation, f"--helpa\nb\t{LONG}\n")
    assert "help" not in step_of(workstation, "Typing")["summary"]


def test_chromium_takes_typed_and_pasted_text(workstation):
    box = workstation
    page = "data:text/html,<title>empty</title><input autofocus oninput='document.title=value'>"
    box.exec(f"chromium --no-sandbox --user-data-dir=/tmp/profile --app={shlex.quote(page)}", background=True)
    box.output("until xdotool getactivewindow getwindowname | grep -x empty; do sleep 0.1; done")

    def wait_for_title(title):
        wait_until(lambda: box.output("xdotool getactivewindow getwindowname") == title + "\n", f"it holds {title}")

    wait_until(lambda: act(box, {"type": "x"}) and "x" in box.output("xdotool getactivewindow getwindowname"),
               "the page takes keys")
    act(box, {"key": "ctrl+a"}, {"type": LONG})
    wait_for_title(LONG)
    box.call("PUT", "/clipboard", {"text": MIXED}, role="person")
    act(box, {"key": "ctrl+a"}, {"key": "ctrl+v"}, {"type": "!"})
    wait_for_title(MIXED + "!")
    act(box, {"key": "ctrl+a"}, {"key": "ctrl+c"})
    wait_until(lambda: box.call("GET", "/clipboard", role="person") == {"text": MIXED + "!"}, "it is copied back")


def test_one_wrong_action_stops_them_all(box):
    button = Button(box)
    for wrong, message in [
        ({"click": {"x": 1280, "y": 0}}, r"actions\[1\].*1280,0 is off the screen, which is 1280 x 800"),
        ({"move": {"x": 0, "y": -1}}, "off the screen"),
        ({"drag": {"x": 0, "y": 0, "toX": 2**31 - 1, "toY": 0}}, "off the screen"),
        ({"key": "ctrl+Hyperspace"}, "no key.*Hyperspace"), ({"key": ""}, "no key"), ({"key": "ctrl+"}, "no key"),
        ({"type": "a\x1bb"}, "control character 27"), ({"type": "a" * 10_001}, "at most 10000"),
        ({}, "exactly one"), ({"type": "a", "key": "b"}, "exactly one"), ({"tap": {}}, "tap"),
        ({"scroll": {"x": 1, "y": 1}}, "scrolls nowhere"), ({"click": {"x": 1}}, "y"), ({"waitMs": 30_001}, "waitMs"),
    ]:
        with pytest.raises(Refused, match=f"^4(00|13) .*{message}"):
            act(box, CLICK, wrong)
    with pytest.raises(Refused, match="400.*0 items"):
        act(box)
    assert "input" not in [step["kind"] for step in box.status()["steps"]]
    act(box, {"key": "F5"})
    assert button.wait_for("key 0xffc2 0") == ["key 0xffc2 0"]


def test_a_takeover_stops_input_that_is_under_way_and_refuses_more(box):
    button = Button(box)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        running = pool.submit(act, box, {"key": "a"}, {"waitMs": 30_000}, {"key": "b"}, note="Slowly")
        button.wait_for("key 0x61 0")
        box.call("POST", "/control", {"reason": "Mine"}, role="person")
        with pytest.raises(Refused, match=r"423.*stopped at actions\["):
            running.result()
    with pytest.raises(Refused, match="423.*Mine"):
        act(box, CLICK)
    box.call("DELETE", "/control", role="person")
    act(box, {"key": "c"})
    assert button.wait_for("key 0x63 0") == ["key 0x61 0", "key 0x63 0"]
    assert step_of(box, "Slowly")["ok"] is False


def test_what_the_person_holds_is_released_at_the_hand_back_and_never_logged(engine, box):
    button = Button(box)
    box.call("POST", "/control", {}, role="person")
    with Viewer(box) as viewer:
        for letter in "hunter":
            viewer.key(ord(letter), True)
            viewer.key(ord(letter), False)
        button.wait_for("key 0x72 0")
        act(box, {"type": "swordfish"}, {"key": "Scroll_Lock"}, role="person")
        viewer.key(0xFFE9, True)  # Alt
        viewer.pointer(1)
        wait_until(lambda: held(box) == ["1", "1"], "a key and a button are down")
        box.call("DELETE", "/control", role="person")
        wait_until(lambda: held(box) == ["0", "0"], "both are released")
        act(box, {"type": "测a"})
        assert button.wait_for("key 0x61 0")[-2] == "key 0x1006d4b 0"
    records = b"".join(path.read_bytes() for path in [*engine.home.glob("vitrine.db*"), *engine.home.glob("logs/*")])
    assert b"takeover" in records and not any(word in records for word in (b"hunter", b"swordfish", b"Scroll_Lock"))


@pytest.mark.parametrize("text", [MIXED, "", "two\r\nlines\n", "é" * (1 << 19)],
                         ids=["mixed", "empty", "lines", "1 MiB"])
def test_the_clipboard_carries_text_both_ways(workstation, text):
    box = workstation
    assert box.call("GET", "/clipboard", role="person") == {"text": ""}
    box.call("PUT", "/clipboard", {"text": text}, role="person")
    assert box.call("GET", "/clipboard", role="person") == {"text": text}
    box.output("xclip -o -selection clipboard > pasted")
    box.call("PUT", "/clipboard", {"text": "something else"}, role="person")
    box.exec("xclip -quiet -selection clipboard pasted", background=True)
    wait_until(lambda: box.call("GET", "/clipboard", role="person") == {"text": text}, "the text is copied back")


def test_the_clipboard_is_the_persons_and_has_a_limit(workstation):
    box = workstation
    for method, body in (("GET", None), ("PUT", {"text": "x"})):
        with pytest.raises(Refused, match="403"):
            box.call(method, "/clipboard", body)
    with pytest.raises(Refused, match="text"):
        box.call("PUT", "/clipboard", {"text": "x" * (1 + (1 << 20))}, role="person")
    box.exec("head -c 3000000 /dev/zero | tr '\\0' x | xclip -quiet -selection clipboard", background=True)
    with pytest.raises(Refused, match="413.*more than 1 MiB"):
        wait_until(lambda: box.call("GET", "/clipboard", role="person")["text"], "the text is copied")
