//! The fixed words that layout templates ask for by name.

use std::collections::BTreeMap;

use tera::{Kwargs, State, Tera, Value};

use hanoi_lab_core::phrases::{Arg, Phrases};

/// The roles of a team, as the catalog names them.
const ROLES: [&str; 4] = ["manager", "recorder", "presenter", "reflector"];
pub const TEAM_SIZE: usize = ROLES.len();

/// Each role of a team, with its duty.
pub fn roles(phrases: &Phrases) -> [[String; 2]; TEAM_SIZE] {
    ROLES.map(|role| ["", "-duty"].map(|end| phrases.get(&format!("page-{role}{end}"))))
}

/// The phrases of one group, such as `page`, under names such as `finished_early`.
pub fn group(phrases: &Phrases, group: &str) -> BTreeMap<String, String> {
    let entry = |id: &str| {
        let name = id.strip_prefix(group)?.strip_prefix('-')?;
        Some((name.replace('-', "_"), phrases.get(id)))
    };
    Phrases::ids().filter_map(entry).collect()
}

/// Lets HTML templates write `word(name="stop")` and `phrase(id="screen-answer-to", number=3)`.
/// A component cannot see a global variable.
pub fn register(tera: &mut Tera, phrases: &Phrases) {
    let words = group(phrases, "page");
    tera.register_function("word", move |args: Kwargs, _: &State| {
        let name: &str = args.must_get("name")?;
        let unknown = || tera::Error::message(format!("there is no fixed word `{name}`"));
        words.get(name).cloned().ok_or_else(unknown)
    });
    register_phrase(tera, phrases);
}

pub fn register_phrase(tera: &mut Tera, phrases: &Phrases) {
    let phrases = phrases.clone();
    tera.register_function("phrase", move |args: Kwargs, _: &State| {
        phrase(&phrases, &args)
    });
}

/// The phrase that the argument `id` names, with the other arguments as its values.
fn phrase(phrases: &Phrases, args: &Kwargs) -> tera::TeraResult<String> {
    let id: &str = args.must_get("id")?;
    if !Phrases::ids().any(|known| known == id) {
        return Err(tera::Error::message(format!("there is no phrase `{id}`")));
    }
    let given: Vec<(String, &Value)> = args
        .iter()
        .map(|(name, it)| (name.to_string(), it))
        .collect();
    let values = given.iter().map(|(name, value)| {
        let arg = value.as_u128().map_or(Arg::Text(value), Arg::Count);
        (name.as_str(), arg)
    });
    Ok(phrases.with(id, &Vec::from_iter(values)))
}
