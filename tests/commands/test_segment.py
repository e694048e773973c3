import json

from click.testing import CliRunner

from semsieve.cli import main


def segment(*arguments, input=None):
    result = CliRunner().invoke(main, ["segment", *arguments], input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_typed_terms_stay_whole():
    (result,) = segment("货币政策传导机制", "--terms", "货币政策、传导机制")
    assert result == {"text": "货币政策传导机制", "words": ["货币政策", "传导机制"]}


def test_tags_come_with_lemmas():
    (result,) = segment("Banks raised rates.", "--tags")
    assert (result["lemmas"], result["tags"]) == (["bank", "raise", "rate"], ["noun", "verb", "noun"])


def test_texts_files_and_standard_input_keep_their_order_and_columns(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,keywords\n007,the inflation,\n")
    results = segment("one", str(tmp_path / "a.csv"), "-", "--keywords", "1", input="three\n")
    assert [result["text"] for result in results] == ["one", "the inflation", "three"]
    assert (results[1]["id"], results[1]["keywords"], results[1]["semsieve_keywords"]) == ("007", "", ["inflation"])
