import csv

from playwright.sync_api import expect

from semsieve import Profile

OPEN = ".item[aria-current]"
MARKUP = "<img src=x onerror=alert(1)><b>inflation</b>"


def test_the_example_is_screened_by_keyboard_and_exported(api, visit, press):
    page = visit(api)
    page.get_by_role("button", name="Sieve the news").click()
    expect(page.locator(OPEN)).to_contain_text("Nearest example")
    first = page.locator(f"{OPEN} h3").inner_text()
    assert page.locator(f"{OPEN} .body mark.for").count() > 0

    press(page, "y", "n")
    expect(page.locator(".tabs .count")).to_have_text(["58", "1", "1"])
    expect(page.locator(".estimate")).to_contain_text("1 found so far")
    press(page, "u", "u")
    expect(page.locator(f"{OPEN} h3")).to_have_text(first)
    press(page, "j", "y")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".tabs .count")).to_have_text(["59", "1", "0"])
    for key, counts in (("n", ["58", "1", "1"]), ("u", ["59", "1", "0"])):
        press(other, key)
        expect(page.locator(".tabs .count")).to_have_text(counts)

    def exported(label):
        page.get_by_text("Export").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        expect(page.locator("summary.button")).to_be_focused()
        return download.value

    rows = list(csv.DictReader(exported("CSV").path().read_text("utf-8-sig").splitlines()))
    [wanted] = [row for row in rows if row["mark"] == "wanted"]
    assert wanted["title"] != first
    profile = exported("Profile")
    assert profile.suggested_filename == "Sieve the news.profile"
    assert Profile.load(profile.path()).predict(["央行宣布降息"])[0]


def test_the_cut_is_dragged_and_moved_by_keys(api, visit):
    path = f"/filters/{api.ok('POST', '/examples/filter')['id']}"
    page = visit(api, "/filter")
    plot, handle = page.locator(".plot").bounding_box(), page.get_by_role("slider").bounding_box()
    page.mouse.move(handle["x"], handle["y"] + 50)
    page.mouse.down()
    page.mouse.move(plot["x"] - 20, handle["y"] + 50, steps=3)
    page.mouse.up()
    expect(page.get_by_text("60 unread above the cut")).to_be_visible()
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "0")
    with page.expect_response("**/cut?*"):
        page.get_by_role("slider").press("PageUp")
    assert api.ok("GET", path)["threshold"] == 0.5


def test_examples_are_pasted_and_picked_and_markup_stays_text(api, visit, press, about):
    records = [
        {"title": MARKUP, "text": f"{MARKUP} loan bond"},
        *({"text": text} for text in about("music", 5) + about("finance", 5)),
    ]
    api.collection(f"{MARKUP}.jsonl", records)
    page = visit(api, "/filter", "zh-CN")
    page.get_by_role("button", name="开始排序").click()
    expect(page.locator(".problem")).to_contain_text("至少一篇")
    page.get_by_label("搜索文本").fill("onerror")
    expect(page.locator(".item")).to_have_count(1)
    page.get_by_role("button", name="想要", exact=True).click()
    page.get_by_label("粘贴想要的文本").fill(f"{MARKUP} bank\n\n银行贷款利率")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".tabs .count")).to_have_text(["10", "1", "0"])
    page.locator(".tabs button").nth(1).click()
    expect(page.locator(f"{OPEN} h3")).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text(f"{MARKUP} bank")
    assert page.locator("main img, main b").count() == 0

    press(page, "/", "y", "n", "z")
    expect(page.locator(".empty")).to_contain_text("没有文本包含这些词")
    expect(page.locator(".tabs .count")).to_have_text(["10", "1", "0"])


def test_a_held_key_marks_one_text_and_a_lost_server_is_reported(serving, visit):
    with serving() as api:
        api.ok("POST", "/examples/filter")
        page = visit(api, "/filter")
        for _ in range(3):
            page.keyboard.down("y")
            page.wait_for_selector(".page:not([aria-busy])")
        page.keyboard.up("y")
        expect(page.locator(".tabs .count")).to_have_text(["59", "1", "0"])
        page.context.set_offline(True)
        page.keyboard.press("n")
        expect(page.get_by_role("alert")).to_contain_text("does not answer")
        expect(page.locator(".tabs .count")).to_have_text(["59", "1", "0"])
