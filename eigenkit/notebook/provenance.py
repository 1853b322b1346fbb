"""A record of what this Python process has taken in from outside the kit.

While the record is empty, a picture can only have come from the kit's own files. Panels then may
leave their pictures in a saved notebook, and a build may publish them. The record starts when
this module is imported. It guards against accidents, and not against code that tries to evade it.
"""

import dis
import hashlib
import importlib.util
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from eigenkit.errors import InputError
from eigenkit.files.paths import DATA, NOTEBOOKS, PACKAGE

# The start of the SHA-256 of each file that comes with the kit.
FINGERPRINTS = PACKAGE / "photos" / "bundled.txt"

# These libraries open files through Python, where the record sees it. Others, such as OpenCV,
# may open them in compiled code, so a notebook that imports one is recorded as using it.
VISIBLE_LIBRARIES = sys.stdlib_module_names | {
    "IPython",
    "PIL",
    "eigenkit",
    "eigenkit_tools",
    "ipywidgets",
    "matplotlib",
    "mpl_toolkits",
    "numpy",
    "scipy",
    "sklearn",
    "sympy",
}
# The parts of those libraries that bring in pictures without opening a file.
INVISIBLE_READERS = {"FileUpload", "ImageGrab"}
# Jupyter uses these to complete names and to measure memory. They pass no data to a notebook.
BACKGROUND_LIBRARIES = {"jedi", "parso", "psutil"}

SYSTEM_PATHS = "/proc", "/sys", "/etc", "/usr/share/zoneinfo", "/dev/urandom", os.devnull
FONT_AND_SETTINGS_ENDINGS = (
    ".ttf",
    ".ttc",
    ".otf",
    ".afm",
    ".mplstyle",
    ".eigenkit-frames.json",
    "eigenkit-progress.jsonl",
)
PROGRAM_EVENTS = {
    "subprocess.Popen",
    "os.system",
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "_winapi.CreateProcess",
}
WATCHED_EVENTS = PROGRAM_EVENTS | {"open", "exec", "socket.connect", "sqlite3.connect"}
LONGEST_PLAIN_TEXT = 300  # enough for a name or a path, and too little for a photo


@dataclass
class Record:
    """What came from outside the kit, and what the user has said may be published."""

    files: set[str] = field(default_factory=set)
    other_sources: set[str] = field(default_factory=set)
    allowed_names: set[str] = field(default_factory=set)
    allowed_paths: set[str] = field(default_factory=set)


record = Record()
_made_by_kit: dict[str, str] = {}  # each file's fingerprint
_this_thread = threading.local()


def outside_files() -> list[Path]:
    """List the files that Python has read from outside the kit, apart from those that are allowed.

    Returns
    -------
    list of pathlib.Path

    Examples
    --------
    >>> import eigenkit as ek
    >>> portrait = ek.DATA / "portrait" / "astronaut.png"
    >>> image = ek.read_image(portrait)
    >>> portrait in ek.provenance.outside_files()
    False
    """
    allowed = record.allowed_paths
    return [Path(file) for file in sorted(record.files) if not _is_inside(file, allowed)]


def other_sources() -> list[str]:
    """List the sources of data that are not files, apart from those that are allowed.

    Returns
    -------
    list of str
        For example "upload", "network", or the name of a library whose reads cannot be seen.

    Examples
    --------
    >>> import eigenkit as ek
    >>> "numpy" in ek.provenance.other_sources()
    False
    """
    return sorted(record.other_sources - record.allowed_names)


def only_kit_data() -> bool:
    """Say whether everything that this process has taken in is the kit's own, or is allowed."""
    if other_sources():
        return False
    return all(_is_inside(file, record.allowed_paths) for file in record.files)


def note(source: str) -> None:
    """Record a source of data that is not a file, such as "upload" or "camera"."""
    record.other_sources.add(source)


