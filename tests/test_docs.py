"""The docs' examples run, and the README shows what its command really finds."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from semsieve.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "README.zh.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
SNIPPETS = {page.name: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL) for page in PAGES}

COMMANDS = {
    page.name: re.findall(r"^semsieve ((?!serve|fetch)[^|\n]*examples/[^|\n]*)$", page.read_text("utf-8"), re.MULTILINE)
    for page in PAGES
}


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [name for name, snippets in SNIPPETS.items() if snippets])
def test_the_python_examples_of_a_page_run(page):
    names = {}
    exec("\n".join(SNIPPETS[page]), names)
    assert any(getattr(value, "__module__", "").startswith("semsieve") for value in names.values())


@pytest.mark.parametrize("page", [name for name, commands in COMMANDS.items() if commands])
def test_the_commands_of_a_page_that_use_the_examples_run(page):
    for command in COMMANDS[page]:
        if "--online" not in command and "--encoder" not in command:
            result = CliRunner().invoke(main, shlex.split(command, comments=True), catch_exceptions=False)
            assert result.exit_code == 0, f"{command}\n{result.stderr}"


def test_the_readme_shows_the_real_output_of_its_command():
    readme = PAGES[0].read_text("utf-8")
    arguments = shlex.split(re.search(r"\.venv/bin/semsieve (.*)", readme)[1])
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    shown = re.findall(r"^(\d\.\d\d)  +(\S{4})", readme, re.MULTILINE)
    rows = list(map(json.loads, result.stdout.splitlines()))
    assert [row["score"] for row in rows] == pytest.approx([float(score) for score, _ in shown], abs=0.02)
    assert [row["title"][:4] for row in rows] == [opening for _, opening in shown]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
