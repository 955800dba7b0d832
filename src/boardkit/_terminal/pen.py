"""The old place of these names."""

from boardkit._textart.pen import Pen as Pen
