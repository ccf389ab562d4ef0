//! Sheets in a teacher's own language.

use std::collections::BTreeSet;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Desk, between, blanks, without_tags};

/// Every component, figure and block, with no word of the author's in Latin letters.
const EVERYTHING: &str = r#"
[% set p = puzzle(disks=3) %]
[% set ring = puzzle(disks=2, rules="cyclic") %]
[% set r = run(call="fib(3)") %]
[% set search = run(call="binary_search([2, 5, 8], 8)") %]
[% set t = recurrence(rule="2T(n/2) + n", base="T(1) = 0") %]
[% set step = move(puzzle=p, number=2) %]
[% set wrong = mistake(puzzle=p, id="cut-short") %]
::: model "Ж" minutes=5
[= step.text =] [= wrong.name =] [= wrong.question =] $\sum_{i=1}^n \frac{\sqrt{x_i^2}}{2^{n-1}} \le T(n)$

[= pegs(puzzle=ring, roles=true) =] [= filmstrip(puzzle=ring, after=[0, 1], blank=[1]) =]

[= tree(puzzle=p, depth=1, counts=true) =] [= tree(run=r, depth=1, counts=true) =]

[= ruler(puzzle=p) =] [= hypercube(puzzle=p) =] [= state_graph(puzzle=p) =] [= flowchart() =]

[= unrolled(puzzle=p) =] [= unrolled(recurrence=t, n=4) =]

[= growth(disks=4, scale="log") =] [= monsters(position="BBA") =]
:::
[= <list_moves puzzle={puzzle(disks=2, pegs=4)} tags="explore key points=2" /> =]
[= <list_moves puzzle={puzzle(disks=2, rules="adjacent")} last={3} /> =]
[= <choose_moves puzzle={p} tags="invent misconception" /> =]
[= <choose_moves puzzle={p} last={4} name="b" /> =]
[= <draw_pegs puzzle={ring} /> =]
[= <fill_tree puzzle={p} moves={true} /> =]
[= <fill_tree run={r} blanks={1} /> =]
[= <fill_stack puzzle={p} /> =]
[= <fill_stack run={search} blank_results={true} /> =]
[= <fill_table puzzle={p} /> =]
[= <fill_terms recurrence={t} /> =]
[= <find_fault puzzle={p} /> =]
::: marking
Ж
:::
::: stop minutes=2
Ж
::: extra
Ж
:::
"#;

/// What the solvers' code and the formulas say.
const CODE: &str = "tower source inter dest move_disk Peg return fib binary_search items";

fn activity(language: &str, settings: &str, body: &str) -> String {
    format!("+++\ntitle = \"Ж\"\nlanguage = \"{language}\"\n{settings}\n+++\n{body}")
}

/// A folder with an activity, and a catalog that has only these `phrases`.
fn desk(language: &str, phrases: &str, body: &str) -> Desk {
    let desk = Desk::new();
    desk.write("a.md", activity(language, "", body));
    desk.write(&format!("{language}.ftl"), phrases);
    desk
}

/// The English catalog, with each Latin letter of its text changed for a Cyrillic one.
fn in_cyrillic(catalog: &str) -> String {
    let line = |line: &str| {
        let is_setting = line.starts_with("commas-in-numbers");
        let start = match line.trim_start().chars().next() {
            _ if is_setting || line.starts_with('#') => line.len(),
            Some('[' | '*') => line.find(']').unwrap(),
            _ if line.starts_with(' ') => 0,
            _ => line.find('=').unwrap_or(0),
        };
        let mut is_value = false;
        let letter = |(at, c): (usize, char)| {
            is_value = c == '$' || is_value && c.is_ascii_alphabetic();
            match c.is_ascii_alphabetic() && at >= start && !is_value {
                true => char::from_u32(u32::from(c.to_ascii_lowercase()) - 97 + 0x430).unwrap(),
                false => c,
            }
        };
        line.char_indices().map(letter).collect::<String>() + "\n"
    };
    catalog.lines().map(line).collect()
}

fn english_in(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
    let is_word = |word: &&str| word.matches(char::is_lowercase).count() > 2;
    let words = words.filter(is_word).filter(|word| !CODE.contains(word));
    words.map(str::to_owned).collect()
}

/// All that a page shows or says, with the labels in its figures.
fn all_said(page: &str) -> String {
    let body = page.split("</style>").nth(1).unwrap();
    let body = body.split("<script>").next().unwrap();
    let mut said = vec![between(body, ">", "<").join(" ")];
    for name in ["alt", "aria-label", "title", "placeholder"] {
        said.extend(between(body, &format!(" {name}=\""), "\""));
    }
    for figure in between(body, "svg+xml;base64,", "\"") {
        let svg = String::from_utf8(BASE64_STANDARD.decode(figure).unwrap()).unwrap();
        said.extend(between(&svg, ">", "<"));
    }
    said.extend(between(page, "content: \"", "\"").into_iter().take(3));
    said.join(" ").replace("&quot;", "")
}

