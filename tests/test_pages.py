"""The pages, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from helpers import grade, right_answers, rows_of, write
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("GRADE_REQUIRE_BROWSER"), reason="needs Chromium")

SCRIPT = "</script><img src=x onerror=alert(1)><script>alert(1)</script>"
EXERCISE = {
    "title": f"Rent {SCRIPT}",
    "story": f"**Flats** {SCRIPT} [link](javascript:alert(1)) ![picture](picture.png)",
    "x": {"label": f"área {SCRIPT}", "unit": "m²"},
    "data": {"simulate": {}},
    "settings": {"x0": 9},
    "questions": ["b", "pi", {"id": "why", "text": SCRIPT, "choices": [SCRIPT, {"text": "Because", "right": True}]}],
}


@pytest.fixture
def page():
    """At a phone's width. No page may run users' text, fail, or fetch anything."""
    write("rent.yaml", EXERCISE)
    write("roster.csv", f"student,name\n00123,{SCRIPT}\nStraße,Bob\n")
    grade("generate", "rent.yaml", "--roster", "roster.csv", "--out", "class")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(
            viewport={"width": 375, "height": 700}, offline=True
        )
        trouble = []
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url.endswith(".html") or trouble.append(request.url))
        yield page
        assert trouble == []


def visit(page, path):
    page.goto(Path(path).resolve().as_uri())


def look_up(page, student):
    visit(page, "class/students/index.html")
    page.get_by_label("Type your student id").fill(student)
    page.get_by_role("button", name="Show my questions").click()


def download(page, button, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.save_as(path)


def test_a_student_with_only_a_browser_takes_part(page):
    look_up(page, "123")
    page.get_by_text("not on the class list").wait_for()
    look_up(page, " STRASSE ")
    download(page, "Download the data", "data.csv")
    assert Path("data.csv").read_bytes() == Path("class/students/Straße/data.csv").read_bytes()
    for name in ("b", "pi"):
        page.fill(f"[name={name}]", right_answers("class", "Straße")[name])
    page.get_by_label("Because").check()
    look_up(page, "STRASSE")  # what was typed survives closing the page
    download(page, "Save my answers file", "pile/answers.yaml")
    grade("mark", "class", "pile", "--out", "marks")
    assert [rows_of("marks/grades.csv")["Straße"][name] for name in ("score", "status")] == ["3", "marked"]


def test_every_page_fits_a_phone_and_shows_users_text_as_text(page):
    write("pile/a.yaml", f"student: 00123\nb: {SCRIPT}\npi: [1, 2]\n<b>: 1")
    grade("mark", "class", "pile", "--out", "marks")
    pages = [
        "marks/report.html",
        "marks/feedback/00123.html",
        "class/instructor/solutions/00123.html",
        "class/students/00123/problem.html",
    ]
    for path in pages:
        visit(page, path)
        assert SCRIPT in page.inner_text("h1")
        assert page.locator("img, a[href^=javascript]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
    assert page.locator("math").first.bounding_box()["width"] > 30
    assert "Scatter plot of y" in page.get_by_role("img").get_attribute("aria-label")
    assert page.locator("tbody tr").count() == 12 and page.inner_text("strong") == "Flats"
