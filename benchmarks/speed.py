"""psg's cost against only reading the text, and against a layout parser, in one run.

python benchmarks/speed.py PAPERS BENCH [--papers 200] [--peer-papers 25] [--seed 0]

BENCH holds floor.py and peer.py, which needs the bench extra.
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

from timing import PSG, linked, measure

import psg


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("bench", type=Path)
    for name, default in (("--papers", 200), ("--peer-papers", 25), ("--seed", 0)):
        parser.add_argument(name, type=int, default=default)
    arguments = parser.parse_args()
    papers = random.Random(arguments.seed).sample(sorted(arguments.folder.glob("*.pdf")), arguments.papers)
    few = papers[: arguments.peer_papers]
    floor_py, peer_py = ([sys.executable, arguments.bench / name] for name in ("floor.py", "peer.py"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder, small = linked(papers, scratch / "all"), linked(few, scratch / "few")
        floor = measure(*floor_py, *papers)
        one, two = (measure(*PSG, "batch", folder, "-o", scratch / jobs, "-j", jobs) for jobs in "12")
        print(f"{len(papers)} papers\n  floor        {floor}\n  batch -j 1   {one}\n  batch -j 2   {two}")
        print(f"  batch / floor {one.cpu / floor.cpu:.2f}, two workers {one.wall / two.wall:.2f} times as fast")

        peer, batch = (
            measure(*peer_py, scratch / "peer", *few),
            measure(*PSG, "batch", small, "-o", scratch / "b", "-j", "1"),
        )
        print(
            f"{len(few)} papers\n  peer         {peer}\n  batch -j 1   {batch}\n  peer / batch "
            f"{peer.cpu / batch.cpu:.1f}"
        )
        for label, command in {
            **{f"-f {name}": ["summarize", *few, "-f", name] for name in ("pdf", "json", "md", "png")},
            "extract": ["extract", *few],
            "annotate": ["annotate", small],
        }.items():
            print(f"  {label:12} {measure(*PSG, *command, '-o', scratch / label, '-j', '1')}")
        start = time.process_time()
        for paper in few:
            psg.save(psg.summarize(paper), scratch / "api.pdf")
        print(f"  Python API   {time.process_time() - start:7.1f} s CPU")

        for paper in few[:3]:
            peer, cold = measure(*peer_py, scratch / "peer", paper), measure(*PSG, "summarize", paper, "-o", scratch)
            print(f"one cold paper: {cold.wall:.2f} s, the peer {peer.wall / cold.wall:.1f} times as long")


if __name__ == "__main__":
    main()
