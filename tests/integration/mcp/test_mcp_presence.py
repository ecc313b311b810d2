"""`vitrine mcp` tells the engine when its agent has gone, and only then."""
import signal

import pytest

from harness import Box, wait_until
from mcp_peers import STATELESS, StdioPeer


def start_box(engine, agent):
    agent.open(STATELESS)
    return Box(engine, agent.call("sandbox_start", goal="Be there", image="stdlib"))


def state_of(box):
    return box.status()["agent"]["state"]


def test_an_agent_that_closes_has_left_and_the_next_one_picks_the_box_up(engine):
    with StdioPeer(engine.env) as agent:
        box = start_box(engine, agent)
        assert state_of(box) == "working"
    with box, StdioPeer(engine.env) as successor:
        wait_until(lambda: state_of(box) == "left", "the agent has left")
        successor.open(STATELESS)
        assert successor.call("sandbox_status", id=box.id)["agent"] == {"state": "left", "name": "test agent"}
        successor.call("sandbox_say", id=box.id, text="Carrying on")
        assert state_of(box) == "working"


def test_an_agent_that_is_killed_in_the_middle_of_a_command_has_left(engine):
    agent = StdioPeer(engine.env)
    with start_box(engine, agent) as box, agent.process:
        agent.begin("tools/call", name="sandbox_exec", arguments={"id": box.id, "cmd": "sleep 600", "note": "Waiting"})
        wait_until(lambda: box.status().get("activity"), "the command runs")
        agent.process.kill()
        agent.reader.join()
        wait_until(lambda: state_of(box) == "left", "the agent has left")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_restart_of_the_engine_is_not_a_departure(own_engine, how):
    with StdioPeer(own_engine.start().env) as staying:
        kept = start_box(own_engine, staying)
        with StdioPeer(own_engine.env) as going:
            abandoned = start_box(own_engine, going)
            own_engine.stop(how)
        own_engine.start()
        wait_until(lambda: state_of(abandoned) == "left" or state_of(kept) == "left", "the wait for agents is over")
        assert (state_of(kept), state_of(abandoned)) == ("away", "left")
    wait_until(lambda: state_of(kept) == "left", "the other agent has left too")
