"""Previews in a real Chromium: what a page can reach, and Vite's hot reload."""
import json
import shutil

import pytest

from harness.engine import REPO
from preview_rig import serve, url_of

PAGE = '<!doctype html><h1></h1><script type="module" src="/main.js"></script>'
MODULE = 'document.querySelector("h1").textContent = "%s"; import.meta.hot.accept();'


def try_from_page(browser, target):
    """Every way for a page to use `target`. It returns what the page could read."""
    return browser.run("""return await page.evaluate(async target => {
        const embed = (tag, name) => new Promise(done => document.body.append(Object.assign(
            document.createElement(tag), { src: target + name, onload: done, onerror: done })));
        await Promise.all([embed("img", "by-image"), embed("iframe", "by-frame")]);
        await fetch(target + "unnamed", { mode: "no-cors", referrerPolicy: "no-referrer" }).catch(() => {});
        return [
            await fetch(target + "by-fetch").then(answer => answer.status, () => "refused"),
            await new Promise(done => Object.assign(new WebSocket(target.replace("http", "ws") + "socket"),
                { onmessage: event => done(event.data), onerror: () => done("refused") })),
        ];
    }, %s)""" % json.dumps(target))


def test_a_page_can_use_its_own_box_and_nothing_else_of_the_engine(browser, engine, site, url):
    browser.open(url + "page")
    assert try_from_page(browser, url_of(site, "six")) == [200, "hello"]
    assert {"/by-image", "/by-frame"} <= set(site.output("cat requests").split())
    assert browser.run("return await page.evaluate(url => fetch(url).then(() => 'read', () => 'refused'), %s)"
                       % json.dumps(engine.url + "/v1/health")) == "refused"

    with engine.box(services=[{"name": "web", "port": 8000}]) as other:
        serve(other)
        assert try_from_page(browser, url_of(other)) == ["refused", "refused"]
        assert other.exec("test -e requests")["exitCode"] == 1

        browser.run("await page.evaluate(() => { document.cookie = 'own=1'; "
                    "document.cookie = 'wide=1; Domain=localhost' })")
        browser.run(f"await page.evaluate(to => {{ location = to }}, {json.dumps(url_of(other) + 'page')});"
                    f"await page.waitForURL({json.dumps(url_of(other) + 'page')})")
        browser.wait_for("Served from the box")
        assert browser.run("return await page.evaluate(() => document.cookie)") == ""


def test_the_takeover_page_leads_to_the_review_and_the_services(browser, engine, site, url):
    site.call("POST", "/review", {"what": "Try it", "open": "web", "port": 8000, "path": "/page", "waitSec": 0})
    browser.open(engine.call("POST", "/v1/logins", {"box": site.id}, role="person")["url"])
    link = browser.run("return await page.getByRole('link', { name: 'six' }).getAttribute('href')")
    assert link == url_of(site, "six")
    assert browser.run("""const [tab] = await Promise.all([context.waitForEvent("page"),
                                                           page.getByRole("link", { name: "Open the page" }).click()]);
                          return await tab.textContent("h1")""") == "Served from the box"


@pytest.fixture(scope="module")
def vite(engine, tmp_path_factory):
    """A project as an agent would sync it, with a server that is told nothing about previews."""
    project = tmp_path_factory.mktemp("vite")
    for package in ("vite", "esbuild", "@esbuild", "rollup", "@rollup", "postcss", "nanoid", "picocolors",
                    "source-map-js", "fdir", "picomatch", "tinyglobby"):
        shutil.copytree(REPO / "tests/node_modules" / package, project / "node_modules" / package)
    (project / "index.html").write_text(PAGE)
    with engine.box("workstation", services=[{"name": "web", "port": 5173}]) as box:
        synced = engine.cli("sync", box.id, project, "/work/app", "--include-ignored")
        assert synced.returncode == 0, synced.stderr
        box.serve("node node_modules/vite/bin/vite.js", 5173, cwd="/work/app")
        yield box


@pytest.mark.parametrize("under_domain", [False, True])
def test_vite_reloads_a_module_without_loading_the_page(browser, vite, request, under_domain):
    def write(text):
        vite.output("cat > app/main.js", stdin=MODULE % f"{text} {under_domain}")

    if under_domain:
        request.getfixturevalue("domain")
    write("First")
    browser.run(f"""const connected = page.waitForEvent("console", entry => entry.text() === "[vite] connected.");
                    await page.goto({json.dumps(url_of(vite))});
                    await connected;
                    await page.evaluate(() => {{ window.kept = "state" }})""")
    browser.wait_for(f"First {under_domain}")
    write("Second")
    browser.wait_for(f"Second {under_domain}")
    assert browser.run("return await page.evaluate(() => window.kept)") == "state"
