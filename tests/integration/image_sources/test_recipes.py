"""vitrine image build FOLDER: a base, files and a script that runs in a box."""
import contextlib
import json
import signal
import subprocess
import urllib.parse

import pytest

from harness import BIN, Box, Engine, Refused, wait_until
from image_rig import failure, finished, image_command, info, load, run_in, traces
from oci import BUSYBOX, Image, file, folder, marked, symlink, tar

WAIT = "until [ -e /work/go ]; do sleep 0.05; done"


def write_recipe(path, script=None, files=(), **settings):
    path.mkdir(exist_ok=True)
    (path / "recipe.json").write_text(json.dumps({"base": "busybox", **settings}))
    for name, text in {**dict(files), **({"setup.sh": script} if script else {})}.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text.encode())
    return path


def build(engine, *arguments):
    return image_command(engine, "build", *arguments)["images"][0]


def send(engine, name, script, role="agent", entries=(), **settings):
    query = urllib.parse.urlencode({"name": name, "recipe": json.dumps({"base": "busybox", **settings})})
    return engine.call("POST", f"/v1/images/recipe?{query}", tar(file("setup.sh", script), *entries), role=role)


def box_of(engine, name):
    box = Box(engine, {"id": wait_until(lambda: info(engine, name).get("boxId"), "the script has a box")})
    wait_until(lambda: any(step["kind"] == "exec" for step in box.status()["steps"]), "the script runs")
    return box


def test_files_and_the_scripts_changes_become_the_image(anyones_engine):
    engine = anyones_engine
    load(engine, "base", Image(BUSYBOX, tar(folder("usr/sbin"), symlink("sbin", "usr/sbin"), folder("tmp", 0o1777),
                                            file("gone"), file("emptied/old"), file("etc/replaced", "base")),
                               env=["KEPT=base", "PATH=/bin"]).archive())
    recipe = write_recipe(
        engine.home.parent / "My Tools", base="base", environment={"PATH": "/sbin:$PATH", "ADDED": "${KEPT}+$$"},
        files={"files/sbin/tool": "#!/bin/sh\necho tool", "files/etc/replaced": "recipe", "files/tmp/x": "",
               "wheels/" + "w" * 120: "wheel"},
        script="\ufeffcat wheels/* > /copied; echo $ADDED > /seen\r\n"
               "rm -r /gone /emptied; mkdir /emptied; touch /emptied/new /owned; chown 12:34 /owned\r\n"
               "chmod 4750 /owned; chmod +x /sbin/tool; sleep 1000 > /dev/null 2>&1 &\r\n")
    assert build(engine, recipe)["name"] == "my-tools"
    assert run_in(engine, "base", "cat /etc/replaced; ls /gone") == "base/gone\n"
    image_command(engine, "rm", "base")

    assert run_in(engine, "my-tools", "tool; echo $KEPT $ADDED $(cat /seen /copied) $(cat /etc/replaced); ls /emptied; "
                  "stat -c '%u:%g %a' /owned /tmp /etc/replaced; readlink /sbin; test ! -e /gone -a ! -e /.recipe"
                  ).splitlines() == [
        "tool", "base base+$ base+$ wheel recipe", "new", "12:34 4750", "0:0 1777", "0:0 644", "usr/sbin"]
    assert not engine.call("GET", "/v1/boxes")["boxes"]


def test_a_result_is_cached_by_its_content(engine, tmp_path):
    load(engine, "moving", marked("1").archive())
    recipe = write_recipe(tmp_path / "cached", "cat /proc/sys/kernel/random/uuid > /run-id", base="moving")

    def run_id(*arguments):
        return run_in(engine, build(engine, recipe, *arguments)["name"], "cat /run-id")

    ids = [run_id()]
    (recipe / "setup.sh").touch()
    assert run_id() == run_id("--name", "twin") == ids[0]
    twin = next(image for image in image_command(engine, "df")["images"] if image["name"] == "twin")
    assert twin["sharedBytes"] > 1 << 20 > twin["bytes"]

    ids.append(run_id("--force"))
    (recipe / "data").write_text("new")
    ids.append(run_id())
    load(engine, "moving", marked("2").archive())
    assert info(engine, "cached")["outdated"]
    ids.append(run_id())
    assert len(set(ids)) == 4 and "outdated" not in info(engine, "cached")


def test_the_script_runs_in_a_box_under_the_recipes_network_policy(engine):
    send(engine, "watched", f"test ! -e '{engine.home}'; hostname > /host; {WAIT}", network="allowlist",
         allow=["packages.example.test"])
    box = box_of(engine, "watched")
    assert box.status()["network"] == {"mode": "allowlist", "allow": ["packages.example.test"]}
    box.call("PUT", "/files?path=/work/go", b"", role="person")
    assert finished(engine, "watched")["byAgent"] and run_in(engine, "watched", "cat /host") == "box\n"
    assert box.status()["status"] == "stopped"


