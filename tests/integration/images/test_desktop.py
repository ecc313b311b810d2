"""What apps expect of the workstation image: a session bus, notifications, Playwright and a microphone."""
import io
import json

import pytest
from PIL import Image

from harness import wait_until

ASK_THE_BUS = "dbus-send --session --print-reply=literal --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetId"


def is_running(box, name):
    return box.exec(f"pgrep -x {name}")["exitCode"] == 0


def run_node(box, script, **arguments):
    return box.output(argv=["node", "--input-type=module"], stdin=script, timeoutSec=120, **arguments).strip()


def test_the_bus_starts_for_its_first_client_and_is_shared(workstation):
    assert not is_running(workstation, "dbus-daemon")
    first = workstation.exec(ASK_THE_BUS, user="tester")
    assert first["exitCode"] == 0 and not first.get("leftoverChildren"), first
    assert workstation.output(ASK_THE_BUS) == first["stdout"]
    assert not is_running(workstation, "dunst") and not workstation.status()["screenOn"]


def test_the_bus_comes_back_after_it_was_killed(workstation):
    before = workstation.output(ASK_THE_BUS)
    workstation.output("kill -9 $(pgrep -x dbus-daemon)")
    wait_until(lambda: not is_running(workstation, "dbus-daemon"), "the bus has ended")
    assert workstation.output(ASK_THE_BUS) != before


@pytest.mark.parametrize("damage", ["rm /usr/bin/dbus-daemon", "rm /usr/local/libexec/vitrine/session-bus"])
def test_a_bus_that_cannot_start_fails_its_clients_instead_of_hanging(workstation, damage):
    workstation.output(damage)
    result = workstation.exec(ASK_THE_BUS, timeoutSec=20)
    assert result["exitCode"] == 1 and not result.get("timedOut"), result


def test_a_read_only_command_and_an_image_without_a_bus_get_no_address(workstation, box):
    assert workstation.output("echo -n $DBUS_SESSION_BUS_ADDRESS", readOnly=True) == ""
    assert box.output("echo -n $DBUS_SESSION_BUS_ADDRESS; sed -n /session-bus/p /proc/net/unix") == ""


@pytest.mark.parametrize("user, orientation", [("root", "landscape"), ("tester", "portrait")])
def test_a_notification_shows_at_the_top_right(engine, user, orientation):
    with engine.box("workstation", orientation=orientation) as box:
        box.output("notify-send --expire-time=0 'Build done' '测试 passed'", user=user)

        def frame():
            picture = Image.open(io.BytesIO(engine.download(box.call("POST", "/shot", {})["url"]))).convert("RGB")
            mask = Image.new("1", picture.size)
            mask.putdata([pixel == (0x6F, 0x8C, 0xFF) for pixel in picture.getdata()])
            return mask.getbbox()

        _, top, right, bottom = wait_until(frame, "the notification is drawn")
        assert (top, right) == (12, box.started["screen"]["width"] - 12) and bottom < 150


@pytest.mark.parametrize("user", ["root", "tester"])
def test_the_shared_modules_load_both_ways_from_anywhere(workstation, user):
    output = workstation.output("""
        mkdir -p /tmp/a/b && cd /tmp/a/b
        echo 'import { chromium } from "playwright"; import * as core from "playwright-core";
              import { WebSocketServer } from "ws";
              console.log(chromium === core.chromium, WebSocketServer.name)' >a.mjs
        echo 'console.log(require("playwright").chromium.name(), require("playwright-core").chromium.name(),
              require("ws").name)' >b.js
        node a.mjs && node b.js && playwright --version""", user=user)
    manifest = json.loads(workstation.output("jq 'del(.packages)' /etc/sbx/manifest.json"))
    assert output.splitlines() == ["true WebSocketServer", "chromium chromium WebSocket",
                                   f"Version {manifest['nodeModules']['playwright']}"]
    assert set(manifest["nodeModules"]) == {"playwright", "playwright-core", "ws"}
    assert {"dunst", "espeak-ng", "dbus-daemon"} <= set(manifest["tools"])
    assert manifest["speechSamples"] == ["/opt/psbx/fake-mic/en.wav", "/opt/psbx/fake-mic/zh.wav"]


