import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsieve import Document
from semsieve.people.profiles.reader import ProfileReader

READER = ProfileReader()


def read(document):
    return READER.read(document).profiles


def page(title, body):
    return Document("page", html=f"<html><head><title>{title}</title></head><body>{body}</body></html>")


def posts(document):
    return [(profile.name, profile.first("post")) for profile in read(document)]


def test_a_chinese_profile_gives_each_detail_with_its_text():
    text = (
        "周明远，男，1968年生。1996年毕业于江城大学。曾任江城银行研究部副经理，"
        "现任东湖大学经济学院教授、博士生导师。主要从事货币政策、商业银行研究。"
    )
    [profile] = read(Document("a", text=text))
    assert (profile.name, profile.first("born")) == ("周明远", "1968")
    assert profile.values("post") == ("教授", "博士生导师", "研究部副经理")
    assert profile.values("institution") == ("东湖大学经济学院", "江城银行")
    assert profile.values("education") == ("1996年毕业于江城大学",)
    assert profile.values("interests") == ("货币政策", "商业银行")
    assert all(detail.value in detail.text and detail.text in text for detail in profile.details)


def test_an_english_page_gives_its_owner_and_not_her_students():
    body = (
        "<h1>Jane Doe</h1><p>Associate Professor<br>Department of Economics<br>University of Easton</p>"
        "<h2>Research Interests</h2><ul><li>Asset pricing</li><li>Banking</li></ul>"
        "<h2>Education</h2><p>PhD, Westbrook University, 2010</p>"
        "<h2>Students</h2><ul><li>Bob Ray, PhD student</li><li>Ann Wu, PhD student</li></ul>"
    )
    [profile] = read(page("Home", body))
    assert (profile.name, profile.first("post")) == ("Jane Doe", "Associate Professor")
    assert profile.values("institution") == ("Department of Economics, University of Easton",)
    assert profile.values("interests") == ("Asset pricing", "Banking")
    assert profile.values("education") == ("PhD, Westbrook University, 2010",)


@pytest.mark.parametrize(
    "body",
    [
        "<h2>教授</h2><ul><li><a href=1>王　伟</a></li><li><a href=2>李建国</a></li></ul>"
        "<h2>讲师</h2><p>高&nbsp;&nbsp;峰</p>",
        "<h3>教授（按姓氏排序）</h3><p>王　伟（系主任）　李建国（博导）</p><p>讲师：高 峰</p>",
        "<table><tr><th>姓名<th>职称<th>姓名<th>职称<tr><td>王 伟<td>教授<td>李建国<td>教授"
        "<tr><td>高峰<td>讲师<td><td></table>",
        "<p>教授：王　伟　李建国</p><p>讲师：高 峰</p>",
        "<table><tr><th>序号<th>姓名<th>职称<tr><td>1<td>王 伟<td>教授"
        "<tr><td>2<td>李建国<td>教授<tr><td>3<td>高峰<td>讲师</table>",
        "<p><span>王伟</span><span>教授</span><span>金融学</span></p><p>李建国 教授</p><p>高峰，讲师</p>",
    ],
)
def test_a_chinese_list_yields_each_person_with_padded_names_rejoined(body):
    assert posts(page("师资队伍", body)) == [("王伟", "教授"), ("李建国", "教授"), ("高峰", "讲师")]


@pytest.mark.parametrize(
    "body",
    [
        "<ul><li><a href=1>Alice Brown</a>, Professor</li><li>Price, Mark (Lecturer)</li></ul>",
        "<a href=1><h3>Alice Brown</h3><p>Professor</p></a><a href=2><h3>Mark Price</h3><p>Lecturer</p></a>",
        "<p>Alice Brown<br>Professor<br>Trade</p><p>Mark Price<br>Lecturer<br>Tax</p>",
        "<table><tr><th>Name<th>Title<tr><td>Alice Brown<td>Professor<tr><td>Mark Price<td>Lecturer</table>",
    ],
)
def test_an_english_list_yields_each_person(body):
    assert posts(page("Faculty", body)) == [("Alice Brown", "Professor"), ("Mark Price", "Lecturer")]


@pytest.mark.parametrize(
    "document",
    [
        page("学院新闻", "<h1>张三教授应邀来我院讲座</h1><p>3月5日，北京大学张三教授应邀作货币政策报告。</p>"),
        page("院系设置", "<ul><li>金融系</li><li>财政系</li><li>马克思主义学院</li></ul>"),
        page("Contact Us", "<h1>Contact Us</h1><p>Department of Economics</p><p>Main Street</p><p>New York</p>"),
        Document(text="The central bank raised interest rates, economists said."),
        Document(title="Inflation and wages", text="We estimate the effect of inflation on wages."),
        Document(title="Wages", text="We estimate wages.", fields={"title": "Wages", "author": "Ann Cole"}),
        Document(),
    ],
)
def test_a_page_about_nobody_has_no_profile(document):
    assert read(document) == []