@pytest.mark.parametrize("script, settings, cause", [
    ("echo a; cat /no-such; echo unreached", {}, "exited with code 1. It ended with: \"cat: can't open '/no-such'"),
    ("sleep 1000", {"timeoutSec": 1}, "timeoutSec"),
    ("true", {"base": "no-such"}, 'no image "no-such"'),
    ("true", {"base": "broken"}, "its own base"),
    ("true", {"network": "host"}, "internet, offline or allowlist"),
    ("true", {"enviroment": {}}, "enviroment"),
])
def test_a_recipe_that_fails_says_why_and_leaves_nothing(engine, tmp_path, script, settings, cause):
    assert cause in failure(engine, "build", write_recipe(tmp_path / "broken", script, **settings))
    assert traces(engine, "broken") == [] and not engine.call("GET", "/v1/boxes")["boxes"]


def test_a_recipes_archive_cannot_reach_outside_or_change_its_base(engine):
    send(engine, "escaping", "true", entries=[file("files/../../up")])
    assert "points outside" in finished(engine, "escaping")["problem"]
    send(engine, "overwriting", "echo >> /etc/passwd", entries=[file("files/etc/group", "changed")])
    assert finished(engine, "overwriting")["status"] == "ready"
    assert run_in(engine, "busybox", "cat /etc/group; wc -l < /etc/passwd") == "root:x:0:\n1\n"


def test_an_agent_replaces_only_what_agents_built(engine):
    for name, status in [("busybox", 403), ("workstation", 400), ("registry.example.test/app", 403),
                         ("app@sha256:" + "0" * 64, 403)]:
        with pytest.raises(Refused) as refused:
            send(engine, name, "true", base="other")
        assert refused.value.status == status
    for script in ("echo 1 > /n", "echo 2 > /n"):
        send(engine, "agents", script)
        finished(engine, "agents")
    assert run_in(engine, "agents", "cat /n") == "2\n"


def run_a_command(box):
    with contextlib.suppress(Refused):  # the box may be stopped before it answers
        box.exec("true")


@pytest.mark.parametrize("disturb, cause", [
    (run_a_command, "An agent acted"),
    (lambda box: box.call("DELETE"), "box was stopped"),
])
def test_a_build_that_an_agent_disturbs_is_not_published(engine, disturb, cause):
    send(engine, "persons", WAIT, role="person")
    disturb(box_of(engine, "persons"))
    assert cause in finished(engine, "persons")["problem"] and traces(engine, "persons") == []


def test_an_agent_cannot_bring_files_into_a_build(engine, tmp_path):
    send(engine, "untouched", WAIT + " # cached apart from the other tests", role="person")
    box = box_of(engine, "untouched")
    (tmp_path / "file").write_text("extra")
    assert "only its recipe" in engine.cli("sync", box.id, tmp_path, "/extra").stderr
    with pytest.raises(Refused, match="only its recipe"):
        box.call("PUT", "/files?path=/extra", b"")
    box.call("PUT", "/files?path=/work/go", b"", role="person")
    assert finished(engine, "untouched")["status"] == "ready"
    assert run_in(engine, "untouched", "test -e /extra || echo absent") == "absent\n"


def test_the_command_line_shows_the_scripts_output_until_the_build_is_cancelled(engine, tmp_path):
    recipe = write_recipe(tmp_path / "followed", f"echo first words; {WAIT}")
    with subprocess.Popen([BIN / "vitrine", "image", "build", recipe], env=engine.env, stderr=subprocess.PIPE,
                          text=True) as command:
        assert "first words\n" in command.stderr
        image_command(engine, "rm", "followed")
        assert command.wait() == 1 and "was not built" in command.stderr.read()
    assert traces(engine, "followed") == [] and not engine.call("GET", "/v1/boxes")["boxes"]


def test_the_next_engine_clears_away_an_interrupted_build(engine, tmp_path):
    with contextlib.closing(Engine(tmp_path / "home", images=engine.env["VITRINE_IMAGES"])) as other:
        send(other.start(), "interrupted", WAIT)
        box = box_of(other, "interrupted")
        assert info(engine, "interrupted")["status"] == "building"
        assert "Another engine" in failure(engine, "rm", "interrupted")
        other.stop(signal.SIGKILL)
        other.start()
        wait_until(lambda: box.status()["status"] == "stopped", "the build's box is stopped")
    assert info(engine, "interrupted") is None
    image_command(engine, "prune")
    assert traces(engine, "interrupted") == []
