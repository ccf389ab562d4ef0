"""The kernel as a student meets it, mistakes and all."""

import os
import signal
import time

from kernels import TOWER


def test_the_library_needs_no_set_up_cell_and_its_values_outlast_a_cell(kernel):
    kernel.run(TOWER)
    kernel.run("let run = record(|| tower(5, 'A', 'B', 'C'));")
    assert kernel.run("run.move_count()").text == "31"
    assert "data:image/svg" in kernel.run("run").html


def test_the_types_of_variables_are_worked_out(kernel):
    kernel.run("""
        let squares: Vec<_> = (1..4u64).map(|n| n * n).collect();
        let mut seen = std::collections::HashMap::new();
        seen.insert('A', format!("{squares:?}"));
        let total = squares.iter().sum::<u64>().pow(2);
        let peg = Peg::A;""")
    assert kernel.run("(&seen[&'A'], total, peg == Peg::A)").text == '("[1, 4, 9]", 196, true)'


def test_a_panic_is_one_plain_line_and_keeps_variables(kernel):
    kernel.run("let kept = 7;")
    shown = kernel.attempt('assert!(kept == 8, "not eight");', expect_stderr=True)
    assert shown.stderr == "This cell stopped: not eight\n"
    assert kernel.run("kept").text == "7"


def test_a_missing_base_case_does_not_spoil_later_cells(kernel):
    shown = kernel.attempt("fn endless(n: u32) -> u32 { endless(n) }")
    assert shown.errors == ["This function calls itself every time, so it can never end."]
    assert kernel.run("1 + 1").text == "2"


def test_an_endless_loop_can_be_interrupted(new_kernel):
    with new_kernel() as kernel:
        asked = kernel.client.execute('println!("looping"); while std::hint::black_box(true) {}')
        while kernel.client.get_iopub_msg(timeout=300)["content"].get("text") != "looping\n":
            pass
        kernel.manager.interrupt_kernel()
        while (reply := kernel.client.get_shell_msg(timeout=300))["parent_header"][
            "msg_id"
        ] != asked:
            pass
        assert reply["content"]["evalue"] == "You stopped this cell."
        assert kernel.run("Position::tower(2, Peg::A).is_ok()").text == "true"


def test_an_evcxr_toml_in_the_notebooks_folder_changes_nothing(new_kernel, tmp_path):
    (tmp_path / "evcxr.toml").write_text('[evcxr]\n[dependencies]\nno-such-crate = "1"\n')
    (tmp_path / "mine.txt").write_text("mine")
    read = 'std::fs::read_to_string("mine.txt").unwrap()'
    with new_kernel(cwd=tmp_path) as kernel:
        assert kernel.run("check_answer(7, fewest(3))").text.startswith("passed")
        assert kernel.run(read).text == '"mine"'
        kernel.attempt("std::process::abort();")
        assert kernel.run(read).text == '"mine"'


def test_a_flood_of_output_comes_in_few_messages_and_is_cut_short(kernel):
    messages = []
    flood = 'for n in 0..30_000 { println!("{n:50}"); };'
    kernel.client.execute_interactive(flood, output_hook=messages.append, timeout=300)
    texts = [message["content"]["text"] for message in messages if message["msg_type"] == "stream"]
    assert len(texts) < 3_000 and texts[0].split()[0] == "0"
    assert texts[-1] == "This cell has printed over 1 MB, so the rest is not shown.\n"
    assert kernel.run('println!("again");').stdout == "again\n"


def test_an_interrupt_while_nothing_runs_costs_nothing(kernel):
    kernel.run("let kept = 7;")
    kernel.manager.interrupt_kernel()
    assert kernel.run("kept").text == "7"


def test_other_requests_of_a_front_end_are_answered(new_kernel):
    with new_kernel() as kernel:
        client, wait = kernel.client, {"reply": True, "timeout": 300}
        matches = client.complete("check_recu", **wait)["content"]["matches"]
        assert any(match.startswith("check_recurrence") for match in matches)
        found = client.inspect("fewest(", **wait)["content"]["data"]["text/plain"]
        assert "How many moves" in found
        assert client.comm_info(**wait)["content"]["comms"] == {}
        assert "Vec<i32>" in kernel.run("let list = vec![1];").text + kernel.run(":vars").text


def test_a_cell_can_ask_for_input(kernel):
    ask = """{
        println!("EVCXR_INPUT_REQUEST:Disks?");
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        assert_eq!(line.trim(), "12");
    };"""
    said = []
    reply = kernel.client.execute_interactive(
        ask,
        allow_stdin=True,
        stdin_hook=lambda asked: kernel.client.input("12"),
        output_hook=lambda message: said.append(message["content"].get("text", "")),
        timeout=300,
    )
    assert (reply["content"]["status"], "".join(said)) == ("ok", "")


def test_a_killed_kernels_scratch_is_swept_and_a_live_ones_is_not(new_kernel, tmp_path):
    # A shared EVCXR_TMPDIR would make kernels return each other's answers.
    env = os.environ | {"HANOI_TMPDIR": str(tmp_path), "EVCXR_TMPDIR": str(tmp_path / "shared")}
    with new_kernel(env=env) as killed:
        [left] = tmp_path.iterdir()
        with new_kernel(env=env) as live:
            assert left.exists()
            assert [killed.run("1").text, live.run("2").text] == ["1", "2"]
        os.killpg(killed.manager.provisioner.pgid, signal.SIGKILL)
        while killed.manager.is_alive():
            time.sleep(0.05)
    assert left.exists()
    with new_kernel(env=env):
        assert not left.exists()
