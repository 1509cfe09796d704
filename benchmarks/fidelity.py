"""Compare a GIF with the frames as drawn: python fidelity.py SCENE FILE.gif

Prints the worst frame's PSNR, and how many pixels of a theme colour came out as another.
"""

import sys
from dataclasses import replace
from pathlib import Path

import imageio.v3 as imageio
import numpy as np

from prviz.batch.jobs import prepare_loaded
from prviz.export.budget import with_briefer_moves
from prviz.pipeline import open_clip
from prviz.scene.loading import Request, load_scene


def main(scene: Path, gif: Path) -> None:
    prepared = prepare_loaded(load_scene(Request(scene)), print)
    theme = [int(colour[1:], 16) for colour in prepared.scene.theme.exact_colours()]
    worst, wrong = np.inf, 0
    with open_clip(prepared, print) as clip:
        played = replace(clip, frames=with_briefer_moves(clip.frames)).play()
        for (_, pixels, _), picture in zip(played, imageio.imiter(gif, plugin="pillow", mode="RGB"), strict=True):
            drawn = pixels[..., :3].astype(np.int32)
            error = picture - drawn
            worst = min(worst, 10 * np.log10(255**2 / np.mean(error**2)))
            wrong += np.isin(drawn[error.any(axis=2)] @ [1 << 16, 1 << 8, 1], theme).sum()
    print(worst, wrong)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
