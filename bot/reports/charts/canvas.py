"""The look that the charts share."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

import matplotlib as mpl
import pylopdf_fonts_zh_cn
from matplotlib import font_manager
from matplotlib.figure import Figure

# Told apart with any kind of colour vision.
BLUE: Final = "#2a7ab9"
ORANGE: Final = "#d9642c"
GREY: Final = "#b4b9bf"
_STYLE: Final[dict[Any, Any]] = {
    "font.size": 13,
    "axes.titlesize": 15,
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "figure.constrained_layout.h_pad": 0.09,
    "figure.constrained_layout.w_pad": 0.15,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # Users' text stays text.
}


@contextmanager
def canvas(height: float) -> Iterator[Figure]:
    """A figure six inches wide, in a font that is installed with the package."""
    font = str(pylopdf_fonts_zh_cn.sans_path())
    font_manager.fontManager.addfont(font)
    family = font_manager.FontProperties(fname=font).get_name()
    with (
        mpl.rc_context({**_STYLE, "font.family": [family, "DejaVu Sans"]}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # It would quote a user's character.
        yield Figure((6, height), dpi=160, layout="constrained")


def png(figure: Figure) -> bytes:
    """Render. Call it inside `canvas`."""
    figure.savefig(image := io.BytesIO(), format="png", metadata={"Software": None})
    return image.getvalue()
