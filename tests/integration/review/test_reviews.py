"""An agent asks for a review, and the person answers."""
import concurrent.futures
import subprocess

import pytest

from harness import Refused, wait_until
from review_rig import answer, ask, cards, show_window


def test_the_answer_reaches_the_waiting_agent(engine, shown):
    with concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, shown, waitSec=100)
        [card] = wait_until(lambda: cards(shown), "the card is there")
        assert (card["what"], card["outcome"]) == ("Try the cart", "waiting")
        assert engine.download(card["picture"]["url"]).startswith(b"\x89PNG")
        assert shown.status()["review"]["reviewId"] == card["reviewId"]
        shown.call("POST", "/control", {}, role="person")
        report = answer(shown, card, verdict="changes_requested", message="The total is wrong")
        assert waiting.result() == {"reviewId": card["reviewId"], "outcome": "changes_requested", "report": report}

    assert (report["verdict"], report["message"], report["attachments"]) == ("changes_requested", "The total is wrong",
                                                                             [])
    assert engine.call("GET", f"/v1/reports/{report['reportId']}") == report
    assert shown.output("echo free") == "free\n"
    assert not cards(shown) and cards(shown, "?all=1")[0]["reportId"] == report["reportId"]


def test_a_wait_that_runs_out_can_be_resumed(shown):
    first = ask(shown, waitSec=0.1)
    assert first["outcome"] == "waiting" and "reviewId" in first["hint"]
    assert ask(shown)["reviewId"] == first["reviewId"]  # a call that is sent again makes no second card
    answer(shown, first, verdict="approved")
    assert shown.call("POST", "/review", {"reviewId": first["reviewId"]})["outcome"] == "approved"


def test_only_the_person_answers_and_only_once(shown):
    review = ask(shown)
    with pytest.raises(Refused, match="403"):
        answer(shown, review, role="agent", verdict="approved")
    with pytest.raises(Refused, match="400.*verdict"):
        answer(shown, review, verdict="fine")
    answer(shown, review, verdict="approved")
    with pytest.raises(Refused, match="409.*already"):
        answer(shown, review, verdict="changes_requested")


def test_a_newer_review_or_a_stop_closes_it(shown):
    first, second = ask(shown), ask(shown, what="Try it again")
    assert ask(shown, reviewId=first["reviewId"])["outcome"] == "closed"
    with concurrent.futures.ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, shown, reviewId=second["reviewId"], waitSec=100)
        shown.call("DELETE")
        assert waiting.result()["outcome"] == "closed"
    assert not cards(shown)


def test_an_empty_screen_cannot_be_reviewed(box):
    for _ in ("off", "on"):
        with pytest.raises(Refused, match="409.*nothing_on_screen"):
            ask(box)
        box.call("POST", "/shot")
    assert not cards(box, "?all=1")


def test_bad_requests(engine, shown, box):
    for arguments, expected in (({"what": " "}, "400.*what"), ({"open": "web"}, "400.*web"), ({"waitSec": 1801},
                                                                                              "400.*waitSec"),
                                ({"reviewId": "review-unknown"}, "404"), ({"reviewId": ask(shown)["reviewId"]}, "404")):
        with pytest.raises(Refused, match=expected):
            ask(box, **arguments)
    with pytest.raises(Refused, match="404"):
        engine.call("GET", "/v1/reports/report-unknown")


def test_a_review_and_its_answer_survive_restarts(own_engine):
    box = show_window(own_engine.start().box("workstation"))
    review = ask(box)
    own_engine.stop()
    assert own_engine.start() and box.status()["review"]["reviewId"] == review["reviewId"]
    answer(box, review, verdict="approved", message="Good")
    own_engine.stop()
    assert own_engine.start() and ask(box, reviewId=review["reviewId"])["report"]["message"] == "Good"


def test_an_answer_that_nobody_waited_for_arrives_once_as_a_note(shown):
    review = ask(shown)
    report = answer(shown, review, verdict="changes_requested", message="Too dark")
    [note] = shown.exec("true")["fromHuman"]
    assert note == {"at": note["at"], "message": "Too dark", "reviewId": review["reviewId"],
                    "reportId": report["reportId"], "outcome": "changes_requested"}
    assert "fromHuman" not in shown.exec("true")

    report = answer(shown, ask(shown), verdict="approved")
    shown.engine.call("GET", f"/v1/reports/{report['reportId']}", role="person")
    assert shown.call("DELETE")["fromHuman"][0]["outcome"] == "approved"


def test_a_frozen_box_keeps_its_review(own_engine):
    box = show_window(own_engine.start().box("workstation"))
    review = ask(box)
    wait_until(lambda: "changes" in cards(box)[0]["observed"], "/work has been compared")
    box.call("POST", "/freeze")
    own_engine.stop()
    assert own_engine.start() and box.call("POST", "/review", {"reviewId": review["reviewId"], "waitSec": 0}) == review
    assert box.status()["status"] == "frozen"


def test_the_card_carries_what_the_engine_saw(engine, shown, tmp_path):
    (tmp_path / "sum.test.js").write_text("require('node:test')('adds', () => require('assert').equal(1 + 1, 3))\n")
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm First"):
        subprocess.run(["git", "-C", tmp_path, *command.split()], check=True)
    for options in ([], ["--baseline", "HEAD"]):
        synced = engine.cli("sync", shown.id, tmp_path, "/work/sum", *options)
        assert synced.returncode == 0, synced.stderr
    shown.output("sed -i s/3/2/ sum/sum.test.js")
    shown.exec("node --test", cwd="sum", baseline=True)
    shown.output("xdotool search --class xterm windowmove 300 300")
    first = ask(shown)

    def observed():
        seen = cards(shown)[0]["observed"]
        return seen if "changes" in seen and seen["recordings"] else None

    seen = wait_until(observed, "the card is complete")
    assert [(file["path"], file["status"], file["additions"], file["deletions"])
            for file in seen["changes"]["files"]] == [("sum/sum.test.js", "modified", 1, 1)]
    assert seen["tests"]["tests"]["counts"]["fixedByMine"] == 1
    assert b"ftyp" in engine.download(seen["recordings"][0]["url"])[:12]
    text = engine.cli("review", "show", shown.id).stdout
    assert "modified  +1 -1  sum/sum.test.js" in text and "Tests (" in text and "Recording: http" in text

    answer(shown, first, verdict="changes_requested")
    ask(shown)
    assert cards(shown)[0]["observed"]["recordings"] == []
