"""The stepper and the game inside JupyterLab."""

import nbformat
from kernels import TOWER
from nbformat.v4 import new_code_cell, new_notebook, new_output
from players import step_of
from playwright.sync_api import expect

KERNEL = {"kernelspec": {"name": "hanoi", "display_name": "Hanoi Lab (Rust)", "language": "rust"}}
THREE = "record(|| tower(3, 'A', 'B', 'C'))"


def test_players_keep_to_themselves_and_leave_jupyter_its_keys(jupyterlab, new_page, axe):
    sources = [TOWER, THREE, "steps(64)", "play(2)"]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources], metadata=KERNEL)
    nbformat.write(notebook, jupyterlab.folder / "players.ipynb")
    page = new_page(viewport={"width": 1280, "height": 2400}, reduced_motion="reduce")
    page.set_default_timeout(120_000)
    jupyterlab.open(page, "players.ipynb")
    players, cells = page.locator(".hanoi .app"), page.locator(".jp-NotebookPanel .jp-CodeCell")
    for cell in cells.all():
        cell.locator(".cm-content").press("Control+Enter")
    expect(players).to_have_count(3, timeout=120_000)
    small, large, game = players.all()
    address = page.url

    # To Jupyter, m makes a Markdown cell, d d deletes one, and a and b add one.
    small.get_by_role("button", name="Forward").click()
    page.keyboard.type("mdd")
    page.keyboard.press("ArrowRight")
    large.get_by_role("button", name="More").click()
    large.get_by_role("textbox").fill(str(2**63))
    page.keyboard.press("Enter")
    expect(large.locator(".what")).to_contain_text("moves disk 64 from A to C")
    game.locator(".what").click()
    page.keyboard.type("abacbc")
    expect(game.locator(".what")).to_have_text("✓ Solved in 3 moves!")
    assert step_of(small) == 6  # four calls and a return come before the first move
    expect(cells).to_have_count(4)
    assert page.url == address
    assert axe(page, ".hanoi") == []

    small.get_by_role("button", name="Forward").click()
    page.keyboard.press("Shift+Enter")
    expect(small).to_have_attribute("data-step", "0", timeout=120_000)
    page.keyboard.press("Alt+Enter")
    expect(cells).to_have_count(5, timeout=120_000)

    jupyterlab.choose(page, "Settings", "Theme", "JupyterLab Dark")
    expect(small).to_have_attribute("data-theme", "dark", timeout=60_000)


def test_an_untrusted_notebook_keeps_a_still_picture(jupyterlab, kernel, page):
    kernel.run(TOWER)
    cells = [new_code_cell(source) for source in [THREE, "play(3)"]]
    for cell in cells:
        cell.outputs = [new_output("display_data", {"text/html": kernel.run(cell.source).html})]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), jupyterlab.folder / "sent.ipynb")
    jupyterlab.open(page, "sent.ipynb")
    pictures = page.locator(".jp-NotebookPanel:visible .jp-OutputArea img")
    expect(pictures).to_have_count(2, timeout=120_000)
    expect(pictures.first).to_be_visible()
    assert pictures.evaluate_all("all => all.every((img) => img.naturalWidth > 100 && img.alt)")
    expect(page.locator(".hanoi .app")).to_have_count(0)
