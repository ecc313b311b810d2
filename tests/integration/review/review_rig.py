"""Asking for reviews and answering them."""


def show_window(box):
    box.exec("xterm", background=True)
    box.output("xdotool search --sync --onlyvisible --class xterm", timeoutSec=60)
    return box


def ask(box, **arguments):
    return box.call("POST", "/review", {"what": "Try the cart", "open": "box", "waitSec": 0, **arguments})


def cards(box, query=""):
    return [
        card for card in box.engine.call("GET", "/v1/reviews" + query, role="person")["reviews"]
        if card["boxId"] == box.id
    ]


def answer(box, review, role="person", **body):
    return box.engine.call("POST", f"/v1/reviews/{review['reviewId']}/report", body, role=role)
