"""List and read the files in a folder or a zip, in the same way for both. Nothing is unpacked."""

import hashlib
import io
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from eigenkit.errors import InputError
from eigenkit.files import folders_and_zips
from eigenkit.files.paths import as_path

MAX_FILE_BYTES = 1_000_000_000
# Photos barely compress, so a large zip that expands this much holds something else.
MAX_EXPANSION = 50
HARMLESS_BYTES = 100_000_000
FRAMES_FILE = ".eigenkit-frames.json"
TO_FACES = "Then pass ek.Faces(images, names, labels), with images of shape (n, height, width)."


@dataclass(frozen=True)
class File:
    """A file on disk, in a zip or in memory."""

    name: str  # its path below the folder or zip that was listed, with "/" between the parts
    where: str  # how messages name it
    size: int  # in bytes
    opener: Callable[[], IO[bytes]]
    folder: Path | None = None  # the nearest real folder, in which its frame is kept
    zipped_frames: "File | None" = None  # the file of frames that lies beside it in a zip

    @classmethod
    def at(cls, path: str | os.PathLike[str], name: str | None = None) -> "File":
        """Make the file at a path on disk. It need not exist until it is read."""
        path = as_path(path)
        if path.is_dir():
            raise InputError(f"{path} is a folder, and not one image. [In code: use load_faces.]")
        size = path.stat().st_size if path.is_file() else 0
        return cls(name or path.name, str(path), size, lambda: path.open("rb"), path.parent)

    @classmethod
    def holding(cls, content: bytes, name: str) -> "File":
        """Make a file that is only in memory, such as an upload."""
        return cls(name, name, len(content), partial(io.BytesIO, content))

    def __str__(self) -> str:
        return self.where

    @property
    def ending(self) -> str:
        """The ending of the name in lower case, such as ".jpg"."""
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file. Any fault becomes an `InputError` that names it."""
        if self.size > MAX_FILE_BYTES:
            raise InputError(
                f"{self} is over the limit of {MAX_FILE_BYTES:,} bytes. Save a smaller copy."
            )
        try:
            with self.opener() as stream:
                yield stream
        except InputError:
            raise
        except FileNotFoundError:
            raise InputError(f"{self} does not exist. Check the path.") from None
        except Exception as error:  # a zip has many ways to be damaged
            raise InputError(f"{self} cannot be read ({error}). Copy it again.") from None

    def read(self) -> bytes:
        """Return all the bytes."""
        with self.open() as stream:
            return stream.read(self.size + 1)  # a zip may hold more than it says it does

    def digest(self) -> str:
        """Return a hash of the bytes, which stays the same if the file is renamed."""
        return hashlib.sha256(self.read()).hexdigest()


def what_it_is(file: str | Path | File) -> str:
    """Say how to use an archive, an array or a table, which may hold faces. Otherwise return ""."""
    name = str(file).lower()
    if name.endswith((".tar", ".gz", ".tgz", ".bz2", ".xz", ".z", ".7z", ".rar")):
        return f"{file} is an archive, but not a zip. Unpack it, and give the folder."
    if name.endswith((".npy", ".npz")):
        return f"{file} holds numpy arrays, not photos. [In code: read it with np.load. {TO_FACES}]"
    if name.endswith(".mat"):
        return (
            f"{file} holds MATLAB arrays, not photos. [In code: use scipy.io.loadmat. "
            f'If you reshape flattened photos, add order="F". {TO_FACES}]'
        )
    if name.endswith((".csv", ".tsv")):
        return (
            f"{file} is a table, not photos. If it lists people, give it as the labels. "
            f"[In code: read a table of pixels with np.loadtxt. {TO_FACES}]"
        )
    return ""


def named(name: str, files: list[File]) -> File:
    """Return the file that has this name."""
    for file in files:
        if file.name == name:
            return file
    raise InputError(f"{name} is no longer there. Choose another photo.")


@contextmanager
def listing(root: Path, read_whole: bool = True) -> Iterator[list[File]]:
    """Open a folder or a zip, and list all its visible files in natural order.

    Pass `read_whole=False` if only some files will be read. A zip may then be of any total size.
    """
    if root.is_dir():
        yield _in_order(_walk(root))
    elif not root.exists():
        raise InputError(f"{root} does not exist (looking from {Path.cwd()}). Check the path.")
    elif description := what_it_is(root):
        raise InputError(description)
    else:
        with _open_zip(root) as archive:
            if read_whole:
                _limit_expansion(root, archive)
            yield _in_order(_members(root, archive))


def _in_order(files: Iterator[File]) -> list[File]:
    return sorted(files, key=lambda file: folders_and_zips.natural_order(file.name))


def _is_ignored(name: str) -> bool:
    # Yale B marks its corrupt photos with .bad.
    return name.startswith(".") or name.endswith(".bad")


def _walk(root: Path) -> Iterator[File]:
    def is_skipped(path: Path) -> bool:
        return _is_ignored(path.name) or _links_back(path, root)

    for name, path in folders_and_zips.files_below(root, is_skipped, follow_links=True):
        is_broken_link = not path.exists()  # it is listed, so that it gets reported
        if path.is_file() or is_broken_link:
            yield File.at(path, name)


def _links_back(folder: Path, root: Path) -> bool:
    """Say whether a folder is a link that would list some files twice, or would never end."""
    if not (folder.is_symlink() and folder.is_dir()):
        return False
    target = folder.resolve()
    if target.is_relative_to(root.resolve()):
        parts = target.relative_to(root.resolve()).parts
        if not any(_is_ignored(part) for part in parts):
            return True
    depth = len(folder.relative_to(root).parts)
    return any(above.resolve().is_relative_to(target) for above in folder.parents[:depth])


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return folders_and_zips.open_zip(path)
    except Exception as error:
        raise InputError(
            f"{path} is neither a folder nor a readable zip ({error}). "
            "Give the folder that holds the files, or copy the zip again."
        ) from None


def _limit_expansion(path: Path, archive: zipfile.ZipFile) -> None:
    expanded = sum(member.file_size for member in archive.infolist())
    if expanded > max(HARMLESS_BYTES, MAX_EXPANSION * path.stat().st_size):
        raise InputError(
            f"{path} expands to {expanded:,} bytes, over the limit of {MAX_EXPANSION} times its "
            "size. If you trust it, unzip it and load the folder."
        )


def _members(path: Path, archive: zipfile.ZipFile) -> Iterator[File]:
    files = {}
    members = folders_and_zips.files_in_zip(archive)
    folders_and_zips.limit_count(path, len(members))
    for name, member in members:
        if any(_is_ignored(part) for part in name.split("/") if part != FRAMES_FILE):
            continue
        if not folders_and_zips.is_safe_to_read(member):
            raise InputError(
                f"{path} has a password or an unusual compression. Unzip it and load the folder."
            )
        opener = partial(archive.open, member)
        files[name] = File(name, f"{name} in {path}", member.file_size, opener, path.parent)
    for name, file in files.items():
        frames = files.get(str(PurePosixPath(name).parent / FRAMES_FILE))
        if file is not frames:
            yield replace(file, zipped_frames=frames)
