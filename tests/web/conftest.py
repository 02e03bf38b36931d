from contextlib import ExitStack

import pytest

from tests.support.browser import Product, chromium, open_page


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
