"""Setting up a fresh machine, with the standard library alone."""

import sys

from prepare import pythons

# Before anything that an older Python cannot run, the reader of the text catalogues included.
if sys.version_info < (3, 11):  # noqa: UP036
    pythons.switch()