def allow(source: str | os.PathLike[str]) -> None:
    """Say that some outside data is yours to publish, so that panels may keep their pictures.

    Parameters
    ----------
    source : str or path
        A file, a whole folder, or a name from `other_sources`.

    Examples
    --------
    >>> import eigenkit as ek
    >>> ek.provenance.allow("public-domain-portraits")
    """
    name = os.path.expanduser(source)  # noqa: PTH111 (Path.expanduser raises on "~x.jpg")
    if not name:
        raise InputError("source is empty. Give a file, a folder or a library's name.")
    record.allowed_names.add(name)
    record.allowed_paths.add(os.path.realpath(name))


def made_by_kit(path: Path) -> None:
    """Record that the kit has just made this file from its own pictures."""
    file = os.path.realpath(path)
    _made_by_kit[file] = _fingerprint(file)


def is_kit_file(path: Path) -> bool:
    """Say whether a file is the kit's own. Its folder is not enough, as people add photos there."""
    return _has_kit_fingerprint(os.path.realpath(path))


def read_if_shipped(path: Path) -> bytes | None:
    """Return the bytes of a file if they are exactly those of a file that comes with the kit."""
    try:
        content = _read_unrecorded(path)
    except OSError:
        return None
    return content if _fingerprint_of(content) in _shipped_fingerprints() else None


def _has_kit_fingerprint(file: str) -> bool:
    if file in _made_by_kit:
        return _fingerprint(file) == _made_by_kit[file]
    return _is_inside(file, [str(DATA)]) and _fingerprint(file) in _shipped_fingerprints()


def _is_inside(file: str, places: Iterable[str]) -> bool:
    """Say whether a file is one of these places, or is in one. Strings are quicker than Paths."""
    return any((file + os.sep).startswith(place.rstrip(os.sep) + os.sep) for place in places)


@cache
def _shipped_fingerprints() -> set[str]:
    return set(FINGERPRINTS.read_text(encoding="ascii").split())


def _fingerprint(file: str) -> str:
    return _fingerprint_of(_read_unrecorded(file))


def _fingerprint_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _read_unrecorded(file: str | Path) -> bytes:
    """Read a file only to check it. The caller must pass no outside data to the notebook."""
    was_busy = getattr(_this_thread, "busy", False)
    _this_thread.busy = True
    try:
        return Path(file).read_bytes()
    finally:
        _this_thread.busy = was_busy


def _on_audit_event(event: str, arguments: tuple[object, ...]) -> None:
    """Python calls this before it opens a file, runs code, starts a program and so on."""
    if event not in WATCHED_EVENTS or getattr(_this_thread, "busy", False):
        return
    _this_thread.busy = True
    try:
        caller = sys._getframe().f_back
        if event == "open" and isinstance(arguments[0], int) and _is_starting_a_worker(caller):
            event = "subprocess.Popen"
        if not _is_library_housekeeping(caller):
            _record_event(event, arguments)
    except Exception:  # an error here would stop the caller's own work
        note("unknown")
    finally:
        _this_thread.busy = False


def _record_event(event: str, arguments: tuple[object, ...]) -> None:
    if event in PROGRAM_EVENTS:
        note("subprocess")
    elif event == "socket.connect":
        note("network")
    elif event == "sqlite3.connect":
        _record_file(arguments[0])
    elif event == "open":
        name, _mode, flags = arguments
        if isinstance(flags, int) and not flags & (os.O_WRONLY | os.O_TRUNC):
            _record_file(name)
    elif isinstance(code := arguments[0], CodeType) and not _is_library(code.co_filename):
        _record_imports(code)


def _record_file(name: object) -> None:
    if not isinstance(name, str | bytes | os.PathLike):
        return  # the number of a file that is already open
    name = os.fsdecode(name)
    if not os.path.exists(name) or os.path.isdir(name):  # noqa: PTH110, PTH112 (these never raise)
        return
    if name.endswith(f".{sys.implementation.cache_tag}.pyc"):
        name = importlib.util.source_from_cache(name)
    if name.lower().endswith(FONT_AND_SETTINGS_ENDINGS):
        return
    file = os.path.realpath(name)
    if not _is_library(file) and not _has_kit_fingerprint(file):
        record.files.add(file)


