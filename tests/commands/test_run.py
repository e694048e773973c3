import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from semsieve.cli import main
from semsieve.workflows.project import Project
from tests.services.openalex import OpenAlex
from tests.services.server import Server


@pytest.fixture(autouse=True)
def beside_the_examples(examples_folder, tmp_path, monkeypatch):
    shutil.copytree(examples_folder, tmp_path / "examples", ignore=shutil.ignore_patterns("*.sqlite", "economics.txt*"))
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["run", *arguments], catch_exceptions=False)


def test_the_worked_example_runs_the_whole_chain_and_keeps_an_edited_dictionary():
    first = run("examples/economists.toml")
    found = {row["name"]: row for row in map(json.loads, first.stdout.splitlines())}
    assert {"周明远", "马寅初", "Adam Smith"} <= found.keys()
    assert found.keys().isdisjoint({"Marie Curie", "鲁迅", "Priya Raman"})
    assert found["Tomas Okafor"]["evidence"][0]["kind"] == "paper"
    dictionary = Path("examples/economics.txt")
    assert "货币政策" in dictionary.read_text("utf-8")

    dictionary.write_text("金融\n审计\n财政\n", "utf-8")
    assert run("examples/economists.toml").exit_code == 0
    assert dictionary.read_text("utf-8") == "金融\n审计\n财政\n"
    run("examples/economists.toml", "--again")
    assert "货币政策" in dictionary.read_text("utf-8")
    assert Path("examples/economics.txt.old").read_text("utf-8") == "金融\n审计\n财政\n"


def test_a_site_is_crawled_once_and_its_pages_grow_the_dictionary():
    staff = Path("examples/people/pages/northfield-people.html").read_text("utf-8")
    with Server({"/": staff}) as site:
        sources = f'[sources]\nsites = "{site.url}"\n[outputs]\nsites = "got"\nterms = "t.txt"'
        Path("p.toml").write_text(f'seeds = ["economics"]\n{sources}')
        first, asked = run("p.toml"), len(site.requests)
        assert "Helen Marsh" in first.stdout, first.stderr
        second = run("p.toml")
        assert (second.stdout, len(site.requests), second.stderr.count("keeping")) == (first.stdout, asked, 2)


def test_online_grows_the_dictionary_from_the_service():
    sources = '[sources]\nonline = true\npages = "examples/people"\n[outputs]\nterms = "t.txt"'
    Path("p.toml").write_text(f'seeds = ["cancer"]\n{sources}')
    with OpenAlex(map(json.loads, Path("examples/papers.jsonl").read_text("utf-8").splitlines())) as service:
        result = run("p.toml")
    assert "chemotherapy" in Path("t.txt").read_text("utf-8")
    assert (result.exit_code, "Adam Smith" in result.stdout) == (0, False)
    assert not any("Adam" in request.target for request in service.requests)


def test_a_paper_that_changes_within_its_folder_has_the_dictionary_grown_again():
    Path("p.toml").write_text('seeds = "a"\n[sources]\npapers = "examples"\n[outputs]\nterms = "examples/t.txt"')
    Path("examples/t.txt").write_text("a")
    assert Project.load("p.toml").steps()[0].is_done
    os.utime("examples/papers.jsonl", (2**32, 2**32))
    assert not Project.load("p.toml").steps()[0].is_done


def test_a_dry_run_prints_the_commands_and_writes_nothing():
    project = (
        'field = "law"\n[sources]\nsites = ["https://law.example/staff"]\n[outputs]\nsites = "got"\npeople = "a.csv"'
    )
    Path("p.toml").write_text(project)
    assert run("p.toml", "--dry-run").stdout.splitlines() == [
        "semsieve fetch site --output=got/law-example-staff.jsonl -- https://law.example/staff",
        "semsieve people --field=law --output=a.csv -- got/law-example-staff.jsonl",
    ]
    assert not Path("got").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("seeds = [“金融”]", "straight quotes"),
        ('seed = ["金融"]', "did you mean seeds?"),
        ('pages = "examples"', "move it under [sources]"),
        ('[sources]\npages = "nowhere"', "nowhere, which is not there"),
        ('limit = "5"', "whole number"),
        ('field = "law"', "nothing to read"),
        ('[sources]\npages = "examples"\n[outputs]\nterms = "t.txt"', "needs seeds"),
        ('[sources]\npages = "examples"\n[outputs]\ndatabase = "p.toml"', "a file of its own"),
    ],
)
def test_a_mistake_in_the_file_is_explained_before_any_work(content, message):
    Path("p.toml").write_text(content, "utf-8")
    result = run("p.toml")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
