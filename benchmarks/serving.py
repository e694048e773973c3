"""Time `semsieve serve` over HTTP, as its pages and other programs use it.

    python benchmarks/serving.py DATA/filter [--parts clicks load]

The collection has 50,000 texts from six corpora in both languages, from headlines to long posts. The filter starts
from three of them. `clicks` reads the best text and marks it by its label, a thousand times; each time includes the
write to SQLite and the 20 explained texts of the new ranking. `load` scores one text a request, first from one client,
and then from 32 at once while filters are fitted without a pause. An answer that differs from the first is an error.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from filter_tasks import read_corpus
from timing import seconds_of

CORPORA = ("reuters", "20news", "agnews", "csldcp", "cnews", "thucnews")
TEXTS, CLICKS, CLIENTS, WANTED = 50_000, 1000, 32, "crude"


class Client:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=300)

    def ask(self, method: str, path: str, body: Any = None, content_type: str = "application/json") -> Any:
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        self._connection.request(method, f"/api{path}", sent, {"content-type": content_type})
        response = self._connection.getresponse()
        answer = response.read()
        if response.status != 200:
            raise HTTPException(f"{response.status}: {answer!r}")
        return json.loads(answer)


def spread(seconds: list[float]) -> str:
    median, most = np.quantile(seconds, [0.5, 0.95]) * 1000
    return f"median {median:.1f} ms, 95% within {most:.1f} ms"


def time_clicks(client: Client, path: str, records: list[dict]) -> None:
    ranking, seconds = client.ask("GET", path), []
    preparing = seconds_of(lambda: client.ask("POST", f"{path}/prepare"))
    print(f"preparing for marks, as the page does while the first text is read: {preparing:.1f} s")
    for _ in range(CLICKS):
        row, start = ranking["texts"][0]["row"], time.perf_counter()
        mark = "wanted" if WANTED in records[row]["labels"] else "unwanted"
        ranking = client.ask("POST", f"{path}/marks", {"row": row, "mark": mark})
        seconds.append(time.perf_counter() - start)
    print(f"the first click: {1000 * seconds[0]:.0f} ms\nclicks 1 to 100: {spread(seconds[:100])}")
    print(f"clicks {CLICKS - 99} to {CLICKS}: {spread(seconds[-100:])}; {ranking['wanted']} wanted so far")


def time_load(port: int, path: str, texts: list[str], new_filter: dict, duration: float) -> None:
    client, expected = Client(port), {}

    def score(own: Client, text: str) -> None:
        [answer] = own.ask("POST", f"{path}/scores", {"texts": [text], "reasons": "all"})
        if expected.setdefault(text, answer) != answer:
            raise HTTPException("another answer for the same text")

    print(
        f"one text, with its reasons: {spread([seconds_of(lambda text=text: score(client, text)) for text in texts])}"
    )
    end, errors = time.monotonic() + duration, []

    def keep_scoring(number: int) -> list[float]:
        own, seconds, turns = Client(port), [], islice(cycle(texts), 31 * number, None)
        while time.monotonic() < end:
            try:
                seconds.append(seconds_of(lambda own=own: score(own, next(turns))))
            except (OSError, HTTPException) as error:
                own = Client(port)
                errors.append(error)
        return seconds

    with ThreadPoolExecutor(CLIENTS) as pool:
        scoring, fits = pool.map(keep_scoring, range(CLIENTS)), 0
        while time.monotonic() < end:
            client.ask("DELETE", f"/tasks/{client.ask('POST', '/filters', new_filter)['id']}")
            fits += 1
        seconds = list(chain.from_iterable(scoring))
    print(f"{CLIENTS} clients for {duration:g} s, during {fits} fits: {len(seconds):,} answers, {len(errors)} errors")
    print(f"  {spread(seconds)}")
    if errors:
        raise SystemExit(errors[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=["clicks", "load"], default=["clicks", "load"])
    parser.add_argument("--seconds", type=float, default=60, help="of the load")
    options = parser.parse_args()
    records = list(islice(chain.from_iterable(read_corpus(options.data, name) for name in CORPORA), TEXTS))
    lines = "\n".join(json.dumps({"text": record["text"]}, ensure_ascii=False) for record in records).encode()
    form = b'--0-0\r\nContent-Disposition: form-data; name="file"; filename="texts.jsonl"\r\n\r\n%b\r\n--0-0--' % lines

    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "semsieve", "serve", "--port", "0", "--workspace", folder]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                client = Client(port := int(re.search(r":(\d+)/", server.stderr.readline())[1]))
                # Whatever has to be compiled on this machine is compiled now.
                client.ask(
                    "POST",
                    f"/filters/{client.ask('POST', '/examples/filter')['id']}/marks",
                    {"row": 0, "mark": "wanted"},
                )
                start = time.perf_counter()
                collection = client.ask("POST", "/collections/files", form, "multipart/form-data; boundary=0-0")
                uploaded = time.perf_counter()
                rows = [row for row, record in enumerate(records) if WANTED in record["labels"]][:3]
                new_filter = {"collection": collection["id"], "wanted_rows": rows}
                client.ask("GET", path := f"/filters/{client.ask('POST', '/filters', new_filter)['id']}")
                print(
                    f"{collection['size']:,} texts, {len(lines) / 1e6:.0f} MB: stored in {uploaded - start:.1f} s",
                    end="",
                )
                print(f", and ranked {time.perf_counter() - uploaded:.1f} s after the examples were given", flush=True)
                if "clicks" in options.parts:
                    time_clicks(client, path, records)
                if "load" in options.parts:
                    time_load(port, path, [record["text"] for record in records[::50]], new_filter, options.seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