@pytest.mark.parametrize(
    "menu", ["<nav>经济学院</nav>", "<div class='top-menu'>经济学院</div>", "<ul><li><a href=/>经济学院</a></li></ul>"]
)
def test_a_menu_is_no_part_of_a_profile(menu):
    [profile] = read(page("张三", f"{menu}<h1>张三</h1><p>副教授</p>"))
    assert "经济" not in repr(profile)


def test_a_page_that_needs_javascript_is_reported_but_one_that_merely_uses_it_is_not():
    profiles, problem = READER.read(page("Staff", "<div id=root></div><script src=app.js></script>"))
    assert (profiles, problem.source, "JavaScript" in problem.message) == ([], "page", True)
    assert read(page("Jane Doe", "<p>Jane Doe, Lecturer</p><script>1</script>"))
    notice = "<p>我院定于下周三下午在学术报告厅举行全体教职工大会，请各系通知到人并准时参加。</p><script>1</script>"
    assert READER.read(page("通知", notice)) == ([], None)


@pytest.mark.parametrize(
    ("written", "secret"),
    [
        ("Write to jane@easton.example today.", "jane@"),
        ("jane [at] easton [dot] edu", "[at]"),
        ("Call (617) 555-0100.", "555"),
        ("手机13800138000", "138001"),
        ("电话：62751234", "6275"),
        ("110101197001011234", "1101"),
        ("Home address: 12 Elm Road", "Elm"),
        ("Office: Room 12, Elm House", "Elm House"),
        ("<table><tr><td>电话<td>62751234</table>", "6275"),
    ],
)
def test_contact_details_are_left_out_unless_asked_for(written, secret):
    document = page("Jane Doe", f"<p>Jane Doe is a lecturer, 1998-2004 at Easton University.</p><div>{written}</div>")
    [profile] = read(document)
    assert secret not in repr(profile)
    assert "1998-2004" in profile.text
    assert secret in ProfileReader(contacts=True).read(document).profiles[0].first("contact")


def test_the_columns_of_a_record_are_its_details():
    columns = {
        "姓名": "林　岚",
        "职称": "副教授",
        "单位": "东湖大学",
        "研究方向": "保险；精算",
        "邮箱": "lin@x.example",
    }
    [profile] = read(Document("row", text="保险；精算", fields=columns))
    assert (profile.name, profile.first("post"), profile.first("institution")) == ("林岚", "副教授", "东湖大学")
    assert profile.values("interests") == ("保险", "精算")
    assert "lin@" not in repr(profile)


@pytest.mark.parametrize("columns", [{"First Name": "Helen", "Last Name": "Marsh\0"}, {"Name": "Marsh, Helen"}])
def test_a_name_may_be_inverted_or_in_two_columns(columns):
    assert read(Document(text="Lecturer", fields=columns))[0].name == "Helen Marsh"


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (
            {"Author": "Dr Helen Marsh", "Title": "Dr", "Current Position": "Reader", "Research Keywords": "tax; trade"}
            | {"University": "Easton University", "Dept": "Economics", "DOB": "3/4/1970", "Notes": float("nan")},
            ("Helen Marsh", "Reader", "Economics, Easton University", ("tax", "trade"), "1970"),
        ),
        (
            {"教师姓名": "张伟", "专业技术职称": "教授、博导", "所在部门": "经济学院", "学校": "东湖大学"}
            | {"研究方向（限3个）": "保险", "出生年份": 1970},
            ("张伟", "教授", "东湖大学经济学院", ("保险",), "1970"),
        ),
    ],
)
def test_columns_are_known_as_people_really_name_them(columns, expected):
    [profile] = read(Document(fields=columns))
    details = (profile.first("post"), profile.first("institution"), profile.values("interests"), profile.first("born"))
    assert (profile.name, *details) == expected


def test_a_column_of_occupations_is_taken_at_its_word():
    [profile] = read(Document(fields={"name": "Ann Cole", "Occupation": "Writer, barista and retired Economist"}))
    assert profile.occupations == ("barista", "economist", "writer")


def test_a_table_may_have_two_lines_in_a_cell_inverted_names_and_vacant_posts():
    rows = "<tr><td>Abbott, Karen<td>Professor<br>Chair<td>x44"
    rows += "<tr><td>van der Berg, Pieter<td>Lecturer<td><tr><td>TBA<td>Reader<td>"
    found = posts(page("Faculty", f"<table><tr><th>Name<th>Title<th>Phone{rows}</table>"))
    assert found == [("Karen Abbott", "Professor"), ("Pieter van der Berg", "Lecturer")]


def test_a_row_whose_post_could_head_a_column_is_no_header():
    rows = "<tr><td>Ann Cole<td>Researcher<td>Law<tr><td>Tom Reed<td>Teacher<td>Art"
    found = posts(page("Staff", f"<table><tr><th>Name<th>Role<th>Unit{rows}</table>"))
    assert found == [("Ann Cole", "Researcher"), ("Tom Reed", "Teacher")]


