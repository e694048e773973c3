import random

import pytest

from semsieve import Document, InputError, PeopleFinder, read_documents

ECONOMISTS = {"Adam Smith", "David Ricardo", "Irving Fisher", "马寅初", "孙冶方"}


@pytest.fixture(scope="module")
def biographies(examples_folder):
    return list(read_documents(examples_folder / "people" / "biographies"))


def inside(finder, profiles):
    return {person.name for person in finder.find(profiles) if person.in_field}


def staff(about, subject, count, opening=""):
    return [
        Document(f"{subject}{n}", text=f"{opening}{text}", fields={"name": f"{subject} {n}"})
        for n, text in enumerate(about(subject, count))
    ]


@pytest.mark.parametrize(
    "asked",
    [
        {"field": "economics"},
        {"field": "经济学"},
        {"terms": ["inflation", "tariff", "wages"]},
        {"terms": ["审计", "金融", "财政"]},
        {"like": ["Adam Smith"]},
    ],
)
def test_a_field_is_found_in_both_languages_without_labels(biographies, asked):
    assert inside(PeopleFinder().fit(biographies, **asked), biographies) == ECONOMISTS


def test_everyone_has_evidence_from_their_own_text(biographies):
    texts = {document.id: document.text for document in biographies}
    for person in PeopleFinder().fit(biographies, field="economics").find(biographies):
        assert person.evidence[0].terms
        assert person.evidence[0].text.strip("… ") in texts[person.source]
        assert 0.5 <= person.reliability < 1


@pytest.mark.parametrize("asked", [{"field": "agriculture"}, {"terms": ["beekeeping", "hives", "蜂蜜"]}])
def test_when_nobody_is_in_the_field_it_finds_nobody(biographies, asked):
    assert inside(PeopleFinder().fit(biographies, **asked), biographies) == set()


def test_when_everybody_is_in_the_field_it_finds_everybody(about):
    profiles = staff(about, "金融", 30)
    assert len(inside(PeopleFinder().fit(profiles, field="economics"), profiles)) == 30


def test_a_sub_field_leaves_out_its_siblings_and_is_unknown_without_interests():
    profiles = [
        Document("a", "王伟", "东湖大学教授，研究方向：资产定价、保险"),
        Document("b", "李建国", "东湖大学教授，研究方向：劳动力市场、工资"),
        Document("c", "张晓梅", "南岭财经大学金融学院教授，金融学博士"),
    ]
    assert inside(PeopleFinder().fit(profiles, field="金融学"), profiles) == {"王伟", "张晓梅"}
    found = PeopleFinder().fit(profiles, field="economics").find(profiles)
    assert [(person.in_field, person.subfield) for person in found] == [
        (True, "finance"),
        (True, "labour economics"),
        (True, None),
    ]


def test_narrow_seeds_find_their_topic_and_broad_ones_the_whole_field():
    profiles = [
        Document("a", "王伟", "研究方向：神经网络、计算机视觉"),
        Document("b", "李建国", "研究方向：操作系统、数据库"),
    ]
    assert inside(PeopleFinder().fit(profiles, terms=["machine learning", "deep learning"]), profiles) == {"王伟"}
    assert inside(PeopleFinder().fit(profiles, terms=["machine learning", "compilers"]), profiles) == {"王伟", "李建国"}


@pytest.mark.parametrize(
    ("own", "strays", "field", "expected"),
    [
        (
            "小说 诗歌 汉语 散文 叙事学 语法 方言 诗学",
            "财政 手术 审计",
            "language and literature",
            {"鲁迅", "Virginia Woolf"},
        ),
        ("口腔 正畸 牙周病 龋齿 根管 义齿 医院 患者 治疗", "手术 材料", "medicine/dentistry", set()),
    ],
)
def test_a_dictionary_with_strays_stands_for_its_field_in_any_order(biographies, own, strays, field, expected):
    dictionary = [*strays.split(), *own.split(), *(f"x{number}" for number in range(40))]
    finders = [
        PeopleFinder().fit(biographies, terms=random.Random(n).sample(dictionary, len(dictionary))) for n in (0, 1)
    ]
    assert (finders[0].field, inside(finders[0], biographies)) == (field, expected)
    assert finders[0].find(biographies) == finders[1].find(biographies)


