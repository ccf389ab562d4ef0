"""The stepper's predict mode, in Chromium."""

import pytest
from players import edited_trace, press, step_of
from playwright.sync_api import expect

# What is said of each wrong choice at this step.
REASONS = """app => {
  const step = app.dataset.step;
  return [0, 1, 2, 3].flatMap((at) => {
    app.querySelectorAll("[data-choice]")[at]?.click();
    if (app.dataset.step === step) return app.querySelector(".verdict").textContent;
    app.querySelector("[data-do=back]").click();
    return [];
  });
}"""


def test_predict_mode_waits_for_the_answer_and_explains_a_wrong_one(stepper):
    page = stepper("--predict", "--hide", "code,moves")
    expect(page.locator(".node")).to_have_count(1)
    assert [press(page, name) for name in ["Forward", "Over", "Next move", "Play"]] == [0] * 4
    page.locator(".choices button", has_text="tower(2, A, B, C)").click()
    expect(page.locator(".verdict")).to_contain_text(
        "the caller's dest becomes the new call's inter"
    )
    assert step_of(page.locator(".app")) == 0
    for answer in ["tower(2, A, C, B)", "tower(1, A, B, C)", "Move disk 1 from A to C"]:
        choice = page.locator(".choices button", has_text=answer)
        page.keyboard.press(choice.locator("kbd").text_content())
    expect(page.locator(".score")).to_have_text("2 of 3 right on the first try")
    assert press(page, "Next move") == 4
    assert press(page, "Show me") == 5


@pytest.mark.parametrize("args", ["", "--rules cyclic -n 2", "--pegs 4", "--method gray -n 2"])
def test_each_question_has_one_right_answer_and_a_reason_for_the_rest(stepper, args):
    page = stepper("--predict", *args.split())
    rounds = page.locator(".app").evaluate("""app => {
      const rounds = [];
      while (!app.querySelector("[data-do=forward][aria-disabled]")) {
        const [step, verdicts] = [app.dataset.step, []];
        for (let at = 0; at < app.querySelectorAll("[data-choice]").length; at++) {
          app.querySelectorAll("[data-choice]")[at].click();
          verdicts.push(app.querySelector(".verdict").textContent);
          if (app.dataset.step !== step) app.querySelector("[data-do=back]").click();
        }
        if (verdicts.length) rounds.push(verdicts);
        app.querySelector(verdicts.length ? "[data-do=reveal]" : "[data-do=forward]").click();
      }
      return rounds;
    }""")
    assert len(rounds) >= 3
    for verdicts in rounds:
        wrong = [verdict for verdict in verdicts if not verdict.startswith("✓")]
        assert len(wrong) == len(verdicts) - 1 >= 2
        assert all("is next" in verdict and "undefined" not in verdict for verdict in wrong)
    assert len({[v[0] for v in verdicts].index("✓") for verdicts in rounds}) > 1


def test_a_reason_gives_the_values_that_a_pattern_binds(stepper):
    page = stepper("--method", "stack", address="step=5&predict=1")
    reasons = page.locator(".app").evaluate(REASONS)
    assert len(reasons) == 3
    for reason in reasons:
        assert reason.endswith("with n = 2, from = A and to = B.")
        assert "this call's" not in reason


@pytest.mark.parametrize(
    ("parameter", "statement", "is_known"),
    [
        ("n: u32", "if n <= 1 || n == 9 || n >= 99 { return 1; }", True),
        ("n: u32", 'let half = n / 2; println!("n = 1"); // n = 0', True),
        ("n: u32", "let n = n + 1;", False),
        ("n: u32", "let (n, _) = pair();", False),
        ("mut n: u32", "bump(&mut n);", False),
        ("n: &mut u32", "bump(n);", False),
        ("n: u32", "for n in 0..3 {", False),
        ("n: u32", "if let Some(n) = next() {", False),
        ("n: u32", "match task { Task { n, .. } =>", False),
        ("n: u32", "all.map(|n|", False),
    ],
)
def test_a_name_that_the_code_may_have_changed_is_given_no_value(
    stepper, tmp_path, parameter, statement, is_known
):
    source = f"fn fib({parameter}) -> u64 {{\n    {statement}\n    fib(n - 1) + fib(n - 2)\n}}"
    saved = edited_trace("results", tmp_path, lambda t: t["functions"][0].update(source=source))
    reasons = stepper("--trace", saved, "--predict").locator(".app").evaluate(REASONS)
    assert reasons
    for reason in reasons:
        assert reason.endswith(" with n = 3." if is_known else "fib(n - 1) + fib(n - 2)")


@pytest.mark.parametrize("button", ["tower(2, A, C, B)", "Show me"])
@pytest.mark.parametrize("finger", [False, True])
def test_a_double_tap_answers_one_question(stepper, button, finger):
    page = stepper("--predict", has_touch=finger)
    # Under load, two taps from the test could be too far apart to be a double tap.
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.time })")
    box = page.locator(".quiz button", has_text=button).bounding_box()
    tap = page.touchscreen.tap if finger else page.mouse.click
    for time, answered in [(1000, 1), (1200, 1), (2000, 2)]:
        page.evaluate(f"window.time = {time}")
        tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator(".score")).to_contain_text(f"of {answered} right")


def test_a_held_key_answers_one_question(stepper):
    page = stepper("--predict")
    key = page.locator(".choices button", has_text="tower(2, A, C, B)").locator("kbd").inner_text()
    for _ in range(3):
        page.keyboard.down(key)
    expect(page.locator(".score")).to_have_text("1 of 1 right on the first try")


def test_the_score_survives_a_reload_and_start_again_can_be_undone(stepper):
    page = stepper()
    page.keyboard.press("p")
    page.locator(".choices button", has_text="tower(2, A, C, B)").press("Enter")
    page.get_by_role("button", name="Show me").press("Enter")
    page.reload()
    expect(page.locator(".score")).to_have_text("1 of 2 right on the first try")
    assert step_of(page.locator(".app")) == 2
    assert press(page, "Start again") == 0
    expect(page.locator(".score")).to_be_empty()
    page.get_by_role("button", name="Undo start again").press("Enter")
    expect(page.locator(".score")).to_have_text("1 of 2 right on the first try")
    assert step_of(page.locator(".app")) == 2
