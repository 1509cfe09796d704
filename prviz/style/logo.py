"""Reading a logo."""

import warnings
from pathlib import Path

from prviz.core.scores import Array
from prviz.errors import PrvizError

MOST_BYTES, MOST_PIXELS = 10_000_000, 16_000_000
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
_REMEDY = "Save it as a PNG a few hundred pixels wide."


def read_logo(path: Path) -> Array:
    """RGBA bytes, by row."""
    import imageio.v3 as imageio

    if not path.is_file():
        raise PrvizError(f"{path}: no such file. In a scene, a path starts from the scene's folder.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise PrvizError(
                f"{path} is larger than {MOST_BYTES // 10**6} MB, which is the limit for a logo. {_REMEDY}"
            )
        content = path.read_bytes()
        # Pillow would hand other kinds, such as EPS, to outside programs.
        if not content.startswith(_SIGNATURES):
            raise PrvizError(f"{path} is not a PNG, JPEG, GIF or WebP picture. {_REMEDY}")
        with warnings.catch_warnings(action="ignore"), imageio.imopen(content, "r", plugin="pillow") as file:
            width, height = file.metadata(index=0)["shape"]
            if width * height > MOST_PIXELS:
                raise PrvizError(f"{path} has {width:,}x{height:,} pixels, and the limit is {MOST_PIXELS:,}. {_REMEDY}")
            return imageio.imread(content, plugin="pillow", index=0, mode="RGBA", rotate=True)
    except PrvizError:
        raise
    except Exception as error:  # each decoder has its own ways to fail
        raise PrvizError(f"{path} cannot be read as a picture ({error.__cause__ or error}). {_REMEDY}") from None