@pytest.mark.parametrize(
    ("seeds", "own", "siblings"),
    [
        (["口腔", "正畸", "牙周病"], "种植牙 龋齿 牙周 根管 义齿", "冠心病 肿瘤 骨科 儿科 麻醉"),
        (["航空", "飞行器", "发动机"], "飞机 火箭 空气动力学 直升机 卫星", "机床 焊接 液压 汽车 船舶"),
        (["痤疮", "银屑病", "湿疹", "皮肤病"], "痤疮 银屑病 湿疹 白癜风 荨麻疹", "冠心病 肿瘤 骨科 儿科 麻醉"),
    ],
)
def test_a_narrow_field_does_not_drift_into_the_one_around_it(seeds, own, siblings):
    chance, place = random.Random(0), "机械学院教授" if "航空" in seeds else "医院主任医师，长期从事临床诊断与治疗"
    groups = [(own, place), (siblings, place), (siblings, place), ("小说 诗歌 刑法 货币 审计", "教授")]
    profiles = [
        Document(f"{side} {n}", "王伟", f"江城大学{post}。研究方向：{'、'.join(chance.sample(words.split(), 3))}")
        for side, (words, post) in enumerate(groups)
        for n in range(15)
    ]
    found = [person.source for person in PeopleFinder().fit(profiles, terms=seeds).find(profiles) if person.in_field]
    assert found == [f"0 {n}" for n in range(15)]


def test_a_few_people_of_a_corner_do_not_bring_in_their_colleagues():
    career = "在江城医院从事临床诊断与治疗，任医学杂志主编、中华医学会副会长"
    subjects = ["肝炎、乙肝"] * 6 + ["冠心病", "骨折", "白内障", "哮喘"] * 6
    profiles = [Document(str(n), "王伟", f"{career}。研究{subject}。{n}") for n, subject in enumerate(subjects)]
    profiles += [Document(f"law {n}", "李娜", f"研究刑法与诉讼。{n}") for n in range(30)]
    found = PeopleFinder().fit(profiles, terms=["肝炎", "肝病", "乙肝"]).find(profiles)
    assert [person.source for person in found if person.in_field] == list("012345")


def test_a_profile_without_evidence_stays_outside_among_those_that_teach_the_classifier(about):
    beekeeper = Document(fields={"name": "Bob Ray", "occupation": "beekeeper", "employer": "self-employed"})
    profiles = [beekeeper, *staff(about, "finance", 20), *staff(about, "medicine", 15)]
    finder = PeopleFinder().fit(profiles, field="economics")
    assert finder.judge.learned.votes
    assert not finder.find(profiles)[0].in_field


@pytest.mark.parametrize(
    "text",
    [
        "Ann Cole is a nurse. Her husband, Erik Cole, is Professor of Economics and an expert on monetary policy.",
        "Ann Cole is not an economist; she is a journalist.",
        "Born in Leeds to a banker and an economist, Ann Cole trained as a beekeeper.",
        "刘芳，女，现为语文教师。其丈夫王军，是东湖大学经济学院教授，长期研究货币政策和金融监管。",
    ],
)
def test_a_relatives_field_or_one_that_is_denied_is_not_the_persons(text):
    [person] = PeopleFinder().fit([text], field="economics").find([text])
    assert (person.name in text, bool(person.name), person.in_field) == (True, True, False)


def test_a_document_that_changed_since_fitting_is_read_again():
    finder = PeopleFinder().fit([Document("a", text="Ann Cole is an economist.")], field="economics")
    assert not finder.find([Document("a", text="Ann Cole is a painter.")])[0].in_field


def test_the_classifier_finds_people_who_use_none_of_the_terms(about):
    cooks = staff(about, "cooking", 60)
    profiles = [*cooks, *staff(about, "medicine", 60)]
    finder = PeopleFinder().fit(profiles, terms=["oven", "sauce", "garlic"])
    by_classifier = [p for p in finder.find(profiles) if p.in_field and any(e.kind == "classifier" for e in p.evidence)]
    found = inside(finder, profiles)
    finder.learn([])
    assert inside(finder, profiles) < found <= {cook.fields["name"] for cook in cooks}
    assert len(found) > 54
    assert by_classifier


