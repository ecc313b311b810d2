"""sandbox_shot with target "tab", against a Chromium on the box's screen."""
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Refused, wait_until

BLUE, GREEN, RED, YELLOW = (0, 0, 255), (0, 255, 0), (255, 0, 0), (255, 255, 0)


def start_browser(site, *pages, flags="--remote-debugging-port=9222", **arguments):
    urls = " ".join(map(site.url, pages))
    return site.box.exec(f"chromium {flags} --user-data-dir=/tmp/chrome {urls}", background=True, **arguments)["bgId"]


def evaluate(site, expression):
    """In the first tab, as an agent's own script would."""
    return site.box.output(argv=["node", "-"], stdin=f"""
        require("playwright").chromium.connectOverCDP("http://127.0.0.1:9222").then(async browser => {{
            console.log(await browser.contexts()[0].pages()[0].evaluate(`{expression}`));
            await browser.close();
        }})""").strip()


def test_a_tab_keeps_its_viewport_until_it_is_given_back(site):
    start_browser(site, "tall")
    _, natural = site.shot("tab")
    assert natural.width == 1280 and natural.getpixel((700, 10)) == GREEN
    assert site.count("vitrine-shot") == 0

    _, picture = site.shot("tab", width=390, height=600)
    assert picture.size == (390, 600) and [picture.getpixel((x, 10)) for x in (194, 195, 389)] == [BLUE, RED, RED]
    assert evaluate(site, "console.error('while working'), innerWidth + 'x' + innerHeight") == "390x600"
    result, picture = site.shot("tab", fullPage=True)
    assert picture.size == (390, 3100) and picture.getpixel((389, 3099)) == YELLOW
    assert result["pageErrors"] == ["console.error: while working"]
    assert evaluate(site, "innerWidth") == "390"
    assert site.shot("tab", width=700)[1].size == (700, 800) and site.count("vitrine-shot") == 1

    assert site.shot("tab", width=0)[1].size == natural.size
    wait_until(lambda: site.count("vitrine-shot") == 0, "nothing holds the viewport")
    assert evaluate(site, "innerWidth") == "1280"


def test_a_phone_layout_is_exact_in_a_scaled_browser_of_testers_on_any_port(site):
    browser = start_browser(site, "index", user="tester",
                            flags="--remote-debugging-port=0 --kiosk --force-device-scale-factor=0.78")
    with ThreadPoolExecutor() as callers:
        for _, picture in callers.map(lambda _: site.shot("tab", width=390, height=844), range(2)):
            assert picture.size == (390, 844) and picture.getpixel((389, 843)) == RED
    assert site.shot("tab", fullPage=True)[1].size == (390, 844)
    site.box.call("POST", "/procs", {"action": "stop", "bgId": browser})
    wait_until(lambda: site.count("vitrine-shot") == 0, "the viewport's holder has ended with the browser")


def test_url_picks_a_tab_and_brings_it_to_the_front(site):
    start_browser(site, "index", "tall")
    assert site.shot("tab", url="tall.html", fullPage=True)[1].height == 3100
    assert site.shot("tab", fullPage=True)[1].height == 3100
    assert site.shot("tab", url="index.html", fullPage=True)[1].height < 800
    with pytest.raises(Refused) as refused:
        site.shot("tab", url="nowhere")
    assert refused.value.status == 409 and site.url("tall") in refused.value.hint


def test_without_a_browser_it_says_how_to_start_one(workstation):
    with pytest.raises(Refused) as refused:
        workstation.call("POST", "/shot", {"target": "tab"})
    assert refused.value.status == 409 and "--remote-debugging-port" in refused.value.hint


def test_it_waits_for_a_slow_browser_but_not_through_a_takeover(site):
    site.box.output("mkfifo gate; echo 'read <gate; exec chromium \"$@\"' >slow.sh")
    site.box.exec(f"bash slow.sh --remote-debugging-port=9333 --user-data-dir=/tmp/chrome {site.url('index')}",
                  background=True)
    with ThreadPoolExecutor() as callers:
        interrupted = callers.submit(site.shot, "tab")
        wait_until(lambda: site.count("vitrine-shot"), "the shot waits")
        site.box.call("POST", "/control", {}, role="person")
        assert interrupted.exception().status == 423 and site.count("vitrine-shot") == 0
        site.box.call("DELETE", "/control", {}, role="person")

        patient = callers.submit(site.shot, "tab")
        # For longer than it would wait without any sign of a browser.
        wait_until(lambda: int(site.box.exec("ps -o etimes= -C vitrine-shot")["stdout"] or 0) > 6, "it has waited")
        site.box.output("echo >gate")
        assert patient.result()[1].getpixel((10, 10)) == BLUE
