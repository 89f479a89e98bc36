"""Spreads the shards of a table over a Dask cluster, into one Parquet data set.

    python dask_table.py tcp://scheduler:8786 /shared/six 64 --size 6 --detail solvable

The flags at the end are those of `make24 table`. Each worker needs the `make24` command and the
folder. A shard's file appears only when it is whole, so the same command resumes a broken run.
"""

import argparse
import subprocess
from pathlib import Path

from distributed import Client


def write_shard(shard: int, shards: int, folder: Path, flags: list[str]) -> None:
    # The names sort as the rows do.
    path = folder / f"part-{shard:06}-of-{shards:06}.parquet"
    if path.exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    # Dask runs a task on each core already.
    words = ["make24", "table", "--threads=1", f"--shard={shard}/{shards}", f"--output={path}"]
    done = subprocess.run([*words, *flags], capture_output=True, text=True)
    if done.returncode != 0:
        path.unlink(missing_ok=True)
        raise RuntimeError(f"shard {shard}: {done.stderr.strip()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scheduler", help="the address of the Dask scheduler")
    parser.add_argument("folder", type=Path, help="a folder for this table alone")
    parser.add_argument("shards", type=int)
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    with Client(args.scheduler) as client:
        job = {"shards": args.shards, "folder": args.folder.resolve(), "flags": args.flags}
        client.gather(client.map(write_shard, range(1, args.shards + 1), pure=False, **job))


if __name__ == "__main__":
    main()
