import pytest
from playwright.sync_api import expect

from semsieve.web.workspace import files


def choose(page, name, content):
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    )


def test_a_file_is_dropped_and_its_collection_deleted(api, visit):
    page = visit(api)
    dropped = page.evaluate_handle(
        "() => { const data = new DataTransfer(); data.items.add(new File(['one\\ntwo'], 'notes.txt')); return data; }"
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.locator(".collection")).to_contain_text("2 texts")
    page.get_by_role("button", name="Delete").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".collection")).to_have_count(0)


def test_a_failed_upload_is_explained_and_tried_again_with_other_options(serving, visit):
    with serving(upload_megabytes=1) as api:
        page = visit(api)
        choose(page, "big.txt", "word " * 220_000)
        expect(page.locator(".problem")).to_contain_text("The limit is 1 MB")
        page.get_by_text("Reading options").click()
        page.get_by_label("Text columns").fill("body")
        choose(page, "a.csv", "title,remark\nRates,They rose\n")
        expect(page.locator(".problem")).to_contain_text("a.csv")
        page.get_by_label("Text columns").fill("remark")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".collection")).to_contain_text("1 text")


def test_the_librarys_messages_are_in_chinese_on_the_chinese_pages(api, visit):
    page = visit(api, locale="zh-CN")
    page.get_by_text("读取选项").click()
    page.get_by_label("文本列").fill("$2")
    choose(page, "问卷.csv", "编号,意见\n1,价格太高\n")
    expect(page.locator(".problem .grow")).to_have_text("问卷.csv: 没有 '$2' 列；可选：编号, 意见")
    page.get_by_label("文本列").fill("")
    page.get_by_role("button", name="重试").click()
    expect(page.locator(".notes")).to_contain_text("问卷.csv: 文本取自 意见 列")


def test_long_work_shows_progress_even_after_a_reload_and_is_cancelled(api, visit):
    page = visit(api)
    with files._reading:
        choose(page, "slow.txt", "a line")
        expect(page.locator(".job")).to_contain_text("Reading")
        page.reload()
        expect(page.locator(".job")).to_contain_text("slow.txt")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator(".job")).to_have_count(0)
    assert api.ok("GET", "/workspace")["collections"] == []


def test_a_task_that_outlives_a_reload_opens_and_back_closes_a_dialog(api, visit):
    api.ok("POST", "/collections", {"name": "notes", "texts": ["rates rose", "a late goal"]})
    page = visit(api, "/filter/new")
    with api.workspace._locks["filter", 1]:
        api.post("/filters", json={"collection": 1, "wanted": ["rates"]}, headers={"prefer": "respond-async"})
        page.reload()
        expect(page.locator(".job")).not_to_have_count(0)
    page.locator("summary.title").click()
    page.get_by_role("button", name="Delete").click()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert len(api.ok("GET", "/workspace")["tasks"]) == 1


def test_the_token_is_asked_for_or_taken_from_the_address(serving, visit):
    with serving(token="a-token-of-sixteen-letters") as api:
        page = visit(api)
        page.get_by_label("Token").fill("a-token-of-sixteen-letters")
        page.keyboard.press("Enter")
        expect(page.locator(".drop")).to_be_visible()
        page = visit(api, "token=a-token-of-sixteen-letters")
        assert page.locator(".drop").is_visible() and "token" not in page.url


@pytest.mark.parametrize(("locale", "missing"), [("en", "no longer exists"), ("zh-CN", "已不存在")])
def test_every_page_fits_a_narrow_window_empty_or_full(api, visit, locale, missing):
    page = visit(api, "/filter/9", locale, width=360)
    expect(page.locator(".empty")).to_contain_text(missing)

    def look_at(*places):
        for place in places:
            page.evaluate("place => { document.querySelector('.page').remove(); location.hash = place; }", f"/{place}")
            page.wait_for_selector(".page:not([aria-busy]) h1")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, place

    look_at("collections", "filter", "expand", "people", "coding", "words", "api")
    for example in ("filter", "members", "people", "coding"):
        api.ok("POST", f"/examples/{example}")
    look_at(
        "collections", "filter", "expand", "people", "coding", "words/银行", "filter/new", "people/new", "coding/new"
    )
    page.locator(".language").click()
    expect(page.locator("html")).not_to_have_attribute("lang", locale)
