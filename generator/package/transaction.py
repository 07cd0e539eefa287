"""Change many files of a folder in one step, so that no interruption can leave a mixture.

Swapping the whole folder would displace the user's own files and any shell that stands in it.
Instead both versions of each file wait in a staging folder, under `old/` and `new/`, and then:

1. the link `current` is pointed at `old/`, and each file becomes a link through `current`;
2. one rename points `current` at `new/`, which changes every file at once;
3. each link gives way to the file behind it.

A reader sees all old or all new contents throughout. Step 3 is also the rollback before step 2,
and the recovery after a kill.
"""

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

STAGING_NAME = ".pairsmith-update"

Changes = Mapping[str, bytes | None]
"""The new content of each file, by its path in the folder. None removes the file."""


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Wait for any other run that is writing to `folder`, and tidy up after a killed one."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # Some network file systems cannot lock a folder.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        _settle(folder)
        yield
    finally:
        os.close(descriptor)


def apply_changes(folder: Path, changes: Changes) -> None:
    """Make all of `changes` or none. The caller holds `exclusive(folder)`."""
    if not changes:
        return
    staging = folder / STAGING_NAME
    try:
        _stage(folder, changes)
        if _try_link(staging / "current", "old"):
            for name in changes:
                _replace_by_link(folder / name, _link_text(name), staging)
            _replace_by_link(staging / "current", "new", staging)
        else:
            _move_one_by_one(folder, changes)
        _settle(folder)
    except BaseException:
        _settle(folder)
        raise


def _stage(folder: Path, changes: Changes) -> None:
    old, new = (folder / STAGING_NAME / version for version in ("old", "new"))
    for name, content in changes.items():
        if os.path.lexists(folder / name):
            (old / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / name, old / name, follow_symlinks=False)
        if content is not None:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)


def _link_text(name: str) -> str:
    return "../" * name.count("/") + f"{STAGING_NAME}/current/{name}"


def _try_link(path: Path, text: str) -> bool:
    try:
        path.symlink_to(text)
    except OSError:
        return False
    return True


def _replace_by_link(path: Path, text: str, staging: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    (staging / "link").symlink_to(text)
    os.replace(staging / "link", path)


def _move_one_by_one(folder: Path, changes: Changes) -> None:
    """Do without links, as FAT must: an error is still undone, but a kill is not."""
    staging = folder / STAGING_NAME
    try:
        for name in changes:
            _move_into_place(staging / "new" / name, folder / name)
    except BaseException:
        for name in changes:
            _move_into_place(staging / "old" / name, folder / name)
        raise


def _move_into_place(staged: Path, path: Path) -> None:
    """Put `staged` at `path`. Where nothing was staged, nothing is to remain."""
    if os.path.lexists(staged):
        path.parent.mkdir(parents=True, exist_ok=True)
        os.replace(staged, path)
    else:
        path.unlink(missing_ok=True)


def _settle(folder: Path) -> None:
    """Turn our links back into the files that they show, and remove the staging folder."""
    staging = folder / STAGING_NAME
    if staging.is_symlink() or not staging.is_dir():
        return
    names = {
        path.relative_to(version).as_posix()
        for version in (staging / "old", staging / "new")
        for path in version.rglob("*")
    }
    # In reverse order a folder comes after its files, and is removed if they all were.
    for name in sorted(names, reverse=True):
        path = folder / name
        if path.is_symlink() and os.readlink(path) == _link_text(name):
            _move_into_place(staging / "current" / name, path)
        elif path.is_dir():
            with suppress(OSError):
                path.rmdir()
    shutil.rmtree(staging)
