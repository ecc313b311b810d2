"""Both official TypeScript clients, on both transports."""
import subprocess
from pathlib import Path

import pytest

from harness import BIN


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.parametrize("flavour", ["sdk", "client-legacy", "client-auto"])
def test_an_agents_whole_job(engine, flavour, transport):
    target = [BIN / "vitrine"] if transport == "stdio" else [engine.url + "/mcp", engine.token()]
    result = subprocess.run(["node", Path(__file__).with_name("official_client.mjs"), flavour, transport, *target],
                            env=engine.env, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
