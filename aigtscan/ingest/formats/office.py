"""The XML parts of a Word or OpenDocument package."""

import io
from typing import TypeAlias

from lxml import etree

from aigtscan.ingest import limits
from aigtscan.ingest.document import damaged
from aigtscan.ingest.zips import open_zip, read_member

Element: TypeAlias = etree._Element


class Package:
    """Part names are matched in any letter case, as the Open Packaging Conventions ask."""

    def __init__(self, data: bytes, kind: str) -> None:
        self._kind = kind
        self._archive = open_zip(io.BytesIO(data), kind)
        self._members = {
            each.filename.replace("\\", "/").lower(): each for each in self._archive.filelist
        }

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        """A part that must be there."""
        if name not in self:
            raise damaged(self._kind)
        member = self._members[name.lower()]
        limits.XML_BYTES.check(member.file_size)
        return read_member(self._archive, member, self._kind)

    def xml(self, name: str) -> Element:
        """A part's root. Entities are never expanded or fetched."""
        data = self.read(name)
        limits.check_entities(data)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
                raise MemoryError from error
            if "too long" in str(error):  # libxml2's own bound on one run of text is ours too.
                limits.CHARACTERS.check(len(data))
            raise damaged(self._kind) from error


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between Strict and Transitional files."""
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    """The attributes, by their names without namespaces."""
    items = () if element is None else element.items()
    return {key.rpartition("}")[2]: value for key, value in items}