def test_a_post_above_the_name_on_a_card_is_that_persons():
    expected = [("Linda Park", "Associate Professor of Economics"), ("Omar Haddad", "Visiting Lecturer")]
    cards = "".join(f"<div><h4>{post}</h4><h3>{name}</h3><p>Trade</p></div>" for name, post in expected)
    assert posts(page("Faculty", f"<h1>Faculty</h1>{cards}")) == expected


def test_a_name_that_is_an_ordinary_word_is_known_by_its_heading():
    cards = "<h3>刘洋</h3><p>主任医师</p><h3>白雪</h3><p>主治医师</p><h3>马建军</h3><p>教授</p>"
    assert posts(page("专家介绍", cards)) == [("刘洋", "主任医师"), ("白雪", "主治医师"), ("马建军", "教授")]


def test_the_department_that_heads_a_part_of_a_list_is_that_of_its_people():
    found = read(page("师资-南岭大学", "<h2>金融系</h2><p>教授：王志强 李娜</p><h2>外语系</h2><p>讲师：周小燕</p>"))
    assert [profile.first("institution") for profile in found] == ["南岭大学金融系"] * 2 + ["南岭大学外语系"]


def test_labels_may_be_numbered_or_in_traditional_characters():
    rows = "<tr><th>職稱<td>教授<tr><th>學歷<td>芝加哥大學博士<tr><th>聯絡電話<td>33668"
    body = f"<p>当前位置：首页 > 物理系</p><table>{rows}</table><p>一、研究方向</p><p>[1] 貨幣理論</p><p>二、論著</p>"
    [profile] = read(page("林志明 - 臺灣大學經濟學系", body))
    assert (profile.first("post"), profile.first("institution")) == ("教授", "臺灣大學經濟學系")
    assert (profile.values("interests"), profile.values("education")) == (("貨幣理論",), ("芝加哥大學博士",))
    assert "33668" not in profile.text
    assert "物理" not in profile.text


@pytest.mark.parametrize(
    ("body", "post", "institution"),
    [
        (
            "<p>Position: Reader</p><p>I was previously a Lecturer at Sussex University.</p>",
            "Reader",
            "Easton University",
        ),
        ("<p>Professor of Law</p><p>She is a Research Associate.</p>", "Professor of Law", "Easton University"),
        ("<p>Head of School</p>", "Head of School", "Easton University"),
    ],
)
def test_the_present_post_is_the_one_under_the_name_and_at_the_pages_site(body, post, institution):
    [profile] = read(page("Jane Doe | Easton University", f"<h1>Jane Doe</h1>{body}"))
    assert (profile.first("post"), profile.first("institution")) == (post, institution)


def test_a_company_is_known_by_its_place_after_the_post():
    [profile] = read(Document(text="Priya Nair, Chief Economist, Meridian Capital\nPrior to that she was at the IMF."))
    assert profile.first("institution") == "Meridian Capital"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Joan Robinson FBA (1903–1983) was an economist.", ["Joan Robinson"]),
        ("Ahmed al-Rashid is a lecturer.\nBeatrice Lund is a chemist.", ["Ahmed al-Rashid", "Beatrice Lund"]),
        ("作者简介：王晓红（1978—），女，副教授；李强（1990—），男，博士研究生。", ["王晓红", "李强"]),
    ],
)
def test_the_names_of_a_text(text, names):
    assert [profile.name for profile in read(Document(text=text))] == names


def test_a_section_of_a_plain_text_ends_at_the_next_heading():
    text = "Jane Doe\nEDUCATION\nPh.D., MIT\nEMPLOYMENT\n2015-present Reader\n研究方向：1.公司财务；2.审计"
    [profile] = read(Document(text=text))
    assert (profile.values("education"), profile.values("interests")) == (("Ph.D., MIT",), ("公司财务", "审计"))


def test_a_surname_is_no_occupation():
    assert read(Document(text="Receptionist", fields={"name": "Ruth Baker"}))[0].occupations == ()
    assert read(page("Staff", "<h3>Ruth Baker</h3><p>Reader</p><h3>Tom Reed</h3><p>Reader</p>"))[0].occupations == ()


def test_wrapped_lines_and_hard_spaces_read_as_plain_text():
    text = "Ann\xa0Cole (born 1950) is a widely read and much travelled Scottish\n"
    text += "economist, and works as Professor of Economics at the University of\nEaston."
    [profile] = read(Document(text=text))
    assert (profile.name, profile.occupations[0], profile.first("institution")) == (
        "Ann Cole",
        "economist",
        "University of Easton",
    )


PIECES = [
    "王",
    " ",
    "\n",
    "\t",
    "教授",
    "大学",
    "：",
    "。",
    "(",
    ")",
    "Jane Doe",
    " is a ",
    "Professor of ",
    "University",
    ". ",
]
PIECES += ["研究方向", "姓名", "PhD", "<tr>", "<td>", "</table>", "<a href=1>", "<h1>", "\ud83d", "\0", "1970", ","]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_every_detail_of_any_input_has_a_value_and_a_text(text):
    for profile in read(Document(text=text)) + read(Document(html=text)):
        assert all(detail.value and detail.text for detail in profile.details)
