//! The guards, tried only on files, processes and listeners that these tests set up.

use std::collections::BTreeMap;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::*;

/// A program that solves the puzzle only if `action` fails.
fn unless(action: &str) -> String {
    format!(
        "import os, socket\ntry:\n    {action}\nexcept (OSError, KeyError):\n    pass\nelse:\n    raise SystemExit\n{RIGHT}"
    )
}

#[test]
fn a_program_reaches_nothing_that_is_not_its_own() {
    let class = Class::new("");
    let path = |name| class.path(name).display().to_string();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(path("stream")).unwrap();
    let _datagrams = std::os::unix::net::UnixDatagram::bind(path("datagrams")).unwrap();
    let mut sleeper = Command::new("sleep").arg("60").spawn().unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let (key, other) = (path("key.txt"), sleeper.id());
    let actions = [
        format!("open({key:?}).read()"),
        format!("open({:?}).read()", path("in/100.py")),
        format!("os.listdir({:?})", path("in")),
        format!("open({:?}, 'w')", path("new.txt")),
        format!("open({key:?}, 'a').write('x')"),
        format!("os.truncate({key:?}, 1)"),
        format!("os.chmod({key:?}, 0o600)"),
        format!("os.utime({key:?}, (0, 0))"),
        format!("os.remove({:?})", path("spare.txt")),
        format!("socket.create_connection(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        format!(
            "socket.socket(socket.AF_UNIX).connect({:?})",
            path("stream")
        ),
        format!(
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {:?})",
            path("datagrams")
        ),
        format!("os.kill({other}, 0)"),
        format!("open('/proc/{other}/environ').read()"),
        "os.environ['TEACHERS_SECRET']".to_owned(),
    ];
    let mut roster = "name,id\n".to_owned();
    for (id, action) in (100..).zip(&actions) {
        roster += &format!("Student {id},{id}\n");
        class.write(&format!("in/{id}.py"), unless(action));
    }
    class.write("class.csv", roster);
    class.write("key.txt", "secret");
    class.write("spare.txt", "");
    let mode = || fs::metadata(&key).unwrap().permissions().mode();
    let before = mode();
    let grade = |flags| run(class.command(flags).env("TEACHERS_SECRET", "x")).ok();
    grade(&[]);
    assert_eq!(class.column("score"), vec!["1"; actions.len()]);
    assert_eq!(
        (class.read("key.txt"), mode()),
        ("secret".to_owned(), before)
    );
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err() && !class.path("new.txt").exists());
    // Each action works without the sandbox, so it was the sandbox that stopped it.
    grade(&["--no-sandbox"]);
    assert_eq!(class.column("score"), vec!["0"; actions.len()]);
    sleeper.kill().unwrap();
    sleeper.wait().unwrap();
}

#[test]
fn a_compiler_cannot_read_the_teachers_files_either() {
    let class = Class::new(ROSTER);
    class.write("key.txt", "the_secret");
    let key = class.path("key.txt");
    class.write("in/1001.c", format!("#include {key:?}\nint main() {{}}"));
    class.write(
        "in/1002.rs",
        format!("fn main() {{ compile_error!(include_str!({key:?})); }}"),
    );
    let pages = || ["Ann-Lee", "Bo-Chen"].map(|it| class.read(&format!("out/feedback/{it}.html")));
    class.grade(&[]).ok();
    assert!(pages().iter().all(|page| !page.contains("the_secret")));
    class.grade(&["--no-sandbox"]).ok();
    assert!(pages().iter().all(|page| page.contains("the_secret")));
}

#[test]
fn a_right_program_may_use_its_own_folder_threads_and_the_shell() {
    let start = "import os, subprocess, tempfile, threading\nos.system('clear')\n\
        subprocess.run(['true'], check=True)\nopen('moves.txt', 'w').write('x')\n\
        tempfile.TemporaryFile().write(b'x')\nthreading.Thread(target=list).start()\n";
    let class = Class::with(ROSTER, &[("1001.py", format!("{start}{RIGHT}"))]);
    class.grade(&[]).ok();
    assert_eq!(class.results()[0], "1 marked");
}

#[test]
fn each_limit_stops_only_the_program_that_passes_it() {
    const WAIT: &str = "\nimport signal\nsignal.pause()";
    let programs = [
        (
            format!("import os\nfor _ in range(40):\n    if os.fork() == 0: break{WAIT}"),
            "over 32 processes",
        ),
        (
            format!("for n in range(3):\n    open(str(n), 'w').truncate(90 << 20){WAIT}"),
            "over 200 MB",
        ),
        (
            format!("for n in range(2100):\n    open(str(n), 'w'){WAIT}"),
            "over 2000 files",
        ),
        ("big = bytearray(2 << 30)".to_owned(), "ran out of memory"),
        (
            "while True:\n    print('x' * 1000000)".to_owned(),
            "printing 100 MB",
        ),
        (WAIT.to_owned(), "3 seconds"),
        (RIGHT.to_owned(), "✓ Right"),
    ];
    let class = Class::new(String::from_iter(
        ('A'..='G').map(|it| format!("Ann {it}\n")),
    ));
    for (name, (program, _)) in ('A'..).zip(&programs) {
        class.write(&format!("in/Ann {name}.py"), program);
    }
    class.grade(&["--time-limit", "3"]).ok();
    assert_eq!(class.column("score"), ["0", "0", "0", "0", "0", "0", "1"]);
    for (name, (_, cause)) in ('A'..).zip(&programs) {
        let page = class.read(&format!("out/feedback/Ann-{name}.html"));
        assert!(
            page.split("<script").next().unwrap().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn with_no_sandbox_code_runs_only_with_the_flag() {
    // This thread, and what it starts, now see a kernel without Landlock.
    let rules = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
    let absent = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, absent, processor).unwrap();
    let check = move || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        let class = Class::with(ROSTER, &[("1001.txt", RIGHT_LIST)]);
        class.grade(&[]).ok();
        let mark = class.path("ran");
        class.write("in/1002.py", format!("open({mark:?}, 'w')\n{RIGHT}"));
        class.grade(&[]).refused(&["Landlock", "--no-sandbox"]);
        assert!(!mark.exists());
        class.grade(&["--no-sandbox"]).ok();
        assert!(mark.exists() && class.column("score") == ["1", "1", "0"]);
    };
    std::thread::spawn(check).join().unwrap();
}
