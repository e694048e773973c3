"""What can be checked of the pages without a browser."""

import json
import re
from pathlib import Path

import semsieve.web

STATIC = Path(semsieve.web.__file__).with_name("static")
SOURCES = {path.name + str(path.parent): path.read_text("utf-8") for path in STATIC.rglob("*.*")}


def test_every_string_has_its_chinese_with_the_same_blanks():
    used = {text for source in SOURCES.values() for text in re.findall(r'\bt\(\s*"([^"]+)"', source)}
    pairs = re.findall(r'^  "([^"]+)":\s+"([^"]+)",$', (STATIC / "js/chinese.js").read_text("utf-8"), re.MULTILINE)
    assert sorted(used) == sorted(english for english, _ in pairs)
    for english, chinese in pairs:
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", chinese))


def test_every_translated_clause_is_still_in_the_source():
    sources = (re.sub(r'(?s)""".*?"""', "0", path.read_text("utf-8")) for path in STATIC.parents[1].rglob("*.py"))
    strings = "\n".join(sources).replace('\\"', '"')
    pairs = re.findall(r'^  (".*"):\s+(".*"),$', (STATIC / "js/messages.js").read_text("utf-8"), re.MULTILINE)
    clauses = {json.loads(english): chinese for english, chinese in pairs}
    assert len(clauses) > 100
    # A message may be put together from several strings.
    joints = r"{}|: |(?<=others\)),| (?=\(--)|\b(?:in|outside)(?= the field)"
    pieces = {english: re.split(joints, english) for english in clauses}
    assert [english for english, own in pieces.items() if not all(piece.strip() in strings for piece in own)] == []
    for english, chinese in clauses.items():
        assert max(map(int, re.findall(r"\$(\d)", chinese)), default=0) <= english.count("{}")


def test_nothing_parses_markup_or_names_an_outside_address():
    everything = "\n".join(SOURCES.values())
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|DOMParser|\beval\(", everything)
    assert set(re.findall(r"https?://[\w./]+", everything)) == {"http://www.w3.org/2000/svg"}
