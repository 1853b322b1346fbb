"""The kit's own photos. Only these may be stored in a notebook."""

from functools import cache
from pathlib import Path

import numpy as np

from eigenkit.faces import Faces, Framing, Pixels
from eigenkit.files.paths import DATA
from eigenkit.notebook import provenance
from eigenkit.photos.decoding import read_image
from eigenkit.photos.files import File

ORL = DATA / "orl"
ORL_SHAPE = 112, 92
ORL_HEADER = b"P5\n92 112\n255\n"  # lesson 01 explains it


@cache  # exercises, questions and `eigenkit answers` load the faces many times
def load_orl() -> Faces:
    """Read the ORL faces: ten PGM files in each of the folders s1 to s40."""
    names = [f"s{person}/{photo}.pgm" for person in range(1, 41) for photo in range(1, 11)]
    photos, are_shipped = zip(*(_read_orl_photo(ORL / name) for name in names))
    return Faces(
        np.array(photos),
        names,
        labels=[name.split("/")[0] for name in names],
        framing=Framing("whole", ORL_SHAPE),
        originals=np.arange(len(names)),  # no photo is a copy of another
        bundled=all(are_shipped),
    )


def _read_orl_photo(path: Path) -> tuple[Pixels, bool]:
    """Return a photo, and whether it is unchanged. Only a changed file needs the slow checks."""
    content = provenance.read_if_shipped(path)
    if content is None or not content.startswith(ORL_HEADER):
        return read_image(path).astype(np.uint8), False
    return np.frombuffer(content, np.uint8, offset=len(ORL_HEADER)).reshape(ORL_SHAPE), True


def declare(path: Path) -> None:
    """Record that the kit has just made this file from its own pictures."""
    provenance.made_by_kit(path)


def is_bundled(file: File) -> bool:
    """Say whether a file is the kit's own. An upload, or a photo in a zip, never is."""
    if file.folder is None:
        return False
    path = Path(file.where)
    return path.is_file() and provenance.is_kit_file(path)
