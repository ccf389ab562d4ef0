//! The fixed words on a page. Every format takes them from here.

use std::collections::BTreeMap;

use tera::{Kwargs, State, Tera};

pub const MODEL: &str = "Model";
pub const STOP: &str = "Stop and report out";
pub const FINISHED_EARLY: &str = "Finished early?";
pub const MINUTES: &str = "min";
pub const POINT: &str = "point";
pub const POINTS: &str = "points";
pub const VERSION: &str = "Version";
pub const SCORE: &str = "Score";
pub const MARKING: &str = "Marking:";

/// The roles of a team, each with its duty.
pub const ROLES: [(&str, &str); 4] = [
    ("Manager", "keeps time; gets everyone’s view"),
    ("Recorder", "writes what the team agrees"),
    ("Presenter", "speaks and asks for the team"),
    ("Reflector", "notes how the team works"),
];

/// The words by the names that templates use.
pub fn by_name() -> BTreeMap<&'static str, &'static str> {
    BTreeMap::from([
        ("model", MODEL),
        ("stop", STOP),
        ("finished_early", FINISHED_EARLY),
        ("minutes", MINUTES),
        ("point", POINT),
        ("points", POINTS),
        ("version", VERSION),
        ("score", SCORE),
    ])
}

/// Lets HTML templates write `word(name="stop")`. A component cannot see a global variable.
pub fn register(tera: &mut Tera) {
    let words = by_name();
    tera.register_function("word", move |args: Kwargs, _: &State| {
        let name: &str = args.must_get("name")?;
        let unknown = || tera::Error::message(format!("there is no fixed word `{name}`"));
        words.get(name).copied().ok_or_else(unknown)
    });
}
