//! Marking what was typed into a sheet on the screen. docs/hand-in.md gives the answers' ids.

use serde_json::{Map, Value};

use crate::document::{Edition, Worksheet};
use crate::export::Marking;
use crate::front::is_english;
use crate::model::{Block, Inline, Question, plain};
use crate::number::Number;
use crate::walk::{Node, walk};
use hanoi_lab_core::check::{Mistake, Verdict, check_answer};
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::view::escape;

const CHOICE: &str = "Choice";
/// The pegs of one move.
const MOST_LETTERS: usize = 2;

/// One question, or all the gaps that stand outside the questions.
pub struct MarkedQuestion {
    /// In the author's order. A shuffled sheet prints another.
    pub number: Option<usize>,
    pub printed_number: Option<usize>,
    pub points: Option<f64>,
    /// Its paragraphs, as HTML.
    pub prompt: String,
    pub fields: Vec<MarkedField>,
    /// The known mistake behind a choice that was marked.
    pub mistake: Option<Mistake>,
}

/// One blank, figure, box or set of choices.
pub struct MarkedField {
    /// Such as `Blank 2`.
    pub label: String,
    pub typed: String,
    /// What the key has, as HTML.
    pub key: String,
    /// `None` if only a person can tell.
    pub is_right: Option<bool>,
}

impl MarkedField {
    /// In another language, short words look like pegs, as in "de A a C".
    fn allow_for_other_words(&mut self) {
        let letters = |text: &str| text.matches(char::is_alphabetic).count();
        if self.label != CHOICE && letters(&self.typed) > letters(&self.key).min(MOST_LETTERS) {
            self.is_right = self.is_right.filter(|&is_right| is_right);
        }
    }
}

type Answers = Map<String, Value>;

impl Worksheet {
    pub fn mark(&self, answers: &Answers) -> Vec<MarkedQuestion> {
        let mut marked = Vec::from_iter(
            self.questions()
                .map(|it| mark_question(&self.phrases, it, answers)),
        );
        marked.sort_by_key(|question| question.number);
        let mut outside = self.blocks(Edition::Key).to_vec();
        outside.retain(|block| !matches!(block, Block::Question(_)));
        marked.push(MarkedQuestion {
            number: None,
            printed_number: None,
            points: None,
            prompt: String::new(),
            fields: mark_gaps(&outside, "", answers),
            mistake: None,
        });
        marked.retain(|question| !question.fields.is_empty());
        if !is_english(&self.front.language) {
            let fields = marked.iter_mut().flat_map(|it| &mut it.fields);
            fields.for_each(MarkedField::allow_for_other_words);
        }
        marked
    }
}

fn typed(answers: &Answers, id: &str) -> String {
    let text = answers.get(id).and_then(Value::as_str);
    text.unwrap_or_default().trim().to_owned()
}

fn mark_question(phrases: &Phrases, question: &Question, answers: &Answers) -> MarkedQuestion {
    let prefix = format!("q{}.", question.number);
    let asked = question.choices.iter().flat_map(|it| &it.content);
    let asked: Vec<_> = question.prompt.iter().chain(asked).cloned().collect();
    let mut fields = mark_gaps(&asked, &prefix, answers);
    let mut mistake = None;
    if !question.choices.is_empty() {
        let given = answers.get(&format!("{prefix}choice"));
        let given = given.and_then(Value::as_array).into_iter().flatten();
        let given: Vec<_> = given.filter_map(Value::as_str).collect();
        let (mut chosen, mut right) = (Vec::new(), Vec::new());
        for (letter, choice) in ('a'..='z').map(String::from).zip(&question.choices) {
            right.extend(choice.is_correct().then(|| letter.clone()));
            if given.contains(&letter.as_str()) {
                mistake = mistake.or_else(|| explained_mistake(phrases, choice.feedback.get()));
                chosen.push(letter);
            }
        }
        fields.push(MarkedField {
            label: CHOICE.to_owned(),
            is_right: Some(chosen == right),
            typed: chosen.join(", "),
            key: right.join(", "),
        });
    }
    if question.lines > 0 {
        let typed = typed(answers, &format!("{prefix}text"));
        let marking = question.expected.get().as_ref().map(Marking::of_expected);
        // A box may hold the working too, with the right answer somewhere in it.
        let is_bare = typed.split_whitespace().count() <= 2;
        let is_right = marking.and_then(|marking| compare(&typed, &marking));
        fields.push(MarkedField {
            label: "Answer".to_owned(),
            is_right: is_right.filter(|&is_right| is_right || is_bare),
            key: paragraphs(question.answer.get()),
            typed,
        });
    }
    MarkedQuestion {
        number: Some(question.written_number),
        printed_number: Some(question.number),
        points: question.points.map(f64::from),
        prompt: paragraphs(&question.prompt),
        fields,
        mistake,
    }
}

