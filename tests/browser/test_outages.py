"""The studio when its server goes, and downloads that are too long to wait for."""

import re

from conftest import until
from playwright.sync_api import expect

from browser.conftest import OUTAGE
from browser.editing import expect_counts, go_to
from browser.pointing import button, downloaded, drawn

ENDLESS = "/#board=30x30&pieces=tetrominoes&repeat=1"


def test_browsing_goes_on_from_where_it_was(visit, second_studio):
    page = visit(f"{second_studio.url}/#board=15x4&pieces=pentominoes", refusals=[OUTAGE, 404])
    expect_counts(page, 368, 1472)
    go_to(page, 120)
    expect(page.locator("#found-at")).to_contain_text("Solution 120")
    second_studio.stop()
    go_to(page, 300)
    expect(page.locator("#notices")).to_contain_text("not answering")
    expect(page.locator("#board .tile")).to_have_count(0)
    expect(button(page, "This one as SVG")).to_be_disabled()

    second_studio.start()
    expect(page.locator("#found-at")).to_contain_text("Solution 300")
    expect(page.locator("#notices")).to_be_empty()
    expect_counts(page, 368, 1472)
    second_studio.stop()
    second_studio.start()
    lines = downloaded(page, "All solutions as text")[1].decode().splitlines()
    assert len(lines) == 368
    page.reload()
    until(lambda: " ".join(drawn(page, "#board", 15, 4)) == lines[299])
    expect(page.locator("#pager input")).to_have_value("300")


def test_a_search_and_an_edit_are_taken_up_again(visit, second_studio):
    page = visit(second_studio.url + ENDLESS, refusals=[OUTAGE])
    expect(button(page, "Stop")).to_be_visible()
    second_studio.stop()
    expect(page.locator("#notices")).to_contain_text("not answering")
    expect(button(page, "Stop")).to_be_hidden()
    second_studio.start()
    expect(button(page, "Stop")).to_be_visible()

    second_studio.stop()
    page.get_by_label("Width").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator("#area")).to_be_empty()
    second_studio.start()
    expect(page.locator("#area")).to_contain_text("board has 30 cells")
    expect(page.locator("#verdict")).to_have_text("No solution")


def test_after_stop_the_download_offers_what_was_found_and_can_itself_be_stopped(visit, studio):
    page = visit(ENDLESS)
    expect(page.locator("#board .tile").first).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator("#timing")).to_contain_text("Stopped after")
    button(page, "All solutions as text").click()
    expect(page.get_by_role("dialog")).to_contain_text("The search has not finished")
    offer = page.get_by_role(
        "button", name=re.compile(r"found \(about [\d.]+.[kM]B\)")
    ).inner_text()
    name, data = downloaded(page, offer)
    found = int(offer.split()[2].replace(",", ""))
    assert (name, len(data.splitlines())) == (f"puzzle-first-{found}.txt", found)

    button(page, "All solutions as text").click()
    button(page, "Search and download all").click()
    expect(page.locator("#downloaded")).to_contain_text("so far")
    name, data = downloaded(page, "Stop the download")
    assert name == f"puzzle-first-{len(data.splitlines())}.txt"
    assert {len(line.split()) for line in data.splitlines()} == {30}
    until(lambda: not studio.service.jobs)


def test_a_huge_download_says_its_size_first(visit):
    page = visit("/#board=10x10&pieces=dominoes&repeat=1")
    expect(page.locator("#total")).to_have_text("258,584,046,368")
    button(page, "All solutions as text").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"or about [\d.]+.TB"))


FLOOD = """() => {
    let [isOver, left] = [false, 100_000];
    const pull = (stream) => {
        if (left === 100_000) setTimeout(() => (isOver = true));
        if (isOver || !left--) stream.close();
        else stream.enqueue(new TextEncoder().encode("one\\ntw"));
    };
    const real = fetch;
    window.fetch = async (path, ...rest) =>
        path.includes("/lines") ? new Response(new ReadableStream({pull})) : real(path, ...rest);
}"""


def test_the_page_goes_on_while_lines_come_faster_than_it_reads(visit):
    page = visit("/#board=3x2&pieces=dominoes&repeat=1")
    expect_counts(page, 2, 3)
    page.evaluate(FLOOD)
    lines = downloaded(page, "All solutions as text")[1].splitlines(keepends=True)
    assert len(lines) < 100_000  # so the timer had its turn
    assert lines == [b"one\n"] + [b"twone\n"] * (len(lines) - 1)


def test_a_download_that_the_browser_has_no_room_for_keeps_its_start(visit):
    page = visit("/#board=3x2&pieces=dominoes&repeat=1")
    expect_counts(page, 2, 3)
    page.evaluate(FLOOD)
    page.evaluate(
        """() => {
            let room = 1;
            Blob.prototype.arrayBuffer = async () => {
                if (!room--) throw new DOMException("full", "NotReadableError");
            };
        }"""
    )
    assert downloaded(page, "All solutions as text") == ("puzzle-first-1.txt", b"one\n")
    expect(page.locator("#notices")).to_contain_text("the browser has no room for more")
