"""An agent asks for a review, and the person answers."""
import concurrent.futures

import pytest

from harness import Refused, wait_until


def show_window(box):
    box.exec("xterm", background=True)
    box.output("xdotool search --sync --onlyvisible --class xterm", timeoutSec=60)
    return box


@pytest.fixture
def shown(workstation):
    return show_window(workstation)


def ask(box, **arguments):
    return box.call("POST", "/review", {"what": "Try the cart", "open": "box", "waitSec": 0, **arguments})


def cards(box, query=""):
    return [
        card for card in box.engine.call("GET", "/v1/reviews" + query, role="person")["reviews"]
        if card["boxId"] == box.id
    ]


def answer(box, review, role="person", **body):
    return box.engine.call("POST", f"/v1/reviews/{review['reviewId']}/report", body, role=role)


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