fn mark_gaps(blocks: &[Block], prefix: &str, answers: &Answers) -> Vec<MarkedField> {
    let (mut blanks, mut figures) = (Vec::new(), Vec::new());
    walk(blocks, &mut |node| match node {
        Node::Inline(Inline::Blank(blank)) => {
            let number = blanks.len() + 1;
            let key = blank.answer.get();
            let typed = typed(answers, &format!("{prefix}blank{number}"));
            let is_right = match Marking::of_blank(key) {
                Some(marking) => compare(&typed, &marking),
                None => is_same(&typed, &plain(key)).then_some(true),
            };
            blanks.push(MarkedField {
                label: format!("Blank {number}"),
                key: html(key),
                typed,
                is_right,
            });
        }
        Node::Block(Block::Figures { figures: all }) => {
            for figure in all.iter().filter(|figure| figure.to_complete) {
                let number = figures.len() + 1;
                figures.push(MarkedField {
                    label: format!("Figure {number}"),
                    typed: typed(answers, &format!("{prefix}figure{number}")),
                    key: escape(figure.shown().1),
                    is_right: None,
                });
            }
        }
        _ => {}
    });
    blanks.into_iter().chain(figures).collect()
}

fn is_same(typed: &str, key: &str) -> bool {
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
    !typed.is_empty() && words(typed) == words(key)
}

/// Words and formulas have more right forms than any list, so those are never called wrong.
fn compare(typed: &str, marking: &Marking) -> Option<bool> {
    let (Marking::Number { accepted, .. } | Marking::Text { accepted }) = marking;
    let verdict = check_answer(typed, marking.model()).verdict();
    if verdict == Verdict::Passed || accepted.iter().any(|form| is_same(typed, form)) {
        return Some(true);
    }
    match marking {
        Marking::Number { least, most, .. } => {
            let [least, most] = [least, most].map(|it| Number::parse(it).map(|it| it.value));
            let is_exact = least == most && least.as_ref().is_some_and(|it| it.is_integer());
            let range = least..=most;
            let fits =
                |text: &str| Number::parse(text).is_some_and(|it| range.contains(&Some(it.value)));
            match Number::parse(typed) {
                _ if fits(typed) => Some(true),
                // The comma in 2,125 may be a decimal point.
                _ if !is_exact && fits(&typed.replace(',', ".")) => None,
                Some(_) if !is_exact => Some(false),
                _ => (is_exact && verdict == Verdict::Wrong).then_some(false),
            }
        }
        Marking::Text { .. } => {
            let is_certain = [marking.model(), typed].into_iter().all(has_no_words);
            (is_certain && verdict == Verdict::Wrong).then_some(false)
        }
    }
}

/// Whether a text is only pegs, moves and numbers, alone or as the arguments of a call.
fn has_no_words(text: &str) -> bool {
    let call = text.strip_suffix(')').and_then(|it| it.split_once('('));
    let text = call.filter(|it| it.1.contains(',')).map_or(text, |it| it.1);
    let is_peg = |letter: char| matches!(letter.to_ascii_uppercase(), 'A'..='H');
    let mut words = text.split(|c: char| c.is_whitespace() || ",;→->'\"".contains(c));
    words.all(|word| {
        ["to", "and"].contains(&word)
            || word.chars().all(|c| c.is_ascii_digit())
            || word.len() <= 2 && word.chars().all(is_peg)
    })
}

/// A choice that was made from a known mistake has that mistake's explanation as its feedback.
fn explained_mistake(phrases: &Phrases, feedback: &[Block]) -> Option<Mistake> {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let mut said = String::new();
    walk(feedback, &mut |node| {
        if let Node::Block(Block::Paragraph { content }) = node {
            said += &letters(&plain(content));
        }
    });
    Mistake::all().find(|mistake| said.contains(&letters(&mistake.text_in(phrases).explanation)))
}

/// The paragraphs and equations alone, which is enough to recall a question.
fn paragraphs(blocks: &[Block]) -> String {
    let piece = |block: &Block| match block {
        Block::Paragraph { content } => format!("<p>{}</p>", html(content)),
        Block::Equation(math) => math.mathml.clone(),
        Block::List { items, .. } => {
            let item = |item: &Vec<Block>| format!("<li>{}</li>", paragraphs(item));
            format!(
                "<ol type=\"a\">{}</ol>",
                String::from_iter(items.iter().map(item))
            )
        }
        _ => String::new(),
    };
    blocks.iter().map(piece).collect()
}

/// A blank shows no answer.
fn html(content: &[Inline]) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Math(math) => math.mathml.clone(),
        Inline::Code { text } => format!("<code>{}</code>", escape(text)),
        Inline::Emphasis { content } | Inline::Strong { content } => html(content),
        other => escape(&plain(std::slice::from_ref(other))),
    };
    content.iter().map(piece).collect()
}
