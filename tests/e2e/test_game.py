"""The page that `hanoi play` writes, in Chromium."""

import random

import pytest
from players import as_cell
from playwright.sync_api import expect

# Plays the hints to the end, and gives how many there were and what the first hint said.
FOLLOW_HINTS = """app => {
  const hint = app.querySelector("[data-do=hint]");
  let [hints, claim] = [0, null];
  for (; !hint.hasAttribute("aria-disabled") && hints < 300; hints++) {
    hint.click();
    claim ??= app.querySelector(".remark").textContent;
    for (const peg of app.querySelector(".what").textContent.match(/from (.) to (.)/).slice(1)) {
      app.querySelectorAll(".grips button")["ABCDEFGH".indexOf(peg)].click();
    }
  }
  return [hints, claim];
}"""


@pytest.fixture
def game(hanoi, new_page, tmp_path):
    def open_game(*args, **options):
        path = tmp_path / "play.html"
        hanoi("play", *args, "-o", path)
        page = new_page(**{"reduced_motion": "reduce", "offline": True} | options)
        page.goto(path.as_uri())
        return page

    return open_game


def position(page):
    disks = page.locator(".board .disk")
    return disks.evaluate_all('disks => disks.map((disk) => "ABCDEFGH"[disk.dataset.on]).join("")')


def peg(page, name):
    return page.get_by_role("button", name=f"Peg {name}")


def test_disks_move_by_dragging_tapping_and_keys(game):
    page = game(has_touch=True)
    peg(page, "A").drag_to(peg(page, "C"))
    assert position(page) == "CAA"
    peg(page, "A").tap()
    peg(page, "B").tap()
    assert position(page) == "CBA"
    peg(page, "C").press("Enter")
    peg(page, "B").press("Space")
    assert position(page) == "BBA"
    page.keyboard.type("acBA2313")
    expect(page.locator(".what")).to_have_text("✓ Solved in 7 moves!")
    expect(page.locator(".remark")).to_have_text("No solution is shorter.")
    page.keyboard.type("uu")
    assert position(page) == "ABC"
    assert page.locator(".count, .fewest").all_text_contents() == ["5", "7"]


