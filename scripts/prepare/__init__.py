"""Setting up a fresh machine, with the standard library alone."""

import sys

# Before anything that an older Python cannot run, the reader of the text catalogues included.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Python 3.11 or newer is needed. Нужен Python 3.11 или новее. https://www.python.org/downloads/")
