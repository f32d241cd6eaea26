"""Running a command and counting what it cost, with its worker processes. POSIX only."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PSG = [sys.executable, "-m", "psg"]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    parent_mb: float
    worker_mb: float

    def __str__(self) -> str:
        memory = f"parent {self.parent_mb:.0f} MB, worker {self.worker_mb:.0f} MB"
        return f"{self.cpu:7.1f} s CPU {self.wall:7.1f} s wall, {memory}"


def measure(*command: str | Path) -> Cost:
    """Spawned workers are waited for by their parent, so the CPU time of its children includes theirs."""
    start = time.monotonic()
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    parent = worker = 0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):
            parent = max(parent, process.memory_info().rss)
            worker = max([worker, *(child.memory_info().rss for child in process.children())])
        time.sleep(0.1 if time.monotonic() - start > 5 else 0.02)
    if os.waitstatus_to_exitcode(ended[1]) not in (0, 1):
        raise SystemExit(f"failed: {command[:4]}")
    return Cost(ended[2].ru_utime + ended[2].ru_stime, time.monotonic() - start, parent / 1e6, worker / 1e6)


def linked(papers: list[Path], folder: Path) -> Path:
    folder.mkdir()
    for paper in papers:
        (folder / paper.name).symlink_to(paper.resolve())
    return folder
