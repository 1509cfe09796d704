"""Pixels as a PNG."""

from prviz.core.scores import Array


def as_png(pixels: Array, dpi: int | None = None, effort: int = 6) -> bytes:
    """`effort` is zlib's level of compression."""
    import imageio.v3 as imageio  # a GIF or an MP4 starts sooner without it

    return imageio.imwrite(
        "<bytes>", pixels, plugin="pillow", extension=".png", dpi=dpi and (dpi, dpi), compress_level=effort
    )
