"""A real Chromium on the host, as the person's browser."""
import json
import shutil
import subprocess
from pathlib import Path


def start_driver():
    """Closing its input, as the end of a `with` does, closes the browser."""
    return subprocess.Popen(["node", Path(__file__).with_name("browser_driver.mjs"), shutil.which("chromium")],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def run(self, code):
        """Runs Playwright code, which sees `browser`, `context` and `page`."""
        print(json.dumps(code), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def open(self, url):
        self.run(f"await page.goto({json.dumps(url)})")

    def press(self, name):
        self.run(f"await page.getByRole('button', {{ name: {json.dumps(name)}, exact: true }}).click()")

    def wait_for(self, text):
        self.run(f"await page.getByText({json.dumps(text)}).filter({{ visible: true }}).first().waitFor()")
