import shutil

import pytest
from support import require

from fourfold.api.page import report_html
from fourfold.messages import Voice


# Playwright keeps an event loop running, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    require(chromium, "chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def opened(browser, tmp_path):
    """Opens an evaluation's report, or some HTML, from a file. Any script error or request fails the test."""
    pages, problems = [], []

    def open_page(result, lang="en", width=1200, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(result if isinstance(result, str) else report_html(result, Voice(lang)), encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == path.as_uri() or problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []
