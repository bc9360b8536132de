"""The model file: a ZIP of NumPy arrays and one JSON header. Nothing in it is executed."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, TypeVar

import numpy as np

from classifier.errors import ModelFileError
from classifier.keytable import Arrays

FORMAT: Final = 2
"""Format 2 adds the feature version, and the layers' weights for middle verdicts."""
MAX_UNPACKED: Final = 1 << 30
_HEADER: Final = "header.json"

Header = dict[str, Any]
T = TypeVar("T")


def pack(header: Header, arrays: Arrays) -> bytes:
    """Serialise. The same content gives the same bytes."""
    members = {_HEADER: json.dumps({"format": FORMAT, **header}).encode()}
    for name, array in arrays.items():
        np.save(member := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = member.getvalue()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str, build: Callable[[Header, Arrays], T]) -> T:
    """Check and read packed bytes, and build their object. `name` is for error messages."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise ModelFileError(f"{name} unpacks to over {MAX_UNPACKED >> 20} MB")
            header = json.loads(archive.read(_HEADER))
            if header["format"] > FORMAT:
                raise ModelFileError(
                    f"{name} has model format {header['format']}, but this release reads up to"
                    f" {FORMAT}: upgrade caicai"
                )
            arrays = {
                member.removesuffix(".npy"): np.load(io.BytesIO(archive.read(member)))
                for member in archive.namelist()
                if member != _HEADER
            }
        return build(header, arrays)
    except ModelFileError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise ModelFileError(f"{name} is damaged or is not a caicai model") from error


def read(path: Path, build: Callable[[Header, Arrays], T]) -> T:
    """`unpack` a file."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ModelFileError(f"cannot read the model {path}: {error.strerror}") from error
    return unpack(data, str(path), build)
