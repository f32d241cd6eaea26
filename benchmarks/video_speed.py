"""CPU time and memory of `psg skim` on a clip looped to length: python -m benchmarks.video_speed CLIP MINUTES..."""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import av


def loop(clip: Path, minutes: int, looped: Path) -> None:
    """Copies packets, so the long video costs as much to decode as the clip did."""
    with av.open(clip) as source, av.open(looped, "w") as output:
        kept = (*source.streams.video, *source.streams.audio)
        streams = {stream.index: output.add_stream_from_template(stream) for stream in kept}
        # A trimmed clip has packets stamped before its start, which must not overlap the previous copy.
        earliest = min(float((packet.dts or 0) * packet.time_base) for packet in source.demux(kept))
        period = math.ceil((source.duration or 0) / av.time_base - earliest)
        for start in range(0, 60 * minutes, period):
            source.seek(math.floor(earliest * av.time_base))
            for packet in source.demux(kept):
                if packet.dts is None or packet.pts is None or start + packet.dts * packet.time_base >= 60 * minutes:
                    continue
                shift = int(start / packet.time_base)
                packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                packet.stream = streams[packet.stream_index]
                output.mux(packet)


def main() -> None:
    print("| video | skim | CPU time | times real time | peak memory |\n|---|---|---|---|---|")
    for minutes in map(int, sys.argv[2:]):
        with tempfile.TemporaryDirectory() as folder:
            video = Path(folder, "long.mp4")
            loop(Path(sys.argv[1]), minutes, video)
            command = [str(Path(sys.executable).with_name("psg")), "skim", str(video), "-o", folder]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            if status:
                sys.exit("psg skim failed")
            excerpts = json.loads(Path(folder, "long.skim.json").read_bytes())["excerpts"]
        skim, cpu = sum(excerpt["seconds"] for excerpt in excerpts), usage.ru_utime + usage.ru_stime
        speed, megabytes = 60 * minutes / cpu, usage.ru_maxrss / 1024
        print(f"| {minutes} min | {skim:.0f} s | {cpu:.0f} s | {speed:.1f} | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
