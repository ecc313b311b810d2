"""Storing secrets and giving them to boxes."""
import concurrent.futures
import json

import pytest

from harness import Refused
from secret_tools import new_value, put, value_in_box


@pytest.fixture
def engine(own_engine):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        own_engine.env.pop(name, None)
    return own_engine.start()


def refusal(call, *arguments, **options):
    with pytest.raises(Refused) as refused:
        call(*arguments, **options)
    return refused.value


def test_a_secret_is_kept_in_a_private_file_and_only_its_name_comes_back(engine):
    value = put(engine, "API_TOKEN", "two lines,\n'quoted' $HOME é")
    put(engine, "PRIVATE", grantable=False)
    engine.stop()
    listed = engine.start().call("GET", "/v1/secrets")
    assert (listed["names"], listed["store"]) == (["API_TOKEN", "PRIVATE"], "file")
    assert [secret["grantable"] for secret in listed["secrets"]] == [True, False]
    assert "quoted" not in json.dumps(listed)
    assert (engine.home / "secrets.json").stat().st_mode & 0o777 == 0o600
    assert value_in_box(engine, "API_TOKEN") == value

    assert engine.call("DELETE", "/v1/secrets/API_TOKEN", role="person")["names"] == ["PRIVATE"]
    assert "quoted" not in (engine.home / "secrets.json").read_text()
    assert refusal(engine.call, "DELETE", "/v1/secrets/API_TOKEN", role="person").status == 404


def test_only_the_person_changes_secrets(engine):
    value = put(engine, "TOKEN")
    for method, body in (("PUT", {"value": new_value()}), ("DELETE", None)):
        assert refusal(engine.call, method, "/v1/secrets/TOKEN", body).status == 403
    assert value_in_box(engine, "TOKEN") == value


def test_an_agent_gets_only_grantable_secrets_and_all_or_none(engine):
    put(engine, "OPEN")
    put(engine, "CLOSED", grantable=False)
    put(engine, "CLOSED")  # replacing its value does not open it
    for name, status in (("CLOSED", 403), ("UNKNOWN", 404), ("not a name", 400)):
        assert refusal(engine.box, secrets=["OPEN", name]).status == status
    assert engine.call("GET", "/v1/boxes?all=1")["boxes"] == []

    with engine.box() as box:
        assert refusal(box.call, "POST", "/secrets", {"names": ["OPEN", "CLOSED"]}).status == 403
        assert box.output("echo ${OPEN-unset} ${CLOSED-unset}") == "unset unset\n"
        assert box.call("POST", "/secrets", {"names": ["CLOSED"]}, role="person")["secrets"] == ["CLOSED"]
        assert box.call("POST", "/secrets", {"names": ["OPEN", "OPEN"]})["secrets"] == ["CLOSED", "OPEN"]
        assert box.output("echo $OPEN $CLOSED", user="tester") == "**** ****\n"
        status = box.status()
        assert status["secrets"] == ["CLOSED", "OPEN"]
        assert [(step["actor"], step["summary"]) for step in status["steps"] if step["kind"] == "grant"] == [
            ("human", "CLOSED"), ("agent", "OPEN")]

    engine.call("PUT", "/v1/secrets/CLOSED", {"grantable": True}, role="person")
    assert value_in_box(engine, "CLOSED")


def test_a_box_keeps_its_value_until_it_is_granted_again(engine):
    put(engine, "TOKEN", "first-value")
    with engine.box(secrets=["TOKEN"]) as box:
        put(engine, "TOKEN", "other-value")
        assert box.output("echo ${TOKEN:0:5}") == "first\n"
        box.call("POST", "/secrets", {"names": ["TOKEN"]})
        assert box.output("echo ${TOKEN:0:5}; printf '%s-value ' first other") == "other\n**** **** "


def test_bad_names_and_values_are_refused_by_cause(engine):
    cases = [(name, {"value": "some value"}, 400, "environment variable") for name in ("1ST", "A-B", "A%3Db", "%C3%A9")]
    cases += [(name, {"value": "some value"}, 400, "a box needs") for name in ("PATH", "LD_PRELOAD", "SBX_BOX_ID")]
    cases += [("A", {}, 400, '"value" is required'), ("A", {"value": ""}, 400, "empty"),
              ("A", {"value": "a\0b"}, 400, "NUL"), ("A", {"value": "x" * 65537}, 413, "maxSecretKb")]
    for name, body, status, cause in cases:
        refused = refusal(engine.call, "PUT", f"/v1/secrets/{name}", body, role="person")
        assert refused.status == status and cause in refused.message, (name, refused)
    assert engine.call("GET", "/v1/secrets")["names"] == []
    assert "too short" in engine.call("PUT", "/v1/secrets/LD_SDK_KEY", {"value": "1234567"}, role="person")["warning"]


def test_a_box_is_not_given_more_than_its_commands_can_start_with(engine):
    names = [f"LARGE_{number}" for number in range(17)]
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda name: put(engine, name, new_value().ljust(65000, "x")), names))
    with engine.box(secrets=names[:16]) as box:
        assert refusal(box.call, "POST", "/secrets", {"names": names[16:]}).status == 413
        assert box.output("printenv | grep ^LARGE_ | cut -d= -f2") == "****\n" * 16


def test_the_number_of_secrets_is_a_setting(engine):
    engine.stop()
    (engine.home / "settings.json").write_text('{"maxSecrets": 1}')
    put(engine.start(), "ONE")
    put(engine, "ONE")
    assert "maxSecrets" in refusal(put, engine, "TWO").message


def test_a_damaged_file_is_neither_quoted_nor_overwritten(engine):
    value = put(engine, "TOKEN")
    engine.stop()
    path = engine.home / "secrets.json"
    damaged = path.read_text().rstrip('"}\n')
    path.write_text(damaged)
    engine.start()
    for refused in (refusal(engine.box, secrets=["TOKEN"]), refusal(put, engine, "OTHER")):
        assert "is damaged" in refused.message and value not in str(refused)
    assert path.read_text() == damaged
