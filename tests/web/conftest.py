from contextlib import ExitStack

import pytest

from tests.support.browser import Product, chromium, open_page
from tests.support.tablet_school import School
from voice_balance.web.tablets import network


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def table(browser):
    """Starts the product with these flags, and returns it with its open page."""
    with ExitStack() as stack:

        def start(*flags, lang="en", command="play", mute=True, microphone=False, **browser_options):
            product = stack.enter_context(
                Product(*flags, lang=lang, command=command, mute=mute, microphone=microphone)
            )
            return product, stack.enter_context(open_page(browser, product.url, **browser_options))

        yield start


@pytest.fixture
def school(tmp_path, monkeypatch):
    """Loopback stands in for the classroom's address."""
    monkeypatch.setattr(network, "local_addresses", lambda: ["127.0.0.1"])
    with ExitStack() as stack:
        yield School(tmp_path, stack)
