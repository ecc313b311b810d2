"""The doctor's checks through the API."""
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import Refused


def test_the_person_gets_what_the_command_finds_and_an_agent_nothing(own_engine):
    engine = own_engine.start()
    with ThreadPoolExecutor(6) as callers:
        reports = list(callers.map(lambda _: engine.call("GET", "/v1/doctor", role="person"), range(6)))
    printed = json.loads(engine.cli("doctor", "--json").stdout)
    for report in reports:
        assert report["canRunBoxes"]
        assert [(check["name"], check["status"]) for check in report["checks"]] == \
            [(check["name"], check["status"]) for check in printed["checks"]]
    with pytest.raises(Refused) as refused:
        engine.call("GET", "/v1/doctor")
    assert refused.value.status == 403
