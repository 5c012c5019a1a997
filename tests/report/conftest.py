import pytest

import chromium


@pytest.fixture(scope="session")
def started_browser(tmp_path_factory):
    if not chromium.PROGRAM:
        pytest.skip("chromium is not installed")
    browser = chromium.Browser(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def browser(started_browser):
    """Every test of the page also checks that its script ran without an error."""
    yield started_browser
    assert started_browser.errors() == []
