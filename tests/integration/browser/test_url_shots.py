"""sandbox_shot with target "url"."""
import base64
import io
import json
import socket
import urllib.parse

import pytest
from PIL import Image

from harness import Refused, wait_until

BLUE, GREEN, RED, YELLOW, BLACK = (0, 0, 255), (0, 255, 0), (255, 0, 0), (255, 255, 0), (0, 0, 0)


def test_a_page_is_laid_out_at_any_viewport_and_nothing_stays_behind(site):
    steps = len(site.box.status()["steps"])
    for size, colour in [({}, GREEN), ({"width": 320, "height": 568}, RED), ({"width": 3840, "height": 2160}, GREEN)]:
        result, picture = site.shot("url", url=site.url("index"), note="The home page", **size)
        width, height = picture.size
        assert (width, height) == (size.get("width", 1280), size.get("height", 800))
        assert [picture.getpixel((x, height - 1)) for x in (width // 2 - 1, width // 2, width - 1)] == [
            BLUE, colour, colour]
        assert result["pageErrors"] == [] and "warnings" not in result
    status = site.box.status()
    assert [(step["kind"], step["note"], len(step["media"])) for step in status["steps"][steps:]] == [
        ("shot", "The home page", 1)] * 3
    assert not status["screenOn"] and len(status["running"]["background"]) == 1
    wait_until(lambda: set(site.box.output("ps -eo comm=").split()) <= {"vitrine-boxd", "vitrine-job", "python", "ps"},
               "only the server is left")
    assert site.box.output("ls -A /tmp").split() == [".X11-unix"]


def test_a_full_page_reaches_its_end_or_says_where_it_was_cut(site):
    _, picture = site.shot("url", url=site.url("tall"), width=400, height=300, fullPage=True)
    assert picture.size == (400, 3100) and picture.getpixel((399, 3099)) == YELLOW
    result, picture = site.shot("url", url=site.url("endless"), width=400, fullPage=True)
    assert picture.size == (400, 16384) and "400 × 50000" in result["warnings"][0]


@pytest.mark.parametrize("page, wait", [("late", {"waitFor": "#done"}), ("late", {"waitFor": "text=All done"}),
                                        ("moving", {"stableMs": 1500})])
def test_it_waits_for_the_page(site, page, wait):
    result, picture = site.shot("url", url=site.url(page), width=600, height=400, **wait)
    assert picture.getpixel((10, 300)) == BLACK and "warnings" not in result


def test_a_wait_that_runs_out_still_gives_the_picture(site):
    result, picture = site.shot("url", url=site.url("index"), waitFor="#never")
    assert picture.getpixel((10, 10)) == BLUE and "waitFor" in result["warnings"][0]


def test_a_pages_errors_come_back_bounded_and_as_plain_lines(site):
    errors = site.shot("url", url=site.url("faulty"))[0]["pageErrors"]
    thrown = next(error for error in errors if error.startswith("Uncaught Error: thrown"))
    assert len(errors) == 3 and thrown[500:] == "…" and thrown.isprintable()
    assert "console.error: logged 7" in errors and any("404" in error and "missing.png" in error for error in errors)
    assert len(site.shot("url", url=site.url("noisy"))[0]["pageErrors"]) == 20


def test_a_secret_that_a_page_logs_is_masked(site):
    site.box.output("mkdir -p .sbx; echo API_KEY=sk-0123456789abcdef >.sbx/env; "
                    "echo '<script>console.error(\"sk-0123456789abcdef\")</script>' >leak.html")
    assert site.shot("url", url="file:///work/leak.html")[0]["pageErrors"] == ["console.error: ****"]


def test_a_secret_in_the_address_reaches_the_page_and_not_the_record(own_engine):
    own_engine.start().call("PUT", "/v1/secrets/KEY", {"value": "sk-0123456789abcdef"}, role="person")
    with own_engine.box("workstation") as box:
        page = "data:text/html,<script>console.error('sk-0123456789abcdef'.length)</script>"
        assert box.call("POST", "/shot", {"target": "url", "url": page})["pageErrors"] == ["console.error: 19"]
        assert box.status()["steps"][-1]["summary"] == page.replace("sk-0123456789abcdef", "****")


def test_a_model_gets_a_long_page_scaled_down(site, engine):
    arguments = {"id": site.box.id, "target": "url", "url": site.url("tall"), "fullPage": True, "note": "The list"}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
            "params": {"name": "sandbox_shot", "arguments": arguments}}
    content = engine.call("POST", "/mcp", call, headers={"Accept": "application/json"})["result"]["content"]
    text, image = (next(part for part in content if part["type"] == kind) for kind in ("text", "image"))
    result = json.loads(text["text"])
    assert (result["width"], result["height"], result["imageHeight"]) == (1280, 3100, 2000)
    assert Image.open(io.BytesIO(base64.b64decode(image["data"]))).size == (result["imageWidth"], 2000)


def test_it_goes_on_during_a_takeover_which_a_tab_does_not(site):
    site.box.call("POST", "/control", {}, role="person")
    assert site.shot("url", url=site.url("index"))[1].getpixel((10, 10)) == BLUE
    with pytest.raises(Refused) as refused:
        site.shot("tab")
    assert refused.value.status == 423 and "until" in refused.value.error


def test_a_caller_that_leaves_ends_the_browser(site, engine):
    body = json.dumps({"target": "url", "url": site.url("index"), "waitFor": "#never", "stableMs": 10000})
    address = urllib.parse.urlsplit(engine.url)
    steps = len([step for step in site.box.status()["steps"] if step["kind"] == "shot"])
    with socket.create_connection((address.hostname, address.port)) as caller:
        caller.sendall(f"POST /v1/boxes/{site.box.id}/shot HTTP/1.1\r\nHost: {address.netloc}\r\nAuthorization: Bearer "
                       f"{engine.token()}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        wait_until(lambda: site.count("chromium"), "the browser runs")
    wait_until(lambda: not site.count("chromium") and not site.count("vitrine-shot"), "it has ended", timeout=25)
    assert len([step for step in site.box.status()["steps"] if step["kind"] == "shot" and step.get("ok")]) == steps
    assert site.box.output("ls -A /tmp").split() == [".X11-unix"]


@pytest.mark.parametrize("arguments, cause", [
    ({"target": "url"}, 'needs a "url"'),
    ({"target": "url", "url": "--remote-debugging-port=1"}, "not a page's address"),
    ({"target": "url", "url": "localhost:3000"}, "not a page's address"),
    ({"target": "url", "url": "http://localhost/", "width": 0}, '"width": 0'),
    ({"target": "url", "url": "http://localhost/", "height": 5000}, "height"),
    ({"target": "screen", "fullPage": True}, '"url" and "tab"'),
])
def test_bad_arguments_are_named(box, arguments, cause):
    with pytest.raises(Refused) as refused:
        box.call("POST", "/shot", arguments)
    assert refused.value.status == 400 and cause in refused.value.message


def test_what_is_wrong_in_the_box_is_named(site, box):
    def failure(where, **arguments):
        with pytest.raises(Refused) as refused:
            where.call("POST", "/shot", {"target": "url", "url": site.url("index"), **arguments})
        return f"{refused.value.status} {refused.value.message}"

    assert failure(box).startswith("409 This box has no Node")
    assert "ERR_CONNECTION_REFUSED" in failure(site.box, url="http://localhost:8001/")
    assert failure(site.box, waitFor="a[") == '400 "waitFor" is not a CSS selector.'
    site.box.output("printf '#!/bin/sh\\necho no luck >&2; exit 3' >/usr/bin/chromium")
    assert "exit code 3" in failure(site.box)
    site.box.output("rm /usr/bin/chromium")
    assert failure(site.box) == "409 This box has no Chromium."


@pytest.mark.parametrize("script, status", [
    ("echo '{}'; echo not a picture", 409),
    ("printf '\\033[2Jno report'", 409),
    ("echo '{\"failure\": 7}'", 409),
    ("echo '{}'; cat /dev/zero", 413),
])
def test_an_answer_that_is_no_picture_is_refused(box, script, status):
    box.output("cat >/usr/bin/node; chmod +x /usr/bin/node", stdin=f"#!/bin/sh\n{script}\n")
    with pytest.raises(Refused) as refused:
        box.call("POST", "/shot", {"target": "url", "url": "http://localhost/"})
    assert refused.value.status == status and refused.value.message.isprintable()
    assert not any(step.get("media") for step in box.status()["steps"])
