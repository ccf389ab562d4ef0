//! The pages: one for each student, and one for the teacher. Tera escapes all that it is given,
//! apart from what a template marks `safe`.

mod class;
mod student;

pub(super) use class::ClassPage;

use serde_json::Value;
use tera::{Context, Tera};

pub(super) struct Pages {
    tera: Tera,
    title: String,
}

impl Pages {
    pub fn new(title: &str) -> Self {
        let mut tera = Tera::new();
        let templates = [
            ("student.html", include_str!("student.html")),
            ("class.html", include_str!("class.html")),
        ];
        (tera.add_raw_templates(templates)).expect("the templates are valid");
        Self {
            tera,
            title: title.to_owned(),
        }
    }

    fn render(&self, template: &str, page: &Value) -> String {
        let mut context = Context::new();
        context.insert("title", &self.title);
        context.insert("style", include_str!("page.css"));
        context.insert("page", page);
        (self.tera.render(template, &context)).expect("the page has all that its template names")
    }
}
