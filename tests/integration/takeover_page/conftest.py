"""The person's browser, with a watch on what the page does wrong."""
import pytest

from harness.browser import Browser, start_driver


@pytest.fixture(scope="module")
def driver():
    with start_driver() as process:
        yield process


@pytest.fixture
def browser(driver):
    """With an empty profile. The page must neither throw nor break its own security policy."""
    fresh = Browser(driver)
    fresh.run("""
        scope.context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
        scope.page = await context.newPage();
        scope.faults = [];
        page.on("pageerror", error => faults.push(error.message));
        page.on("console", entry => /Content Security Policy|Trusted/.test(entry.text()) && faults.push(entry.text()));
    """)
    yield fresh
    assert fresh.run("await context.close(); return faults") == []
