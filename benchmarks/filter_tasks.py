"""The situations in which a filter is measured, drawn with fixed seeds from labelled corpora.

A corpus is a file NAME.jsonl.gz of shuffled records with `text` and a list of `labels`.
"""

import gzip
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

Records = list[dict[str, Any]]

STREAM_SIZE, DRAWS = 4000, 6
SCENARIOS = (
    "stream",
    "later",
    "mixed",
    "three",
    "one",
    "short",
    "cold",
    "tiny",
    "common",
    "bilingual",
    "footer",
    "copies",
    "absent",
)
FOOTERS = {
    False: " Sign up for the Harbour Lantern morning digest. Reproduction without written consent is prohibited.",
    True: " 欢迎订阅港湾灯塔每日晨报，未经书面授权不得转载，违者必究。",
}
# The same subjects in AG News and in THUCNews.
NEWS_LABELS = [{"sports"}, {"business", "finance", "stocks", "realty"}, {"sci-tech", "science", "game"}]


@dataclass(frozen=True)
class Task:
    examples: list[str]
    background: list[str]
    texts: list[str]
    wanted: np.ndarray


def read_corpus(folder: Path, name: str, seed: int = 0) -> Records:
    """A seed other than 0 shuffles the records anew."""
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    if seed:
        random.Random(seed).shuffle(records)
    return records


def is_chinese(text: str) -> bool:
    return sum("\u4e00" <= character <= "\u9fff" for character in text) > len(text) / 5


def tasks(name: str, records: Records, scenario: str, seed: int = 0) -> Iterator[Task]:
    """The scenario "rare" uses the whole corpus, and thins the wanted texts out to one in a thousand."""
    records = records if scenario == "rare" else records[:STREAM_SIZE]
    members = defaultdict(list)
    for row, record in enumerate(records):
        for label in record["labels"]:
            members[label].append(row)
    fewest = 100 if scenario in ("common", "rare") else 18
    topics = sorted(topic for topic, rows in members.items() if fewest <= len(rows) < 0.35 * len(records))
    if (scenario == "mixed" and len(topics) < 8) or (scenario == "rare" and len(records) < 7000):
        return
    name += f" seed {seed}" if seed else ""
    random.Random(name).shuffle(topics)
    for draw, topic in enumerate(islice(cycle(topics), DRAWS)):
        chance = random.Random(f"{name} {draw}")
        interests = [topic]
        if scenario == "mixed":
            interests += chance.sample([other for other in topics if other != topic], 2)
        shots = {"one": 1, "three": 3, "mixed": 5}.get(scenario, 10)
        examples = {row for interest in interests for row in chance.sample(members[interest], shots)}
        wanted = {row for interest in interests for row in members[interest]} - examples
        rest = _stream([row for row in range(len(records)) if row not in examples], wanted, scenario, chance)
        background, judged = (rest[::2], rest[1::2]) if scenario == "later" else (rest, rest)
        parts = sorted(examples), [] if scenario == "cold" else background, judged
        texts = ([records[row]["text"] for row in rows] for rows in parts)
        yield _roughened(Task(*texts, np.array([row in wanted for row in judged])), scenario)


def bilingual_tasks(folder: Path, seed: int = 0) -> Iterator[Task]:
    english, chinese = (read_corpus(folder, name, seed)[: STREAM_SIZE // 2] for name in ("agnews", "thucnews"))
    for labels in NEWS_LABELS:
        for home, other in ((english, chinese), (chinese, english)):
            examples = [record["text"] for record in home if labels.intersection(record["labels"])][:10]
            both = (record["text"] for pair in zip(home, other, strict=True) for record in pair)
            wanted = np.array([bool(labels.intersection(record["labels"])) for record in other])
            yield Task(examples, [text for text in both if text not in examples], [r["text"] for r in other], wanted)


def _stream(rows: list[int], wanted: set[int], scenario: str, chance: random.Random) -> list[int]:
    unwanted = [row for row in rows if row not in wanted]
    match scenario:
        case "absent":
            return unwanted
        case "common":
            rows = sorted([*wanted, *unwanted[: len(wanted)]])
        case "tiny":
            rows = chance.sample(sorted(wanted), 5) + chance.sample(unwanted, 25)
        case "rare":
            rows = chance.sample(sorted(wanted), round(len(unwanted) / 1000)) + unwanted
        case _:
            return rows
    chance.shuffle(rows)
    return rows


def _roughened(task: Task, scenario: str) -> Task:
    chinese = is_chinese("".join(task.examples))
    if scenario == "short":
        return replace(task, examples=[text[: 20 if chinese else 80] for text in task.examples])
    if scenario == "footer":
        texts = [text + FOOTERS[chinese] * (row % 10 == 0) for row, text in enumerate(task.texts)]
        return Task([text + FOOTERS[chinese] for text in task.examples], texts, texts, task.wanted)
    if scenario == "copies":
        copies = [f"{text} ({number})" for text in task.examples for number in range(3)]
        return replace(task, examples=task.examples + copies[:9:3], background=task.background + copies)
    return task
