"""Search over boxes and steps."""
import urllib.parse

import pytest

from harness import Refused


@pytest.fixture(scope="module")
def postcodes(engine):
    with engine.box(name="Postcode form", goal="Accept 100% of Canadian addresses") as box:
        for note, cmd in [("Prüfe die Größe", "true"), ("检查加拿大邮政编码", "true"),
                          ("Relaxing the postcode rule", "echo src/postcode_rule.py"), ("Testing postcodes", "true")]:
            box.exec(cmd, note=note)
    return box


def search(engine, query, **more):
    return engine.call("GET", "/v1/search?" + urllib.parse.urlencode({"query": query, **more},
                                                                     quote_via=urllib.parse.quote))


@pytest.mark.parametrize("query, notes", [
    ("POSTC test", ["Testing postcodes"]),
    ("src/postcode_rule.py", ["Relaxing the postcode rule"]),
    ("prufe GRÖ", ["Prüfe die Größe"]),
    ("邮政", ["检查加拿大邮政编码"]),
    ("政邮", []),
    ('"relaxing" -- (rule*', ["Relaxing the postcode rule"]),
    ("relaxing OR testing", []),
    ('" * \' % \x1b', []),
])
def test_steps_of_a_stopped_box_are_found_by_their_words(engine, postcodes, query, notes):
    assert [hit["step"]["note"] for hit in search(engine, query)["steps"] if hit["boxId"] == postcodes.id] == notes


def test_boxes_are_found_and_steps_come_newest_first(engine, postcodes):
    assert [box["id"] for box in search(engine, "100% FORM")["boxes"]] == [postcodes.id]
    found = search(engine, "postcode", limit=1)
    assert [hit["step"]["note"] for hit in found["steps"]] == ["Testing postcodes"] and found["moreSteps"]


def test_a_step_is_found_at_once_and_by_what_was_added_to_it(engine, box):
    box.call("POST", "/control", {}, role="person")
    box.exec("true", note="Counting quokkas", readOnly=True)
    assert len(search(engine, "quokka")["steps"]) == 1
    box.call("DELETE", "/control", {"message": "Mind the wombat"}, role="person")
    assert [hit["step"]["kind"] for hit in search(engine, "wombat")["steps"]] == ["takeover"]
    assert len(search(engine, "quokka")["steps"]) == 1


@pytest.mark.parametrize("query, why", [("  ", "is required"), ("w" * 1001, "the limit is 1000")],
                         ids=["blank", "long"])
def test_a_bad_query_is_refused(engine, query, why):
    with pytest.raises(Refused, match=why):
        search(engine, query)
