"""Writing files harmlessly: whole or not at all, and never over anything but psg's own untouched output.

Every output carries a seal: a digest of its own bytes, in a place that its format ignores. A file that somebody
else made has no seal, and one that somebody annotated or edited no longer matches it.
"""

import hashlib
import json
import os
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from psg.errors import OutputError

BLANK = b"0" * 32
SEAL = re.compile(rb"psg-seal-([0-9a-f]{32})(?:-of-([0-9a-f]+))?")
SEAL_REACH = 200
PARTIAL = ".psg-partial"
PNG_END = 12


def _with_seal(content: bytes, suffix: str, seal: bytes) -> tuple[memoryview, bytes]:
    """In two parts, since a digest of many papers is too large to copy."""
    kept, ending = len(content), seal
    match suffix.lower():
        case ".json":
            kept, ending = len(content.rstrip().removesuffix(b"}").rstrip()), b',\n "seal": "' + seal + b'"\n}\n'
        case ".md" | ".html":
            ending = b"\n<!-- " + seal + b" -->\n"
        case ".pdf":
            kept = content.rfind(b"startxref")
            ending = b"% " + seal + b"\n" + content[kept:]
        case ".png":
            kept, chunk = len(content) - PNG_END, b"tEXtComment\0" + seal
            ending = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + content[kept:]
        case ".mp4":
            ending = struct.pack(">I", len(seal) + 8) + b"free" + seal
    return memoryview(content)[:kept], ending


def _digest(body: memoryview, blank_ending: bytes, suffix: str) -> bytes:
    """A PNG chunk's checksum depends on the seal, so the digest stops before it."""
    digest = hashlib.sha256(body)
    digest.update(blank_ending[: -PNG_END - 4] if suffix.lower() == ".png" else blank_ending)
    return digest.hexdigest()[: len(BLANK)].encode()


def sealed(content: bytes, suffix: str, paper: str = "") -> tuple[memoryview, bytes]:
    tail = f"-of-{paper}".encode() if paper else b""
    digest = _digest(*_with_seal(content, suffix, b"psg-seal-" + BLANK + tail), suffix)
    return _with_seal(content, suffix, b"psg-seal-" + digest + tail)


def _unbroken_seal(path: Path) -> re.Match[bytes] | None:
    if not path.is_file():
        return None
    content = path.read_bytes()
    if not (seal := SEAL.search(content, max(0, len(content) - SEAL_REACH))):
        return None
    digest = _digest(memoryview(content)[: seal.start(1)], BLANK + content[seal.end(1) :], path.suffix)
    return seal if seal[1] == digest else None


def is_untouched_output(path: Path) -> bool:
    return _unbroken_seal(path) is not None


def paper_of(path: Path) -> str | None:
    """The identity of the paper that an untouched output was made from."""
    seal = _unbroken_seal(path)
    return seal[2].decode() if seal and seal[2] else None


def check_replaceable(path: Path) -> None:
    if os.path.lexists(path) and not is_untouched_output(path):
        raise OutputError(f"{path} exists and is not psg's own unchanged output; move it away or choose another -o")


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    partial = path.with_name(f".{os.getpid()}-{zlib.crc32(os.fsencode(path.name)):x}{PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from error


def write_outputs(files: dict[Path, bytes], paper: str = "") -> None:
    """Write files that belong together. If one of them may not be replaced, none is written."""
    for path in files:
        check_replaceable(path)
    for path, content in files.items():
        with atomically(path) as partial, partial.open("wb") as file:
            file.writelines(sealed(content, path.suffix, paper))


def remove_output(path: Path) -> None:
    """Delete an output that is no longer wanted, unless somebody has changed it."""
    if is_untouched_output(path):
        path.unlink()


def json_bytes(value: dict[str, Any]) -> bytes:
    # A file name that is not Unicode holds lone surrogates, which JSON can only carry as escapes.
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="backslashreplace") + b"\n"