#[test]
fn a_translated_catalog_leaves_no_english_in_any_edition_or_format() {
    let desk = Desk::new();
    desk.run(&["--copy-catalog", "ru.ftl"]).ok();
    desk.write("ru.ftl", in_cyrillic(&desk.read("ru.ftl")));
    let settings = "objectives = [\"Ж\"]\nmaterials = [\"Ж\"]\nnotebook = \"Ж\"";
    desk.write("a.md", activity("ru", settings, EVERYTHING));
    let run = desk.run(&["a.md", "--format", "html,pdf,docx"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let mut texts = Vec::new();
    for name in ["a", "a-key", "a-notes"] {
        texts.push(all_said(&desk.read(&format!("{name}.html"))));
        texts.push(desk.text(&format!("{name}.pdf")));
        let file = std::fs::File::open(desk.path(&format!("{name}.docx"))).unwrap();
        let mut package = zip::ZipArchive::new(file).unwrap();
        for part in ["word/document.xml", "word/footer.xml"] {
            let mut xml = String::new();
            package
                .by_name(part)
                .unwrap()
                .read_to_string(&mut xml)
                .unwrap();
            texts.push(between(&xml, ">", "<").join(" "));
        }
    }

    let quiz = "[= <fill_table puzzle={puzzle()} /> =]\n::: question\nЖ\n::: answer\nЖ\n:::\n";
    desk.write("q.md", activity("ru", "kind = \"quiz\"\nminutes = 5", quiz));
    desk.write("class.txt", "Ж Ж\nД Д\nЯ Я\nЮ Ю\nЭ Э\nЩ Щ\n");
    let flags = [
        "--roster",
        "class.txt",
        "--teams",
        "--variants",
        "2",
        "-o",
        "set",
    ];
    desk.run(&[&["q.md", "--format", "html,md"], &flags[..]].concat())
        .ok();
    for name in ["sheets/q-Ж-Ж", "keys/q-1-key", "keys/q-answer-grid"] {
        texts.push(all_said(&desk.read(&format!("set/{name}.html"))));
        texts.push(
            desk.read(&format!("set/{name}.md"))
                .split("<!--")
                .take(1)
                .collect(),
        );
    }
    let left = english_in(&texts.join(" ").replace("ins>", ""));
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn spanish_is_built_in_and_whole() {
    let desk = Desk::new();
    desk.write("a.md", activity("es-MX", "", EVERYTHING));
    let run = desk.html(&[]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let sheet = desk.read("a.html");
    for words in [
        "la solución para 2 discos de A a D con 4 postes.",
        "(2 puntos)",
        "Modelo 1",
        "El poste A tiene los discos 2, 1.",
        "Descargar para entregar",
    ] {
        assert!(sheet.contains(words), "{words}");
    }
}

#[test]
fn the_spanish_activity_has_the_numbers_of_the_english_one() {
    let desk = Desk::new();
    for seed in ["1", "2", "3", "4", "5", "6", "7", "8"] {
        let [english, spanish] = ["recursive-strategy", "recursive-strategy-es"].map(|name| {
            desk.run(&[name, "--format", "html", "--seed", seed]).ok();
            let key = desk.main(&format!("{name}-key.html")).replace(',', "");
            let key = key.replace(" checked>", ">0");
            let text = between(&key, ">", "<").join(" ");
            // Spanish starts no sentence here with the word "A".
            let text = text.replace("A tower", "").replace("A plan", "");
            let words = text.replace("A  ", "").replace("Hanói", "");
            let words = words.split(|c: char| !c.is_alphanumeric());
            let is_fact = |it: &&str| it.parse::<u64>().is_ok() || ["B", "C"].contains(it);
            words.filter(is_fact).collect::<Vec<_>>().join(" ")
        });
        assert!(english.len() > 500);
        assert_eq!(english, spanish, "{seed}");
    }
    desk.run(&["recursive-strategy-es", "--format", "html"])
        .ok();
    assert!(
        desk.read("recursive-strategy-es.html")
            .contains("modelo de IA")
    );
}

#[test]
fn plurals_follow_the_language_for_counts_of_any_size() {
    let forms = "[one] { $count } ход\n [few] { $count } хода\n *[many] { $count } ходов";
    let phrases = format!("commas-in-numbers = no\nmoves = {{ $count ->\n {forms}\n }}\n");
    let counts = "[1, 2, 5, 11, 21, 1022, 2 ** 64 - 1, 2 ** 64 + 5]";
    let body = format!("[% for n in {counts} %][= phrase(id=\"moves\", count=n) =]; [% endfor %]");
    let desk = desk("ru", &phrases, &(body + "[= 1234 | commas =]"));
    desk.html(&[]).ok();
    assert_eq!(
        without_tags(&desk.main("a.html")).trim(),
        "1 ход; 2 хода; 5 ходов; 11 ходов; 21 ход; 1022 хода; 18446744073709551615 ходов; \
         18446744073709551621 ход; 1234"
    );
}

#[test]
fn what_a_catalog_lacks_is_in_english_and_is_named() {
    let body = "[% set p = puzzle(disks=1) %]\n::: model\n[= p.text | blank =]\n:::\n";
    let desk = desk("ja", "page-model = モデル", body);
    assert!(
        desk.html(&[])
            .stderr
            .contains("ja.ftl lacks format, commas-in-numbers, page-stop and ")
    );
    let key = desk.main("a-key.html");
    assert!(key.contains("モデル 1"));
    assert_eq!(blanks(&key), ["1 disk from A to C"]);

    desk.write("a.md", activity("fr", "", body));
    let run = desk.html(&[]);
    assert!(run.status == 0 && run.stderr.contains("--copy-catalog fr.ftl"));
}

#[test]
fn a_few_phrases_can_be_changed_and_stay_text() {
    let phrases = "page-stop = <b>Alto</b> #panic()\npage-page = l'\"</style>\n";
    let desk = desk("es", phrases, "::: stop\nЖ\n:::\n");
    let run = desk.run(&["a.md", "--format", "html,pdf"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let page = desk.read("a.html");
    assert!(page.contains("&lt;b&gt;Alto") && page.matches("</style>").count() == 1);
    let text = desk.text("a.pdf");
    assert!(text.contains("<b>Alto</b> #panic()") && text.contains("Portavoz"));
}

#[test]
fn a_faulty_catalog_is_refused_at_its_line() {
    let deep = format!("page-stop = {}", "{".repeat(100_000));
    for (phrase, cause) in [
        ("page-stopp = Halte", "did you mean `page-stop`?"),
        ("page-arrêt = Halte", "this is not Fluent"),
        ("modele = Modèle", "translate only the text after"),
        ("page-stop = { $x", "this is not Fluent"),
        ("page-model = Encore", "`page-model` is given twice"),
        ("move = disque { $disque }", "Unknown variable: $disque"),
        ("move = { $disk } de { $from }", "leaves out `{ $to }`"),
        ("page-stop = { page-stop }", "Cyclical"),
        (
            "disks = { $count ->\n [one] { $n }\n *[other] { $count }\n }",
            "$n",
        ),
        ("commas-in-numbers = non", "write `yes` or `no`"),
        ("format = 2", "update Hanoi Lab"),
        (&deep, "over 20 deep"),
    ] {
        let desk = desk("fr", &format!("page-model = Modèle\n\n{phrase}\n"), "Ж");
        let run = desk.html(&[]);
        assert!(
            run.stderr.contains(cause) && run.stderr.contains("fr.ftl:3"),
            "{}",
            run.stderr
        );
        assert_eq!((run.status, desk.files().len()), (2, 2));
    }
}

#[test]
fn a_copy_of_a_catalog_replaces_no_translation() {
    let desk = desk("es", "page-model = Mío", "Ж");
    assert!(
        desk.run(&["--copy-catalog", "es"])
            .stderr
            .contains("already exists")
    );
    assert!(
        desk.run(&["--copy-catalog", "words.ftl"])
            .stderr
            .contains("as in fr.ftl")
    );
    desk.run(&["--copy-catalog", "es-AR.ftl"]).ok();
    assert!(desk.read("es-AR.ftl").contains("page-model = Modelo"));
}

#[test]
fn a_code_gives_its_key_in_the_words_that_its_sheet_had() {
    let body = "[= <choose_moves puzzle={puzzle(disks=2, rules=\"adjacent\")} /> =]";
    let desk = desk("es", "", body);
    desk.html(&[]).ok();
    // The second is what the first release printed for this file.
    for (code, words) in [
        (desk.code("a.html"), "solo entre postes vecinos"),
        ("00000-0BDNQ".to_owned(), "neighbours only"),
    ] {
        let written = desk.html(&["--key", &code]).ok();
        assert!(desk.read(written.trim()).contains(words));
    }
}
