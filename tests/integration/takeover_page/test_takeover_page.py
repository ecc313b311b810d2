"""The takeover page in real Chromium, against a real box's screen."""
import http.server
import json
import threading

import pytest

from harness import UNTIL_MANAGED, Refused, wait_until

MARKUP = "<img src=x onerror=alert(1)><b>bold</b> &amp; \u202eevil"


def sign_in(browser, engine, *box):
    browser.open(engine.cli("login", *box).stdout.strip())


def wait_for_pixel(browser, colour):
    browser.run(f"""await page.waitForFunction(() => document.querySelector("#screen canvas")
        ?.getContext("2d").getImageData(300, 200, 1, 1).data.slice(0, 3).join() === "{colour}")""")


def type_on_screen(browser, text):
    browser.run(f"""await page.click("#screen canvas", {{ position: {{ x: 100, y: 100 }} }});
                    await page.keyboard.type({json.dumps(text)})""")


def test_the_person_watches_takes_over_types_and_hands_back(browser, engine, workstation):
    workstation.output(UNTIL_MANAGED)
    workstation.exec("xterm -maximized -bg '#204060' -e 'cat >typed'", background=True)
    workstation.output("xdotool search --sync --onlyvisible --class xterm")
    sign_in(browser, engine, workstation.id)
    wait_for_pixel(browser, "32,64,96")
    assert browser.run("return [page.url(), await context.cookies()]") == [workstation.started["takeoverUrl"], []]
    type_on_screen(browser, "only watching\n")

    browser.press("Take over")
    browser.wait_for("You have the box")
    with pytest.raises(Refused, match="taken_over"):
        workstation.exec("true")
    type_on_screen(browser, "Typed by hand\n")
    typed = wait_until(lambda: workstation.output("cat typed", readOnly=True), "the line has arrived")
    assert typed == "Typed by hand\n"

    until = workstation.status()["takeover"]["until"]
    browser.press("Keep it longer")
    wait_until(lambda: workstation.status()["takeover"]["until"] > until, "the takeover is extended")
    browser.run("await page.getByLabel('Message for the agent').fill('Signed in: 测试')")
    browser.press("Hand back")
    browser.wait_for("You are watching")
    assert [note["message"] for note in workstation.exec("true")["fromHuman"]] == ["Signed in: 测试"]


def test_the_clipboard_moves_when_asked_and_the_recording_pauses(browser, engine, workstation):
    def is_paused():
        return workstation.call("GET", "/control/recording", role="person")["paused"]

    workstation.output("printf '测试 é 🙂' | xclip -selection clipboard >/dev/null 2>&1")
    sign_in(browser, engine, workstation.id)
    browser.press("Take over")
    browser.press("Get from box")
    browser.wait_for("This is the box's clipboard")
    assert browser.run("return page.inputValue('#clipboard')") == "测试 é 🙂"
    browser.run("await page.fill('#clipboard', 'pässword 🔑')")
    browser.press("Send to box")
    browser.wait_for("Paste it there")

    browser.press("Pause")
    browser.wait_for("Nothing is being recorded")
    assert is_paused()
    browser.run("await page.reload()")
    browser.press("Resume")
    browser.wait_for("The screen is being recorded")
    assert not is_paused()
    browser.press("Hand back")
    browser.wait_for("You are watching")
    assert workstation.output("xclip -o -selection clipboard") == "pässword 🔑"


def test_the_address_alone_shows_nothing_and_follows_a_sign_in_in_another_tab(browser, engine, box):
    browser.open(box.started["takeoverUrl"])
    browser.wait_for(f"vitrine login {box.id}")
    assert browser.run("return [await page.isVisible('#box'), await page.textContent('#name')]") == [False, ""]
    assert not box.status()["screenOn"]

    link = engine.cli("login").stdout.strip()
    browser.run(f"await (await context.newPage()).goto({json.dumps(link)}); await page.bringToFront()")
    browser.wait_for("You are watching")
    token = browser.run("return page.evaluate(() => Object.values(localStorage)[0])")
    browser.press("Sign out")
    browser.wait_for("Sign in to take over")
    with pytest.raises(Refused, match="unauthorized"):
        engine.call("GET", "/v1/boxes", role=None, headers={"Authorization": f"Bearer {token}"})
    browser.open(link)
    browser.wait_for("has been used")


def test_the_command_to_paste_holds_nothing_of_a_crafted_address(browser, engine):
    browser.open(f"{engine.url}/boxes/x;reboot")
    browser.wait_for("Sign in to take over")
    assert browser.run("return page.textContent('pre')") == "vitrine login"


def test_an_agents_words_stay_text_and_the_page_follows_the_box(browser, engine):
    sign_in(browser, engine)
    browser.wait_for("No box is running")
    with engine.box(name=MARKUP, goal=MARKUP) as box:
        browser.run("await page.getByRole('link', { name: 'bold' }).click()")
        browser.wait_for("You are watching")
        box.exec("true", note=MARKUP)
        box.call("POST", "/takeover", {"note": MARKUP, "waitSec": 0})
        browser.wait_for("The agent asks for your help")
        for place in ("#name", "#goal", "#request-note", "#notes"):
            assert "<b>bold</b> &amp;" in browser.run(f"return page.textContent('{place}')")
        assert browser.run("return page.locator('main img, b').count()") == 0
        box.call("POST", "/control", {}, role="person")
        browser.wait_for("You have the box")
    browser.wait_for("This box has stopped")
    assert browser.run("return page.locator('main button:visible').count()") == 0
    browser.open(f"{engine.url}/boxes/box-unknown")
    browser.wait_for("box-unknown")


def test_a_page_on_another_port_gets_no_session_and_no_frame(browser, engine, box):
    class Preview(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(str(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"<iframe src='{box.started['takeoverUrl']}'></iframe>".encode())

    received = []
    sign_in(browser, engine, box.id)
    browser.wait_for("You are watching")
    token = browser.run("return page.evaluate(() => Object.values(localStorage)[0])")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Preview) as preview:
        threading.Thread(target=preview.serve_forever).start()
        try:
            seen = browser.run(f"""
                const other = await context.newPage();
                await other.goto("http://127.0.0.1:{preview.server_port}/");
                return [await other.frames()[1].locator("#take").count(), await other.evaluate(async () => {{
                    await fetch("{engine.url}/v1/boxes/{box.id}/control",
                                {{ method: "POST", mode: "no-cors", credentials: "include" }}).catch(() => {{}});
                    return localStorage.length;
                }})]""")
        finally:
            preview.shutdown()
    assert seen == [0, 0] and token not in "".join(received)
    assert box.status()["controlledBy"] == "agent"


def test_without_novnc_the_page_says_so_and_still_hands_back(browser, own_engine, tmp_path):
    own_engine.env["VITRINE_NOVNC"] = str(tmp_path / "absent")
    with own_engine.start().box() as box:
        sign_in(browser, own_engine, box.id)
        browser.wait_for("Install the package novnc")
        browser.press("Take over")
        browser.press("Hand back")
        browser.wait_for("You are watching")
    own_engine.stop()
    browser.wait_for("The engine does not answer")
