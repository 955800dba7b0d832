"""Saves a picture anew, so that it is safe to put inside any page or document."""

from __future__ import annotations

import base64
import io
import re
import warnings
from typing import TYPE_CHECKING

from boardkit._support import limits
from boardkit._support.errors import SetupError
from boardkit._support.text import quote

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from PIL.Image import Image

_LONGEST_SIDE = 800  # pixels, which is over 300 dots an inch across a poker card
_LARGE_PNG = 150_000  # bytes. A larger one is a photograph or a painting, which JPEG suits


def clean_url(data: bytes, name: str, is_svg: bool) -> str:
    """A picture file's content as a ``data:`` URL."""
    kind, data = (_drawing if is_svg else _bitmap)(data, name)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _bitmap(data: bytes, name: str) -> tuple[str, bytes]:
    """Saved anew: upright, no larger than is useful, and without a camera's time and place."""
    from PIL import Image, ImageOps

    too_large = SetupError(
        f"{quote(name)} passes the limit of {limits.PICTURE_PIXELS:,} pixels. Save it smaller."
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                raise too_large
            opened.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a JPEG then decodes quickly
            image: Image.Image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits of grey, which would be clipped to white
                image = image.point(lambda grey: grey / 256)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise SetupError(
            f"{quote(name)} is damaged, or is not really a PNG or JPEG file. Save it again as one."
        ) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.info = {}
    is_opaque = image.getchannel("A").getextrema() == (255, 255)
    if not (is_opaque and opened.format != "PNG"):
        png = _saved(image, "PNG")
        if len(png) <= _LARGE_PNG or not is_opaque:
            return "png", png
    return "jpeg", _saved(image.convert("RGB"), "JPEG")


def _saved(image: Image, kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=88)
    return file.getvalue()


# An SVG is only ever shown as an image, in which browsers run and fetch nothing. It is cleaned as
# well, since our pictures are opened in other programs too.

_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_ACTIVE = re.compile(r"script|foreignObject|handler|listener|set|animate\w*|iframe|audio|video")
_INSIDE = re.compile(r"#|data:image/(png|jpeg);")
_FETCHES = re.compile(r"""url\((?!\s*["']?(#|data:))[^)]*\)?|@import[^;]*;?|image-set|\\""", re.I)
_PLAIN_LENGTH = re.compile(r"\s*([0-9]+(?:\.[0-9]+)?)(px)?\s*")


def _drawing(data: bytes, name: str) -> tuple[str, bytes]:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data)  # this fetches nothing, and limits entities
        if root.tag not in ("svg", f"{_SVG}svg"):
            raise ValueError
        _clean(root)
        size = [_PLAIN_LENGTH.fullmatch(root.get(side, "")) for side in ("width", "height")]
        if "viewBox" not in root.attrib and size[0] and size[1]:  # or it would not scale
            root.set("viewBox", f"0 0 {size[0][1]} {size[1][1]}")
        root.set("xmlns", _SVG.strip("{}"))
        return "svg+xml", ElementTree.tostring(root)
    except (SyntaxError, ValueError, LookupError, RecursionError):
        raise SetupError(
            f"{quote(name)} is damaged, or is not really an SVG file. Save it again as plain SVG."
        ) from None


def _clean(element: Element) -> None:
    """Leave only what draws. An editor's own notes, which may hold paths, go too."""
    element.tag = element.tag.removeprefix(_SVG)
    given, element.attrib = element.attrib, {}
    for key, value in given.items():
        if key in ("href", _LINK):
            if _INSIDE.match(value):
                element.set("href", value)
        elif not key.lower().startswith(("on", "{")):
            element.set(key, _without_fetches(value))
    if element.tag == "style":
        element.text, element[:] = _without_fetches("".join(element.itertext())), []
    element[:] = [child for child in element if _draws(child.tag.removeprefix(_SVG))]
    for child in element:
        _clean(child)


def _draws(tag: str) -> bool:
    return not (tag.startswith("{") or tag == "metadata" or _ACTIVE.fullmatch(tag))


def _without_fetches(css: str) -> str:
    # With a space in its place, the halves of another can't join up.
    return _FETCHES.sub(" ", css)
