"""Word's formatting: defaults, then styles, then direct settings (ECMA-376 part 1, 17.7)."""

from collections.abc import Iterator

from aigtscan.content import Reason
from aigtscan.ingest.formats import page
from aigtscan.ingest.formats.office import Element, attributes, name_of
from aigtscan.ingest.formats.page import WHITE, Colour, Look

Properties = dict[str, dict[str, str]]
"""The children of an rPr or pPr element, each with its attributes."""

_TWIP, _HALF_POINT = 1 / 20, 1 / 2
_OFF = ("0", "false", "off")
_LONGEST_CHAIN = 30  # Styles may be based on each other in a loop.
_HIGHLIGHTS: dict[str, Colour] = {"white": WHITE, "black": (0, 0, 0), "yellow": (255, 255, 0)}


class Styles:
    """A document's styles part."""

    def __init__(self, root: Element | None) -> None:
        found = [] if root is None else root.findall("{*}style")
        self._styles = {attributes(each).get("styleId", ""): each for each in found}
        self._normal = next(
            (
                name
                for name, each in self._styles.items()
                if attributes(each).get("type") == "paragraph"
                and attributes(each).get("default", "0") not in _OFF
            ),
            "",
        )
        self._defaults = {
            kind: properties(root, f"{{*}}docDefaults/*/{{*}}{kind}") for kind in ("rPr", "pPr")
        }
        self._resolved: dict[tuple[str, str], Properties] = {}

    def paragraph(self, direct: Properties) -> tuple[str, Properties]:
        """A paragraph's style, and all the properties that apply to it."""
        style = value(direct, "pStyle") or self._normal
        return style, _merged(self._defaults["pPr"], self._inherited(style, "pPr"), direct)

    def role(self, style: str, paragraph: Properties, in_table: bool) -> Reason | None:
        """What a paragraph's style or indent makes it."""
        name = value(properties(self._styles.get(style), "."), "name") or style
        if role := page.role_of_style(name):
            return role
        if in_table or paragraph.get("numPr") is not None or name.lower().startswith("list"):
            return None
        indent = {
            key: page.points(each, bare=_TWIP) or 0
            for key, each in paragraph.get("ind", {}).items()
        }
        left = indent.get("left") or indent.get("start", 0)
        return page.role_of_indent(left, -indent.get("hanging", 0) or indent.get("firstLine", 0))

    def look(self, paragraph_style: str, direct: Properties, background: Colour | None) -> Look:
        """How a run is drawn."""
        layers = (
            self._inherited(paragraph_style, "rPr"),
            self._inherited(value(direct, "rStyle"), "rPr"),
        )
        run = _merged(self._defaults["rPr"], *layers, direct)
        # A toggle property: hidden by both the paragraph's and the run's style is not hidden.
        by_styles = _is_on(layers[0], "vanish") != _is_on(layers[1], "vanish")
        highlight = value(run, "highlight")
        size = page.points(value(run, "sz"), bare=_HALF_POINT)
        return Look(
            concealed=_is_on(direct, "vanish") if "vanish" in direct else by_styles,
            size=size or Look.size,
            colour=page.hex_colour(value(run, "color")),
            background=shaded(run, background)
            if highlight in ("", "none")
            else _HIGHLIGHTS.get(highlight),
            monospace=page.is_monospace(run.get("rFonts", {}).get("ascii", "")),
        )

    def has_shading(self, style: str) -> bool:
        """Whether a table style shades any cell."""
        fills = (attributes(shd) for each in self._chain(style) for shd in each.iter("{*}shd"))
        return any(shaded({"shd": each}, WHITE) != WHITE for each in fills)

    def _inherited(self, style: str, kind: str) -> Properties:
        if (style, kind) not in self._resolved:
            layers = [properties(each, f"{{*}}{kind}") for each in self._chain(style)]
            self._resolved[style, kind] = _merged(*reversed(layers))
        return self._resolved[style, kind]

    def _chain(self, style: str) -> Iterator[Element]:
        for _ in range(_LONGEST_CHAIN):
            if not style or (element := self._styles.get(style)) is None:
                return
            yield element
            style = value(properties(element, "."), "basedOn")


def properties(element: Element | None, path: str) -> Properties:
    """The children of the element that the path finds."""
    found = None if element is None else element.find(path)
    return {} if found is None else {name_of(each): attributes(each) for each in found}


def value(given: Properties, name: str) -> str:
    """A property's main attribute, or the empty string."""
    return given.get(name, {}).get("val", "")


def shaded(given: Properties, behind: Colour | None) -> Colour | None:
    """The background once the properties' shading is laid over it. A pattern makes it unknown."""
    pattern = value(given, "shd")
    if pattern in ("", "clear"):
        return page.hex_colour(given.get("shd", {}).get("fill")) or behind
    return behind if pattern == "nil" else None


def _is_on(given: Properties, name: str) -> bool:
    return name in given and value(given, name) not in _OFF


def _merged(*layers: Properties) -> Properties:
    merged: Properties = {}
    for layer in layers:
        for name, each in layer.items():
            merged[name] = merged.get(name, {}) | each if name in ("ind", "rFonts") else each
    return merged
