"""An agent that reaches Vitrine through the official TypeScript client and `vitrine mcp`."""
import json
import subprocess
from pathlib import Path

from harness import BIN


class Agent:
    def __init__(self, env):
        self.process = subprocess.Popen(["node", Path(__file__).with_name("agent.mjs"), BIN / "vitrine", "mcp"],
                                        env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.calls = 0
        self.results = {}

    def begin(self, tool, **arguments):
        """Starts a call, and returns what finish() takes."""
        self.calls += 1
        print(json.dumps({"id": self.calls, "name": tool, "arguments": arguments}), file=self.process.stdin, flush=True)
        return self.calls

    def finish(self, call):
        """The call's result. That of a refused call is {"error": ...}."""
        while call not in self.results:
            line = self.process.stdout.readline()
            assert line, "The MCP client exited"
            answer = json.loads(line)
            self.results[answer["id"]] = answer["result"]
        result = self.results.pop(call)
        content = json.loads(next(part["text"] for part in result["content"] if part["type"] == "text"))
        assert ("error" in content) == result.get("isError", False), result
        return content

    def call(self, tool, **arguments):
        return self.finish(self.begin(tool, **arguments))

    def close(self):
        if self.process.poll() is None:
            self.process.communicate(timeout=60)
