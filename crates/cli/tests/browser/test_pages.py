"""Opens the report and the worksheet in headless Chromium. `.ci/pages` runs it."""

import io
import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

MARKUP = '</title></script><img src=x onerror="alert(1)"> & <b>Co</b>'


def make24(*words, stdin=None):
    command = [os.environ["MAKE24"], *words]
    done = subprocess.run(command, input=stdin, capture_output=True, check=True)
    return done.stdout


def report(*flags, title=()):
    return make24("report", "-", *title, stdin=make24("table", *flags))


def worksheet(*flags):
    return make24("generate", "--format", "html", *flags)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and fails the test if it raises an error or loads anything else."""
    page, file, faults = browser.new_page(), tmp_path / "page.html", []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda it: it.url == file.as_uri() or faults.append(it.url))

    def show(html):
        file.write_bytes(html)
        page.goto(file.as_uri())
        return page

    yield show
    page.close()
    assert faults == []


def printed(page):
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert round(pages[0].mediabox.width / 72 * 25.4) == 210
    return [page.extract_text() for page in pages]


def look_up(page, cards):
    page.get_by_label("Look up a hand").fill(cards)
    return page.locator("#result")


def test_the_report_shows_the_totals_and_charts(show):
    page = show(report())
    totals = page.locator(".totals b").all_inner_texts()
    assert totals == ["28,561", "22,615", "1,820", "1,362", "16"]
    assert sum(map(int, page.locator("#counts .count").all_inner_texts())) == 1362
    levels = page.locator("#difficulty .level").all_inner_texts()
    assert sum(int(level.split()[1]) for level in levels) == 1362
    expect(page.locator("#hardest li")).to_have_count(10)
    expect(page.locator("#hardest")).to_contain_text("8 / (3 - 8 / 3)")
    assert len(printed(page)) == 1


def test_the_heat_map_agrees_with_the_table(show):
    page = show(report())
    rows = json.loads(make24("table", "--unordered"))["hands"]
    for a, b in [(1, 1), (3, 9), (9, 3), (7, 13)]:
        copies = 2 if a == b else 1
        holding = [r for r in rows if a in r["cards"] and r["cards"].count(b) >= copies]
        percent = round(100 * sum(r["solvable"] for r in holding) / len(holding))
        cell = page.locator(".heat tr").nth(a).locator("td").nth(b - 1)
        expect(cell).to_have_text(str(percent))


def test_the_box_looks_hands_up_as_people_type_them(show):
    page = show(report())
    for cards in ["3 3 8 8", " 8,3, 8 ,3", "８ ３，８ ３", "8♠ 3h 8D 3♦"]:
        expect(look_up(page, cards).locator("li")).to_have_text(["8 / (3 - 8 / 3)"])
    solutions = make24("A", "T", "Q", "2", "--all").decode().splitlines()
    expect(look_up(page, "q 10 a 2").locator("li")).to_have_text(solutions)
    expect(look_up(page, "1 1 1 1")).to_contain_text("no solution")
    expect(look_up(page, "1 2 3 99")).to_contain_text("not in this table")
    expect(look_up(page, "1 2")).to_contain_text("Type 4 cards")


def test_the_box_knows_fractions_big_numbers_and_ranges(show):
    big = str(2**53 + 1)
    page = show(report("--size", "2", "--values", f"-2,1/2,48,{big}"))
    for cards in ["48 1/2", "0.5 48", "2/4 48"]:
        expect(look_up(page, cards)).to_contain_text("1 solution")
    expect(look_up(page, f"{big} -2")).to_contain_text(f"-2 {big}: no solution")
    page = show(report("--size", "2", "--targets", "1..10"))
    expect(look_up(page, "3 1").locator("li")).to_have_text(["2..4"])


def test_the_worksheet_has_cards_and_a_key_on_its_own_page(show):
    page = show(worksheet("--seed", "3"))
    lines = make24("generate", "--seed", "3", "--count", "8").splitlines()
    cards = [str(card) for line in lines for card in json.loads(line)["cards"]]
    assert page.locator(".card b").all_inner_texts() == cards
    expect(page.locator(".step")).to_have_count(8 * 3)
    solutions = page.locator(".solution").all_inner_texts()
    for line, solution in zip(lines, solutions, strict=True):
        make24("check", *map(str, json.loads(line)["cards"]), "--answer", solution)
    puzzles, key = printed(page)
    assert "Answer key" not in puzzles and key.startswith("Answer key")


def test_the_worksheet_does_not_give_away_unsolvable_hands(show):
    page = show(worksheet("--unsolvable", "0.25", "--lang", "zh"))
    expect(page.locator("h1")).to_have_text(["算 24 点", "参考答案"])
    expect(page.locator(".puzzles .level")).to_have_count(0)
    assert page.locator(".solution").all_inner_texts().count("无解") == 2


def test_a_title_holding_markup_stays_text(show):
    for html in [worksheet("--title", MARKUP), report(title=["--title", MARKUP])]:
        page = show(html)
        assert page.title() == page.locator("h1").first.inner_text() == MARKUP
        expect(page.locator("img")).to_have_count(0)


def test_markup_in_a_table_stays_text(show):
    difficulty = {"score": 0.5, "level": "medium", "reasons": [MARKUP]}
    row = {"cards": [4, 6], "target": 24, "solvable": True, "count": 1}
    row |= {"solutions": [MARKUP], "difficulty": difficulty}
    page = show(make24("report", "-", stdin=json.dumps(row).encode()))
    expect(look_up(page, "6 4").locator("li")).to_have_text([MARKUP])
    expect(page.locator("img")).to_have_count(0)


def test_the_pages_fit_a_phone(show):
    big = "9" * 60
    for html in [
        report(),
        report("--size", "3", "--values", f"1..40,{big}", "--unordered"),
        worksheet(),
        worksheet("--rules", "countdown", "--lang", "zh"),
        worksheet("--size", "12", "--title", "W" * 80),
        worksheet("--values", f"1..9,{big}", "--unsolvable", "1"),
    ]:
        page = show(html)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360
