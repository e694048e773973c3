import re

import pytest
from playwright.sync_api import expect

OPEN = ".item[aria-current]"


@pytest.mark.filterwarnings("ignore:.*is not a name")
def test_a_meaning_is_chosen_and_candidates_are_judged(api, visit, press):
    api.ok("POST", "/examples/members")
    page = visit(api, "/expand/new")
    page.get_by_label("Seeds").fill("Georgia")
    page.keyboard.press("Enter")
    page.locator(".choice", has_text=re.compile("Texas|Florida|Ohio|Alabama")).click()
    expect(page.locator(".choice")).to_have_count(0)
    first = page.locator(f"{OPEN} h3").inner_text()
    assert first in ("Texas", "Florida", "Ohio", "Alabama", "North Carolina", "Tennessee")
    expect(page.locator(f"{OPEN} .quotes mark.for").first).to_have_text(first)
    expect(page.locator(".graph .candidate text")).to_have_text(first)
    expect(page.locator(".graph .seed text").first).to_be_visible()

    press(page, "y", "n")
    expect(page.locator("aside .caption")).to_have_text(["Seeds", "Accepted: 1", "Rejected: 1"])
    press(page, "u")
    page.get_by_role("button", name=f"Remove {first}").click()
    expect(page.locator("aside .caption")).to_have_text(["Seeds"])
    page.get_by_label("Add a seed").fill("Tenessee")
    page.keyboard.press("Enter")
    page.locator(".notice").get_by_role("button", name="Tennessee").click()
    expect(page.get_by_role("button", name="Remove Tennessee")).to_be_visible()


def test_a_term_list_is_sent_on_to_find_people(api, visit, profiles):
    api.collection("staff.jsonl", profiles)
    api.ok("POST", "/examples/terms")
    page = visit(api, "/expand")
    page.get_by_role("button", name="Find people with these").click()
    expect(page.get_by_label("Terms of the field")).to_have_value(re.compile("^货币政策, inflation, ."))
    page.keyboard.press("Enter")
    page.get_by_role("button", name=re.compile(r"^In the field\s*\d")).click()
    expect(page.locator(".review")).to_contain_text("Ada Brook")
    expect(page.locator(".review")).not_to_contain_text("Carl Dunn")


def test_unsure_people_come_first_and_are_corrected(api, visit, press, profiles):
    api.collection("staff.jsonl", profiles)
    page = visit(api, "/people")
    page.get_by_role("combobox", name="Field", exact=True).select_option("economics")
    page.get_by_role("button", name="Find people").click()
    expect(page.locator(".tabs [aria-pressed=true]")).to_contain_text("To review")
    unsure = page.locator(".item").count()
    press(page, *"y" * unsure)
    expect(page.locator(".empty")).to_contain_text("Nothing is left to review")
    page.get_by_role("button", name=f"Retrain with {unsure}").click()
    expect(page.get_by_role("button", name="Retrain")).to_have_count(0)

    page.get_by_role("button", name="Everyone").click()
    page.get_by_label("All occupations").select_option("physicist")
    expect(page.locator(".item h3")).to_have_text(["Carl Dunn"])
    page.locator("h3").click()
    page.keyboard.press("e")
    page.get_by_label("Post").fill("Dean")
    page.keyboard.press("Enter")
    expect(page.locator(OPEN)).to_contain_text("Dean")

    page.get_by_role("textbox", name="Paste a biography").fill("Jane Roe (born 1970) is an American poet and painter.")
    page.get_by_role("button", name="Show occupations").click()
    expect(page.locator("aside .chip")).to_have_text(["poet", "painter"])


def test_unsure_records_are_coded_by_number_or_by_typing(api, visit, press, sheet):
    api.collection("sheet.jsonl", [{"Postcode": "1011"} | row for row in sheet])
    page = visit(api, "/coding")
    page.get_by_role("button", name="Train and code").click()
    expect(page.locator(OPEN)).to_contain_text("3 copies")
    expect(page.locator(".choice")).to_have_count(3)
    second = page.locator(".choice strong").nth(1).inner_text()
    press(page, "2", "o")
    page.get_by_label("Code or name").fill("trades")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".empty")).to_contain_text("Nothing is left to review")
    *_, widget, plumber = api.get("/codings/1/results?format=json").json()
    assert (widget["labels"], plumber["labels"]) == ([second], ["trades"])
    page.get_by_role("button", name="Reviewed").click()
    expect(page.locator(OPEN)).to_contain_text("Your codetrades")
    page.get_by_role("button", name="To review").click()
    press(page, "u")
    expect(page.locator(OPEN)).to_contain_text("plumber zinc")


def test_a_word_is_looked_up(api, visit):
    page = visit(api, "/words", "zh-CN")
    page.keyboard.type("银行\n")
    expect(page.locator(".tree").first).to_contain_text("金融")
    page.locator(".sememe").first.click()
    expect(page.locator("aside section").first).to_contain_text("含有")
    page.locator("aside").get_by_role("link", name="bank", exact=True).first.click()
    expect(page.get_by_role("searchbox")).to_have_value("bank")
    page.get_by_role("searchbox").fill("%/?#")
    page.keyboard.press("Enter")
    expect(page.locator(".empty")).to_contain_text("%/?#")
