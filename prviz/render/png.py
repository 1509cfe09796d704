"""Pixels as a PNG."""

from prviz.core.scores import Array


def as_png(pixels: Array, dpi: int | None = None) -> bytes:
    import imageio.v3 as imageio  # a GIF or an MP4 starts sooner without it

    return imageio.imwrite("<bytes>", pixels, plugin="pillow", extension=".png", dpi=dpi and (dpi, dpi))
