"""The tools that run inside `vitrine mcp` bring the person's pictures too."""
import base64
import io

from PIL import Image

from mcp_peers import STATELESS, StdioPeer


def test_a_pull_brings_a_note_with_its_picture(engine, box, tmp_path, monkeypatch):
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    upload = box.call("POST", "/attachments", picture.getvalue(), role="person")
    box.output("echo done > result")
    box.call("POST", "/notes", {"message": "Look", "attachments": [{"id": upload["id"]}]}, role="person")
    monkeypatch.chdir(tmp_path)
    with StdioPeer(engine.env) as agent:
        agent.open(STATELESS)
        result = agent.ask("tools/call", name="sandbox_pull",
                           arguments={"id": box.id, "path": "result", "localPath": "result"})["result"]
    assert result["structuredContent"]["fromHuman"][0]["message"] == "Look"
    assert Image.open(io.BytesIO(base64.b64decode(result["content"][1]["data"]))).size == (40, 30)