@pytest.mark.parametrize(
    ("yes", "no", "field"), [(True, False, None), ("是", "否", None), ("kitchen/pastry", "sky", "kitchen")]
)
def test_labelled_profiles_are_trained_on(about, yes, no, field):
    cooks, others = staff(about, "cooking", 20), staff(about, "space", 20)
    finder = PeopleFinder().fit(cooks[:15] + others[:15], [yes] * 15 + [no] * 15, field=field)
    found = finder.find(cooks[15:] + others[15:])
    assert [person.in_field for person in found] == [True] * 5 + [False] * 5
    assert found[0].subfield == (field and "pastry")


def test_a_few_labels_overrule_the_terms(biographies):
    labels = [False if "adam" in document.id else None for document in biographies]
    assert inside(PeopleFinder().fit(biographies, labels, field="economics"), biographies) == ECONOMISTS - {
        "Adam Smith"
    }


@pytest.mark.parametrize(
    ("labels", "field", "message"),
    [
        (["law"], "law", "2 profiles and 1 labels"),
        (["law", "arts"], None, "which one"),
        (["law", "arts"], "medicine", "law, arts"),
    ],
)
def test_labels_that_cannot_be_used_are_refused(labels, field, message):
    with pytest.raises(InputError, match=message):
        PeopleFinder().fit(["Ann Cole is a judge.", "Tom Reed is a painter."], labels, field=field)


@pytest.mark.parametrize(
    ("profile", "author", "institution", "is_joined"),
    [
        ("Helen Marsh is a lecturer at Northfield University.", "Marsh, H.", "Northfield Univ, Dept Econ", True),
        ("Helen Marsh is a lecturer at Northfield University.", "Harold Marsh", "Northfield University", False),
        ("Helen Marsh is a lecturer at Easton University.", "Helen Marsh", "Northfield University", False),
        ("Helen Marsh is a lecturer.", "Helen Marsh", "Northfield University", False),
        ("张伟，东湖大学讲师。", "张伟", "东湖大学经济学院", True),
        ("张伟，东湖大学社科部讲师。", "张伟", "江城大学社科部", False),
        ("张伟，东湖大学外事学院讲师。", "张伟", "东湖大学经济学院", False),
    ],
)
def test_papers_speak_for_an_author_of_the_same_name_and_institution(profile, author, institution, is_joined):
    paper = Document("p1", "Inflation and monetary policy", fields={"authors": [author], "institutions": [institution]})
    [person] = PeopleFinder().fit([profile], field="economics", papers=[paper]).find([profile])
    assert person.in_field == is_joined
    assert [(e.text, e.source) for e in person.evidence if e.kind == "paper"] == [(paper.title, "p1")] * is_joined


def test_people_listed_with_known_ones_gain_evidence():
    names = ["Ann Cole", "Tom Reed", "Mary Lee", "Peter Hunt"]
    lists = [
        Document(f"l{n}", html=f"<p>Panel {n}</p><ul>{''.join(f'<li>{name}</li>' for name in names)}</ul>")
        for n in range(3)
    ]
    profiles = [Document(text=f"{name} is a lecturer.") for name in (*names, "Sarah Dunn")]
    found = PeopleFinder().fit(lists + profiles, field="economics", like=names[:2]).find(profiles)
    assert [person.in_field for person in found] == [True] * 4 + [False]
    assert found[2].evidence[-1].kind == "listed"


def test_a_saved_finder_answers_alike(about, tmp_path):
    profiles = staff(about, "cooking", 40) + staff(about, "medicine", 40)
    finder = PeopleFinder().fit(profiles, terms=["oven", "sauce", "garlic"])
    finder.save(tmp_path / "cooks.finder")
    assert finder.judge.learned.votes
    assert PeopleFinder.load(tmp_path / "cooks.finder").find(profiles) == finder.find(profiles)
