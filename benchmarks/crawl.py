"""Kill a crawl again and again, and check that it still ends with each page once.

Run from the repository's root, as `python -m benchmarks.crawl`. The site is on this machine.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services.server import Server
from tests.services.sites import tree

PAGES, KILLS = 500, 10


def main() -> None:
    with Server(tree(PAGES)) as site, TemporaryDirectory() as folder:
        output = Path(folder, "pages.jsonl")
        command = [sys.executable, "-m", "semsieve", "fetch", "site", site.url, "--delay", "0", "-o", output]
        for moment in sorted(random.Random(0).sample(range(5, PAGES * 9 // 10), KILLS)):
            moment = max(moment, len(site.requests) + 2)
            with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
                while len(site.requests) < moment and process.poll() is None:
                    time.sleep(0.001)
                process.kill()
        subprocess.run(command, stderr=subprocess.DEVNULL, check=True)
        written = Counter(json.loads(line)["url"] for line in output.read_bytes().splitlines())
    again = sum(count - 1 for target, count in Counter(site.targets).items() if target != "/robots.txt")
    print(f"killed {KILLS} times: {written.total()} records, {len(written)} different; {again} requests made again")
    sys.exit(not (written.total() == len(written) == PAGES and again <= KILLS))


if __name__ == "__main__":
    main()
