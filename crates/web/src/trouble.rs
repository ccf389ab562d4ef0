//! What to tell a student whose Python could not be tried.

use crate::python::Trouble;
use crate::reply::verbatim;
use hanoi_lab_core::check::Outcome;
use hanoi_lab_core::view::Panel;

/// `starter` is the code that the student began with, which has the function's first line.
pub(crate) fn changed_head(headline: &str, name: &str, starter: &str) -> Panel {
    let mut heads = starter.lines();
    let head = heads.find(|line| crate::python::functions(line).any(|found| found == name));
    let mut panel = Panel::new(Outcome::NotYet, headline);
    panel.findings.extend(head.map(|line| {
        format!(
            "It must begin with the line `{line}` with no space before it. If you have deleted \
             that, Ctrl+Z brings it back."
        )
    }));
    panel
}

pub(crate) fn explain(trouble: Trouble, starter: &str) -> Panel {
    match trouble {
        Trouble::Syntax(message) => Panel {
            picture: verbatim(&message),
            ..Panel::new(
                Outcome::Unreadable,
                "Python cannot read your code. Fix the line below, and try again.",
            )
        },
        Trouble::Stopped(why) => Panel::new(Outcome::NotYet, &why),
        Trouble::Unfit(name) => {
            let headline = "I cannot try your function, because its first line has changed.";
            changed_head(headline, &name, starter)
        }
        Trouble::Result {
            call,
            given,
            wanted,
        } => {
            let headline = format!("`{call}` gives `{given}`, but it should give {wanted}.");
            let mut panel = Panel::new(Outcome::Wrong, &headline);
            let finding = if given == "None" {
                "A call gives `None` if it ends without `return` and a value. Printing a value \
                 does not return it."
            } else if given.contains('.') && given.parse::<f64>().is_ok() {
                "In Python `/` can give a fraction. To divide and round down, write `//`."
            } else {
                return panel;
            };
            panel.findings.push(finding.to_owned());
            panel
        }
    }
}
