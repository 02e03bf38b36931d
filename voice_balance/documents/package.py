"""The XML parts of a zipped document. Names lose their namespaces, which differ between versions."""

import io
import posixpath
import zipfile
from xml.etree.ElementTree import Element, fromstring

from voice_balance.documents.content import TooLong

MAX_UNPACKED_BYTES = 10_000_000
# A count of repeated or merged cells may run to the edge of the page.
MAX_SPAN = 64


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._bytes_left = MAX_UNPACKED_BYTES
        self.names = frozenset(self._archive.namelist())

    def part(self, name: str) -> Element:
        """An empty element if there is no such part."""
        name = posixpath.normpath(name).lstrip("/")
        if name not in self.names:
            return Element("")
        with self._archive.open(name) as file:
            data = file.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise TooLong
        root = fromstring(data)
        for element in root.iter():
            element.tag = _local(element.tag)
            element.attrib = {_local(key): value for key, value in element.attrib.items()}
        return root


def value(element: Element | None, path: str) -> str | None:
    """Word keeps each property as the `val` of a child. One with no `val` is switched on."""
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "on")


def is_on(switch: str | None) -> bool:
    return switch in ("on", "true", "1")


def span(count: str | None) -> int:
    return min(int(count or 1), MAX_SPAN)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