@pytest.mark.parametrize(
    ("rules", "keys", "rule", "made"),
    [
        ("classic", "abab", "disk 2 may not go on the smaller disk 1", "1"),
        ("classic", "b", "Peg B has no disk", "0"),
        ("cyclic", "ac", "only to the next peg clockwise", "0"),
        ("adjacent", "ac", "only to a neighboring peg", "0"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule(game, rules, keys, rule, made):
    page = game("--rules", rules)
    page.keyboard.type(keys)
    expect(page.locator(".what")).to_contain_text(rule)
    expect(page.locator(".count")).to_have_text(made)


@pytest.mark.parametrize(
    "flags", ["-n 4", "--rules cyclic", "--rules adjacent --pegs 4", "--pegs 5 -n 6"]
)
def test_hints_are_shortest_from_wherever_the_player_stands(game, hanoi, flags):
    page = game(*flags.split())
    fewest = hanoi("solve", "--count", *flags.split()).stdout.strip()
    expect(page.locator(".fewest")).to_have_text(fewest)
    page.keyboard.type("".join(random.Random(flags).choices("abc", k=60)))
    page.keyboard.press("Escape")
    here = ["--start", position(page), "--method", "search"]
    left = int(hanoi("solve", "--count", *flags.split(), *here).stdout)
    hints, claim = page.locator(".app").evaluate(FOLLOW_HINTS)
    assert (hints, claim) == (
        left,
        f"This move starts a shortest path to the goal: {left} moves from here.",
    )


def test_hints_by_rule_are_shortest_for_64_disks(game, hanoi):
    start = "BACABA" + "C" * 58
    page = game("--start", start)
    hints, claim = page.locator(".app").evaluate(FOLLOW_HINTS)
    assert hints == int(hanoi("solve", "--count", "--start", start).stdout)
    assert "shortest path" in claim


def test_it_says_where_nothing_is_proved(game):
    page = game("--pegs", 5, "-n", 14)
    expect(page.locator(".target")).to_have_text("Fewest known (not proved)")
    fewest = int(page.locator(".fewest").text_content())
    page.keyboard.type("aeadedabdc")
    hints, claim = page.locator(".app").evaluate(FOLLOW_HINTS)
    assert claim.endswith(f"{hints} moves from here. That path is not proved shortest.")
    assert hints <= fewest + 5
    assert position(page) == "E" * 14

    page = game("--pegs", 6, "-n", 30, "--rules", "cyclic")
    expect(page.locator(".fewest")).to_have_text("not known")
    page.keyboard.press("n")
    expect(page.locator(".what")).to_have_text("Hint: move disk 1 from A to B.")


def test_the_moves_are_copied_under_their_puzzle(game, hanoi):
    page = game(permissions=["clipboard-read", "clipboard-write"])
    page.locator(".app").evaluate(FOLLOW_HINTS)
    page.get_by_role("button", name="Copy moves").click()
    expect(page.locator(".what")).to_have_text("Copied 7 moves.")
    copied = "Puzzle: -n 3\n" + hanoi("solve").stdout
    assert page.evaluate("navigator.clipboard.readText()") == copied

    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy moves").click()
    expect(page.get_by_role("textbox")).to_have_value(copied)


@pytest.mark.parametrize(
    ("right", "down", "end"),
    [(200, 0, "AAA"), (0, -100, "AAA"), (0, 600, "AAA"), (10, 0, "CAA"), (-50, -10, "CAA")],
)
def test_a_disk_dropped_off_the_board_goes_back(game, right, down, end):
    page = game()
    board = page.locator(".board").bounding_box()
    peg(page, "A").hover()
    page.mouse.down()
    page.mouse.move(board["x"] + board["width"] + right, board["y"] + down, steps=3)
    page.mouse.up()
    assert position(page) == end
    expect(page.locator(".grips [aria-pressed=true]")).to_have_count(0)


def test_a_reload_keeps_the_game_and_what_start_again_cleared(game, hanoi, tmp_path):
    page = game()
    page.keyboard.type("acab")
    page.reload()
    assert position(page) == "CBA"
    page.get_by_role("button", name="Start again").dblclick()
    assert position(page) == "AAA"
    page.reload()
    page.get_by_role("button", name="Undo").click()
    assert position(page) == "CBA"
    expect(page.locator(".count")).to_have_text("2")

    hanoi("play", "--to", "B", "-o", tmp_path / "play.html")
    page.reload()
    assert position(page) == "AAA"


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error(); } })",
        "Storage.prototype.setItem = () => { throw new Error(); }",
        "Storage.prototype.getItem = () => '[{'",
        """Storage.prototype.getItem = () => '[[null, {"moves": "~:"}, {"moves": "7"}]]'""",
    ],
    ids=["blocked", "full", "damaged", "impossible"],
)
def test_the_game_plays_on_without_storage(game, trouble):
    page = game()
    page.add_init_script(trouble)
    page.reload()
    page.keyboard.type("ac")
    assert position(page) == "CAA"


def test_equal_games_on_one_page_keep_their_own_moves(hanoi, page, tmp_path):
    hanoi("play", "-o", tmp_path / "play.html")
    cell = as_cell(tmp_path / "play.html")
    (tmp_path / "notebook.html").write_text(f'<!doctype html><meta charset="utf-8">{cell * 3}')
    page.goto((tmp_path / "notebook.html").as_uri())
    for at, keys in [(2, "acab"), (1, "ab")]:
        page.locator(".what").nth(at).click()
        page.keyboard.type(keys)
    page.reload()
    expect(page.locator(".count")).to_have_text(["0", "1", "2"])

    # A cell that is run again begins afresh, with its moves one Undo away.
    rerun = "(old, html) => old.replaceWith(document.createRange().createContextualFragment(html))"
    page.locator(".hanoi").nth(1).evaluate(rerun, cell)
    expect(page.locator(".count")).to_have_text(["0", "0", "2"])
    page.get_by_role("button", name="Undo").nth(1).click()
    expect(page.locator(".count")).to_have_text(["0", "1", "2"])


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_it_fits_and_axe_finds_nothing(game, axe, scheme, width):
    page = game("-n", 64, color_scheme=scheme, viewport={"width": width, "height": 720})
    page.keyboard.type("abab")
    assert axe(page) == []
    assert page.evaluate("document.body.scrollWidth") == width