def _record_imports(code: CodeType) -> None:
    """Record each library that the user's code imports, if its reads cannot be seen."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            _record_library(instruction.argval)
    for name in INVISIBLE_READERS.intersection(code.co_names):
        note(name)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):  # the body of a function or a class
            _record_imports(constant)


def _record_library(module_name: str) -> None:
    library = module_name.partition(".")[0]
    if library and library not in VISIBLE_LIBRARIES:
        note(library)


def _is_starting_a_worker(frame: FrameType | None) -> bool:
    """Say whether multiprocessing is starting a process. Only the pipe to it causes an event."""
    while frame is not None:
        module_name = frame.f_globals.get("__name__")
        if module_name == "multiprocessing.process" and frame.f_code.co_name == "start":
            return True
        frame = frame.f_back
    return False


def _is_library_housekeeping(frame: FrameType | None) -> bool:
    """Say whether a library is acting for itself, as when it reads its settings on import."""
    while frame is not None:
        module_name = str(frame.f_globals.get("__name__"))
        if module_name.partition(".")[0] in BACKGROUND_LIBRARIES:
            return True
        if frame.f_code.co_name == "<module>":
            return _is_being_imported(frame) and _is_library(frame.f_code.co_filename)
        frame = frame.f_back
    return False


def _is_being_imported(module_frame: FrameType) -> bool:
    """Tell a module that is being imported from one that runs as the program."""
    caller = module_frame.f_back
    return caller is not None and caller.f_code.co_filename.startswith("<frozen importlib")


@cache
def _is_library(file_name: str) -> bool:
    """Say whether a file belongs to Python, to an installed library or to the system."""
    file = os.path.realpath(file_name)
    if _is_inside(file, [str(DATA), str(NOTEBOOKS)]):
        return False  # an installed kit has these folders among the libraries
    return _is_inside(file, _library_folders())


@cache
def _library_folders() -> list[str]:
    folders = [
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("platstdlib"),
        str(Path(dis.__file__).parent),  # in a browser, the standard library is in a zip
        *(folder for folder in site.getsitepackages() if folder != sys.prefix),
        site.getusersitepackages(),  # None in a browser
        str(PACKAGE),
        str(PACKAGE.with_name("eigenkit_tools")),
        *SYSTEM_PATHS,
    ]
    return [os.path.realpath(folder) for folder in folders if folder]


def _record_earlier_variables() -> None:
    """Record each variable that could hold a photo which was opened before the record began."""
    variables = dict(vars(sys.modules["__main__"]))
    if variables.pop("Out", None):
        note("earlier output")
    variables.pop("In", None)
    for name in ("_ih", "_oh", "_dh", "_i", "_ii", "_iii"):  # IPython's history
        variables.pop(name, None)
    for name, value in variables.items():
        if isinstance(value, ModuleType):
            _record_library(value.__name__)
        elif name in INVISIBLE_READERS:
            note(name)
        elif not name.startswith("__") and not _is_cell_text(name) and _can_hold_photo(value):
            note(f"variable {name}")


def _is_cell_text(name: str) -> bool:
    return name.startswith("_i") and name[2:].isdigit()


def _can_hold_photo(value: object) -> bool:
    if value is None or isinstance(value, int | float | os.PathLike):
        return False
    if isinstance(value, str):
        return len(value) > LONGEST_PLAIN_TEXT
    if callable(value):
        library = str(getattr(value, "__module__", "")).partition(".")[0]
        return library not in VISIBLE_LIBRARIES | {"ipykernel", "pyodide_kernel"}
    return True


_record_earlier_variables()
sys.addaudithook(_on_audit_event)
