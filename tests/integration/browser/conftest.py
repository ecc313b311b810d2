"""A workstation box that serves a few pages."""
import io

import pytest
from PIL import Image

# The left half of each page is blue, and its right half says how wide the viewport is: red below 500 pixels.
STYLE = """<!doctype html><style>html { background: #0f0 } @media (max-width: 499px) { html { background: #f00 } }
    body { margin: 0; width: 50vw; height: 100vh; background: #00f }</style>"""
PAGES = {
    "index": "",
    "tall": "<div style='height: 3000px'></div><div style='height: 100px; width: 100vw; background: #ff0'></div>",
    "endless": "<div style='height: 50000px'></div>",
    "late": """<script>setTimeout(() => { document.body.style.background = '#000';
               document.body.innerHTML = '<p id=done>All done</p>' }, 2500)</script><p id=done hidden>All done</p>""",
    "moving": """<script>let turn = 0; const timer = setInterval(() => {
                 document.body.style.background = ++turn < 25 ? `rgb(${turn}, 0, 99)` : '#000';
                 if (turn === 25) clearInterval(timer) }, 100)</script>""",
    "faulty": """<img src=missing.png><script>console.error('logged', 7); console.log('fine'); alert('in the way');
                 throw new Error('thrown \\u001b[31m\\0' + 'x'.repeat(9000))</script>""",
    "noisy": "<script>for (let i = 0; i < 500; ++i) console.error(i)</script>",
}


class Site:
    def __init__(self, box):
        self.box = box
        for name, page in PAGES.items():
            box.output(f"cat >{name}.html", stdin=STYLE + "<body>" + page)
        server = box.exec("python -m http.server 8000", background=True, readyPort=8000)
        box.call("POST", "/procs", {"action": "wait", "bgId": server["bgId"], "until": "ready"})

    @staticmethod
    def url(name):
        return f"http://localhost:8000/{name}.html"

    def shot(self, target, **arguments):
        """The result, and the picture."""
        result = self.box.call("POST", "/shot", {"target": target, **arguments})
        picture = Image.open(io.BytesIO(self.box.engine.download(result["url"]))).convert("RGB")
        assert picture.size == (result["width"], result["height"])
        return result, picture

    def count(self, program):
        return int(self.box.exec(f"pgrep -cx {program}", readOnly=True)["stdout"])


@pytest.fixture
def site(workstation):
    return Site(workstation)
