import copy
import io
import random

import networkx
import pytest

from semsieve import Document, Expander, InputError
from semsieve.expander.expander import STEPS
from semsieve.expander.indexing import given_names
from semsieve.expander.results import UnknownNameWarning

BRANDS, FRUITS = {"华为", "小米", "荣耀", "索尼"}, {"葡萄", "橙子", "西瓜", "草莓", "梨"}
COUNTRIES, STATES = {"Canada", "France", "Japan", "Peru", "New Zealand"}, {"Alabama", "Florida", "Ohio", "Tennessee"}


def names(entries):
    return {entry.name for entry in entries}


def listing(*lists):
    return [Document(html="".join(f"<li>{item}</li>" for item in items)) for items in lists]


def test_banks_come_from_tables_lists_and_sentences_and_nothing_else_does(expander):
    found = names(expander.expand(["工商银行", "招商银行"]))
    assert found - {"宁波银行"} == {"农业银行", "建设银行", "交通银行", "浦发银行", "兴业银行", "民生银行", "平安银行"}


@pytest.mark.parametrize(
    ("seeds", "exclude", "wanted", "unwanted"),
    [
        (["苹果", "三星"], [], BRANDS, FRUITS),
        (["苹果", "香蕉"], [], FRUITS, BRANDS),
        (["Georgia", "Chad"], [], COUNTRIES, STATES),
        (["Georgia", "Texas"], [], STATES, COUNTRIES),
        (["苹果"], ["香蕉"], BRANDS, FRUITS | {"香蕉"}),
        (["Georgia"], ["Texas"], COUNTRIES, STATES | {"Texas"}),
        (["Georgia"], ["Chad"], STATES, COUNTRIES | {"Chad"}),
    ],
)
def test_the_shared_sense_wins_and_an_excluded_name_steers(expander, seeds, exclude, wanted, unwanted):
    found = names(expander.expand(seeds, exclude=exclude))
    assert wanted <= found
    assert not unwanted & found


@pytest.mark.parametrize("seed", range(8))
def test_a_rare_shared_sense_beats_one_seeds_common_sense(seed):
    draw = random.Random(seed)
    words = ["".join(draw.choice("bdgklmnprtvz") + draw.choice("aeiou") for _ in range(4)).title() for _ in range(19)]
    ambiguous, rare, common = words[0], words[1:7], words[7:]
    documents = listing([ambiguous, *rare], *([ambiguous, *draw.sample(common, 6)] for _ in range(6)))
    assert names(Expander().fit(documents).expand([ambiguous, rare[0]])) == set(rare[1:])


def test_several_sets_are_named_only_when_the_seeds_fit_several(expander):
    expansion = expander.expand("Georgia")
    assert {found.label for found in expansion.sets} == {"states", "Country"}
    assert set(expansion.sets[0].examples) <= names(expansion)
    assert "several sets" in expansion.notes[0]
    assert expander.expand(["Georgia", "Texas"]).sets == ()


def test_a_limit_goes_beyond_the_end_of_the_set_but_not_into_menus(expander):
    ended, longer = expander.expand(["Canada", "France"]), expander.expand(["Canada", "France"], limit=200)
    assert len(longer) > len(ended) > len(expander.expand(["Canada", "France"], limit=2)) == 2
    assert [entry.score for entry in longer] == sorted((entry.score for entry in longer), reverse=True)
    assert not {"Home", "Shop", "Prices", "More", "Careers", "a", "b"} & names(longer)
    assert not {"首页", "更多", "查看更多", "招聘"} & names(expander.expand(["工商银行", "招商银行"], limit=200))


def test_evidence_quotes_the_list_and_the_sentence_with_their_documents(expander):
    (entry,) = (entry for entry in expander.expand(["工商银行", "招商银行"]) if entry.name == "浦发银行")
    column, sentence = entry.evidence
    assert (column.kind, sentence.kind) == ("column", "enumeration")
    assert column.text.startswith("银行: 工商银行, 招商银行, ")
    assert column.text.endswith("浦发银行 and 3 more")
    assert sentence.text == "本周，农行、招商银行和浦发银行先后调整了存款利率。"
    assert (column.source[-10:], sentence.source[-11:]) == ("banks.html", "news-zh.txt")


@pytest.mark.parametrize(
    ("others", "long", "short"),
    [
        (["工商银行", "招商银行"], "农业银行", "农行"),
        (["广东", "江苏"], "浙江省", "浙江"),
        (["黄瓜", "茄子"], "西红柿", "番茄"),
        (["Toyota", "Honda"], "General Motors", "GM"),
        (["Dallas Cowboys", "Chicago Bears"], "New York Giants", "Giants"),
        (["flute", "oboe"], "trumpets", "trumpet"),
        (["唐朝", "宋朝"], "明朝", "明代"),
    ],
)
def test_aliases_are_one_entry(others, long, short):
    (entry,) = Expander().fit(listing([*others, long], [*others, short])).expand(others)
    assert {entry.name, *entry.aliases} == {long, short}


@pytest.mark.parametrize(
    "lists",
    [
        [["Guinea", "Guinea Bissau"]],
        [["Virginia"], ["West Virginia"]],
        [["Ohio"], ["Michigan"]],
        [["印度"], ["印度尼西亚"]],
        [["香港大学"], ["香港中文大学"]],
        [["华为"], ["诺基亚"]],
        [["吉林省"], ["吉林市"]],
        [["汉朝"], ["汉族"]],
        [["欧元"], ["欧元区"]],
        [["平方米"], ["平方千米"]],
        [["中国银行"], ["中国光大银行"]],
    ],
)
def test_names_that_only_look_alike_stay_apart(lists):
    expander = Expander().fit(listing(*(["Oslo", "Lima", *items] for items in lists)))
    assert names(expander.expand(["Oslo", "Lima"])) == {item for items in lists for item in items}


def test_the_word_for_the_class_is_neither_a_member_nor_an_alias():
    banks = ["北京银行", "宁波银行", "南京银行", "杭州银行"]
    expansion = Expander().fit(listing([*banks, "银行"], banks)).expand(banks[:2])
    assert {(entry.name, entry.aliases) for entry in expansion} == {("南京银行", ()), ("杭州银行", ())}


def test_a_seeds_alias_is_not_an_answer(expander):
    assert "农行" not in names(expander.expand(["农业银行", "招商银行"], limit=20))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [(["ＣＡＮＡＤＡ", " new_zealand"], ["Canada", "New Zealand"]), (["蘋果", "華為"], ["苹果", "华为"])],
)
def test_seeds_may_be_typed_in_any_form(expander, typed, plain):
    assert expander.expand(typed) == expander.expand(plain) != []


def test_an_unknown_seed_is_named_with_near_spellings_and_the_others_are_used(expander):
    with pytest.warns(UnknownNameWarning, match="Canda is not a name in the corpus; near spellings: Canada"):
        expansion = expander.expand(["Canda", "Peru"])
    assert expansion == expander.expand(["Peru"]) != []
    assert expansion.unknown[0].near_spellings[0] == "Canada"


def test_a_longer_form_of_a_known_name_stands_for_it(expander):
    with pytest.warns(UnknownNameWarning, match="using 工商银行"):
        assert expander.expand(["中国工商银行"]) == expander.expand(["工商银行"]) != []


@pytest.mark.parametrize(("typed", "stand_in"), [("Chevron Corp", "Chevron"), ("New York Times", "")])
def test_a_shorter_name_stands_for_a_seed_only_if_the_rest_says_little(typed, stand_in):
    with pytest.warns(UnknownNameWarning):
        expansion = Expander().fit(listing(["Chevron", "New York", "Texaco"])).expand([typed])
    assert expansion.unknown[0].stand_in == stand_in


@pytest.mark.parametrize(
    ("text", "seed", "found"),
    [
        ("They drink green tea and coffee daily. He orders cocoa and coffee.", "green tea", "coffee"),
        ("76人和湖人都赢了。", "76人", "湖人"),
    ],
)
def test_a_seed_is_a_name_wherever_the_text_has_it(text, seed, found):
    expansion = Expander().fit([text]).expand([seed], limit=1)
    assert (names(expansion), expansion.unknown) == ({found}, ())


@pytest.mark.parametrize("seed", ["Togo", "Iran", "WHO"])
def test_other_words_with_a_seeds_letters_are_not_taken_for_it(seed):
    with pytest.warns(UnknownNameWarning, match="is not a name in the corpus"):
        Expander().fit(["So I ran to ask who wants to go to Canada, France and Peru."]).expand([seed])


def test_evidence_numbers_texts_as_they_were_given():
    expander = Expander().fit(["cod", "tuna", "eel", "It rained all day.", "It rained all day."])
    (entry,) = expander.partial_fit(["We visited Oslo, Lima and Cairo."]).expand(["Oslo", "Lima"])
    assert entry.evidence[0].source == "document 6"


def test_a_large_index_says_that_it_has_a_seed_but_not_as_a_name(monkeypatch):
    monkeypatch.setattr(given_names, "_MOST_RECOUNTED", 3)
    with pytest.warns(UnknownNameWarning, match="green tea is in the corpus, but was not taken for a name"):
        Expander().fit(["They drink green tea and coffee daily."]).expand(["green tea"])


def test_a_seed_that_nothing_is_like_gives_nothing(expander):
    assert expander.expand(["Monday"]) == []


def test_wrappers_find_a_name_that_is_in_no_list():
    text = "He flew to Oslo yesterday. He flew to Cairo yesterday. He flew to Lima yesterday. She met Anna today."
    assert names(Expander().fit([text]).expand(["Oslo", "Lima"])) == {"Cairo"}


def test_the_graph_links_names_lists_wrappers_and_topics_and_keeps_markup_as_text():
    lists = [["Oslo", "Lima", "AT&amp;T", f"Town{n}"] for n in range(3)]
    documents = [Document("<a\x01>", html=page.html) for page in listing(*lists)]
    file = io.BytesIO()
    networkx.write_graphml(Expander().fit(documents).expand(["Oslo", "Lima"]).graph(), file)
    graph = networkx.parse_graphml(file.getvalue())
    kinds = networkx.get_node_attributes(graph, "kind")
    assert set(kinds.values()) == {"seed", "candidate", "wrapper", "list", "topic"}
    (node,) = (node for node, label in graph.nodes(data="label") if label == "AT&T" and kinds[node] == "candidate")
    assert [graph.nodes[other]["source"] for other in graph[node] if kinds[other] == "list"] == ["<a\ufffd>"] * 3


@pytest.mark.parametrize("options", [{"method": "paper"}, *({"without": [step]} for step in STEPS)])
def test_any_step_can_be_left_out(pages, options):
    expansion = Expander(**options).fit(pages).expand(["Canada", "France"], limit=12)
    assert {"Japan", "Peru"} <= names(expansion)


def test_a_copied_answer_keeps_its_notes(expander):
    expansion = expander.expand("Georgia")
    assert (copy.deepcopy(expansion), copy.deepcopy(expansion).notes) == (expansion, expansion.notes)


def test_without_a_corpus_the_store_answers_and_says_so():
    expansion = Expander().expand(["Canada", "France"])
    assert {"Italy", "Spain", "Poland"} <= names(expansion)
    assert "sememe store" in expansion.notes[0]
    assert "country" in expansion[0].evidence[0].text
    assert {"sememe", "seed", "candidate"} == {kind for _, kind in expansion.graph().nodes(data="kind")}
    assert {"梨", "葡萄"} <= names(Expander().expand(["苹果", "香蕉"], limit=20))
    with pytest.warns(UnknownNameWarning, match="near spellings: canada"):
        assert Expander().expand(["Canda"]) == []


@pytest.mark.parametrize(
    ("seeds", "wanted", "unwanted"),
    [
        (["Canada"], "Mexico", {"Canadian", "Ontario", "Quebec"}),
        (["dog"], "wolf", {"collie", "canine"}),
        (["苹果", "三星"], "华为", {"公司", "企业", "有限公司"}),
    ],
)
def test_the_store_gives_a_seeds_sisters_and_not_its_parts_or_its_class(seeds, wanted, unwanted):
    found = names(Expander().expand(seeds))
    assert wanted in found
    assert not unwanted & found


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda expander: expander.expand([]), "no seeds"),
        (lambda expander: expander.expand(["Peru", None]), "seed 2 is None"),
        (lambda expander: expander.expand(["Peru"], limit=-1), "limit is -1"),
        (lambda expander: expander.expand(["Peru"], exclude=["PERU"]), "Peru is both a seed and excluded"),
        (lambda _: Expander().fit("one text"), "put it in a list"),
        (lambda _: Expander().fit(["a text", 7]), "item 1 is int"),
        (lambda _: Expander().fit(["", " "]), "no text"),
        (lambda _: Expander(method="seal"), "choose from: default, paper"),
        (lambda _: Expander(without=["topic"]), "unknown step 'topic'"),
    ],
)
def test_a_mistake_names_its_remedy(expander, call, message):
    with pytest.raises(InputError, match=message):
        call(expander)
