"""Writes a file whole or not at all."""

import errno
import glob
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from gaussviz.text.i18n import _


class FileProblem(ValueError):
    """The message is for the user, and names the file and the cause."""


def write_atomically(path: Path, content: bytes) -> None:
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.with_name(f".{target.name[:40]}.{uuid.uuid4().hex[:12]}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a USB stick is pulled out soon after
        with suppress(OSError):  # the file is new, or its disk knows no permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        message = _("“{name}” could not be written: {cause}. Nothing on the disk was changed.")
        raise FileProblem(message.format(name=path.name, cause=cause_of(error))) from error


def drafts_of(path: Path) -> list[Path]:
    """What a kill has left of writing it, or a file of the same stem."""
    return list(path.parent.glob(f".{glob.escape(path.stem[:40])}*.tmp"))


def cause_of(error: OSError) -> str:
    causes = {
        _("the disk is full"): (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
        _("the file or its folder is read-only or in use"): (errno.EACCES, errno.EPERM, errno.EROFS),
        _("the file or its folder does not exist"): (errno.ENOENT, errno.ENOTDIR),
        _("it is a folder"): (errno.EISDIR,),
    }
    return next(
        (text for text, codes in causes.items() if error.errno in codes), error.strerror or str(error)
    )
