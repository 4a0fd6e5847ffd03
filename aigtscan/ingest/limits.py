"""How large an input may be: well above real submissions. docs/inputs.md lists the limits."""

from dataclasses import dataclass

from aigtscan.ingest.document import RefusalError
from aigtscan.result import Status

MB = 1_000_000


@dataclass(frozen=True)
class Limit:
    """`complaint` has a place for the limit, which it gives in multiples of `unit`."""

    most: int
    complaint: str
    unit: int = 1

    def check(self, amount: int) -> None:
        """Refuses an amount past the limit."""
        if amount > self.most:
            limit = f"{self.most // self.unit:,}"
            raise RefusalError(Status.TOO_LARGE, self.complaint.format(limit))


TEXT_BYTES = Limit(40 * MB, "A text of over {} MB. Split it into parts.", MB)
FILE_BYTES = Limit(200 * MB, "Over {} MB. Save it without its pictures, or split it.", MB)
XML_BYTES = Limit(150 * MB, "Its text unpacks to over {} MB. Split it into parts.", MB)
PAGES = Limit(5_000, "Over {} pages. Split it into parts.")
CHARACTERS = Limit(10_000_000, "Over {} characters. Split it into parts.")
WORDS = Limit(1_000_000, "Over {} words. Split it into parts.")
MEMBERS = Limit(20_000, "An archive of over {} files. Unzip it and scan the folder.")
UNPACKED_BYTES = Limit(4_000 * MB, "It unpacks to over {} MB. Split it into smaller archives.", MB)
RATIO = Limit(
    200, "It unpacks to over {} times its size, as no real work does. Ask for a new copy."
)
RATIO_FROM_BYTES = 50 * MB

PARSER_SECONDS, PARSER_SECONDS_PER_MB = 30, 20
PARSER_MEMORY_BYTES = 3_000 * MB


def check_text(text: str) -> None:
    """Refuses a text that is too long to judge."""
    CHARACTERS.check(len(text))
    if len(text) > WORDS.most:
        WORDS.check(len(text.split(maxsplit=WORDS.most)))


def check_ratio(unpacked: int, packed: int) -> None:
    """Refuses a bomb. Small files may shrink as much as they like."""
    if unpacked > RATIO_FROM_BYTES:
        RATIO.check(unpacked // max(1, packed))


def check_unpacked(members: int, unpacked: int, packed: int) -> None:
    """Refuses a ZIP file whose totals pass a limit."""
    MEMBERS.check(members)
    UNPACKED_BYTES.check(unpacked)
    check_ratio(unpacked, packed)


def check_entities(xml: bytes) -> None:
    """Refuses XML that declares entities. No office program writes them."""
    if b"<!ENTITY" in xml:
        message = "It declares XML entities, which can expand without end. Ask for a new copy."
        raise RefusalError(Status.TOO_LARGE, message)
