import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsieve import InputError, Profile, SememeStore, segment
from semsieve.filter.learning import learn


@pytest.fixture(scope="module", params=["combined", "sememe-knn"])
def profile(request, liked, inbox):
    return learn(liked, background=inbox, method=request.param, terms=["central bank"]).fitted


def without(text, words):
    for word in sorted(words, key=len, reverse=True):
        text = text.replace(word, " ").replace(word.lower(), " ").replace(word.capitalize(), " ")
    return text


def test_a_saved_profile_gives_the_same_answers(profile, inbox, tmp_path):
    profile = profile.with_recall(np.float32(0.9)).with_threshold(0.25)
    profile.save(tmp_path / "p")
    assert Profile.load(tmp_path / "p").explain_all(inbox) == profile.explain_all(inbox)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data.replace(b"\n", b"\r\n"), lambda _: b"{}"])
def test_a_damaged_profile_is_refused(profile, tmp_path, damage):
    profile.save(tmp_path / "p")
    (tmp_path / "damaged").write_bytes(damage((tmp_path / "p").read_bytes()))
    with pytest.raises(InputError, match="not a semsieve profile"):
        Profile.load(tmp_path / "damaged")


def test_a_forged_profile_is_refused(profile, monkeypatch):
    """The arrays are changed after the container has passed its checksum."""
    saved = []
    monkeypatch.setattr("semsieve.filter.profile.save_container", lambda *given, **_: saved.extend(given[2:]))
    profile.save("p")
    arrays, chosen = saved

    def load(changes, **options):
        monkeypatch.setattr(
            "semsieve.filter.profile.load_container", lambda *_, **__: (arrays | changes, chosen | options)
        )
        return Profile.load("p")

    assert load({}).examples.names == profile.examples.names
    own = [name for name in arrays if not name.startswith(("segmenter", "sememes.table", "index.forms", "index.own"))]
    forgeries = [{name: forged} for name in own for forged in (arrays[name][:-1], arrays[name][None])]
    forgeries += [{name: arrays[name] * np.nan} for name in own if arrays[name].dtype.kind == "f"]
    for name in (
        "index.unseen",
        "index.forms",
        "index.own_words",
        "examples.words.examples",
        "sememes.table.word_senses",
    ):
        forgeries.append({name: arrays[name] + (1 << 30)})
    for forgery in forgeries:
        with pytest.raises(InputError, match="do not fit together"):
            load(forgery)
    for options in ({"method": "other"}, {"threshold": None}, {"recall": []}, {"more": 1}):
        with pytest.raises(InputError):
            load({}, **options)


def test_a_score_does_not_depend_on_the_batch(profile, inbox):
    together = dict(zip(inbox, profile.decision_function(inbox), strict=True))
    shuffled = random.Random(0).sample(inbox, len(inbox)) * 50
    assert profile.decision_function(shuffled).tolist() == [together[text] for text in shuffled]
    assert [profile.explain(text).score for text in inbox[:10]] == [together[text] for text in inbox[:10]]


@pytest.mark.parametrize(
    "text", ["", "  \n", "😀🎉", "12345", "the of and", "Привет, как дела?", "مرحبا بالعالم", "\ud83d"]
)
def test_a_text_without_usable_words_scores_lowest_even_at_high_recall(profile, inbox, text):
    why = profile.with_recall(0.999).explain(text)
    assert (why.score, why.kept, why.words, why.nearest) == (-20, False, (), ())


@pytest.mark.parametrize(
    "text", ["Le chat dort sur le canapé depuis ce matin.", "Der Hund läuft schnell über die Wiese."]
)
def test_other_latin_languages_score_low(profile, text):
    assert profile.explain(text).score < 0


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("银行利率 bank rate\0\xadﬁ"), max_size=4))
def test_any_text_gets_a_finite_score_and_reasons_from_its_own_words(profile, texts):
    for text, why in zip(texts, profile.explain_all(texts), strict=True):
        assert np.isfinite(why.score)
        assert all(word in text for word in why.words + why.against)


def test_script_width_and_case_do_not_change_a_score_and_reasons_keep_the_spelling(profile):
    plain, variant = profile.explain_all(["银行上调利率 inflation", "銀行上調利率 ＩＮＦＬＡＴＩＯＮ"])
    assert plain.score == variant.score
    assert "ＩＮＦＬＡＴＩＯＮ" in variant.words


def test_removing_the_named_words_lowers_the_score(profile, inbox, on_monetary_policy):
    for text in (document.content for document in inbox if document.id in on_monetary_policy):
        why = profile.explain(text)
        first, every = profile.decision_function([without(text, why.words[:1]), without(text, why.words)])
        assert first < why.score
        assert every < why.score - 0.5


def test_removing_the_words_against_raises_the_score(profile):
    text = "The striker spent the stadium bonus on bonds as inflation and interest rates rose"
    why = profile.explain(text)
    assert why.against
    assert profile.explain(without(text, why.against)).score > why.score


def test_removing_the_words_that_bear_the_named_sememe_lowers_the_score(profile, inbox, on_monetary_policy):
    store = SememeStore.default()
    for text in (document.content for document in inbox if document.id in on_monetary_policy):
        why = profile.explain(text)
        bearers = [
            word
            for word in segment(text, ["central bank"])
            if any(str(sememe) == why.sememes[0] for sense in store.senses(word) for sememe in sense.sememes)
        ]
        assert profile.explain(without(text, bearers)).score < why.score


def test_the_nearest_example_is_the_one_on_the_same_story(profile):
    assert profile.explain("The committee was divided, its minutes show").nearest[0].endswith("divided-committee.txt")
    assert profile.explain("存款准备金率下调").nearest[0].endswith("reserve-ratio.txt")


def test_a_higher_recall_keeps_more(profile, inbox):
    kept = [profile.with_recall(recall).predict(inbox) for recall in (0.3, 0.9, 0.999)]
    assert kept[0].sum() < kept[1].sum() < kept[2].sum()
    assert (kept[0] <= kept[1]).all()
    assert profile.with_recall(0.9).expected_recall() == pytest.approx(0.9)


@pytest.mark.parametrize("recall", [0, 1, 95, "0.9", float("nan")])
def test_an_impossible_recall_is_refused(profile, recall):
    with pytest.raises(InputError, match=r"such as 0\.95"):
        profile.with_recall(recall)