def test_npm_installs_into_the_current_folder_and_a_projects_own_module_wins(workstation):
    assert workstation.output("""
        mkdir /tmp/own && echo '{"name": "ws", "version": "1.0.0"}' >/tmp/own/package.json
        echo 'module.exports = "own"' >/tmp/own/index.js
        npm install --offline --no-audit /tmp/own >/dev/null
        node -p 'require("ws")'; ls /node_modules""").split() == ["own", "playwright", "playwright-core", "ws"]


@pytest.mark.parametrize("headless, user", [(True, "tester"), (False, "root")])
def test_playwright_launches_debians_chromium(workstation, headless, user):
    assert run_node(workstation, f"""
        import {{ chromium }} from "playwright";
        const browser = await chromium.launch({{ headless: {json.dumps(headless)} }});
        const page = await browser.newPage();
        await page.setContent('<button onclick="this.textContent = 6 * 7">Save</button>');
        await page.getByRole("button", {{ name: "Save" }}).click();
        console.log(await page.textContent("button"), browser.version());
        await browser.close();
    """, user=user) == "42 " + workstation.output("chromium --product-version 2>/dev/null").strip()
    assert workstation.status()["screenOn"] == (not headless)


def test_local_pages_get_the_clipboard_notifications_and_the_fake_microphone(workstation):
    workstation.exec("python -m http.server 8000", background=True)
    workstation.exec("chromium --remote-debugging-port=9222 --user-data-dir=/tmp/chrome --use-fake-ui-for-media-stream "
                     "--use-fake-device-for-media-stream --autoplay-policy=no-user-gesture-required "
                     "--use-file-for-fake-audio-capture=/opt/psbx/fake-mic/zh.wav about:blank", background=True)
    workstation.output("until curl -sf localhost:8000 localhost:9222/json/version >/dev/null; do sleep 0.1; done")
    workstation.output("printf '测试 é' | xclip -selection clipboard >/dev/null 2>&1")
    assert run_node(workstation, """
        import { chromium } from "playwright-core";
        const page = (await chromium.connectOverCDP("http://127.0.0.1:9222")).contexts()[0].pages()[0];
        for (const host of ["127.0.0.2", "127.0.0.1", "app.localhost", "localhost"]) {
            await page.goto(`http://${host}:8000/`);
            console.log(await page.evaluate(async () => {
                const { state } = await navigator.permissions.query({ name: "clipboard-read" });
                return state === "granted" ? navigator.clipboard.readText() : state;
            }));
        }
        console.log(await page.evaluate(async () => {
            new Notification("From the page", { requireInteraction: true });
            const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
            const context = new AudioContext(), analyser = context.createAnalyser(), wave = new Float32Array(2048);
            context.createMediaStreamSource(stream).connect(analyser);
            do {
                await new Promise(resolve => setTimeout(resolve, 20));
                analyser.getFloatTimeDomainData(wave);
            } while (Math.max(...wave) < 0.05);
            return "heard";
        }));
        process.exit();
    """).splitlines() == ["prompt", "测试 é", "测试 é", "测试 é", "heard"]
    wait_until(lambda: workstation.output("dunstctl count displayed") == "1\n", "the page's notification shows")


def test_the_speech_samples_and_espeak_give_seconds_of_sound(workstation):
    seconds = workstation.output("""
        espeak-ng -v en-us -w /tmp/say.wav 'These are some other words, for another test.'
        python -c 'import sys, wave
for sound in map(wave.open, sys.argv[1:]): print(sound.getnframes() / sound.getframerate())' \
            /opt/psbx/fake-mic/en.wav /opt/psbx/fake-mic/zh.wav /tmp/say.wav""").split()
    assert len(seconds) == 3 and all(2 < float(length) < 10 for length in seconds), seconds
