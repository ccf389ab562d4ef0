//! An activity as its author wrote it, read once and ready to give any version.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::archive::Revision;
use crate::assets::Assets;
use crate::built_in::BuiltIn;
use crate::catalogs::Catalogs;
use crate::course::Course;
use crate::dialect::Dialect;
use crate::document::Worksheet;
use crate::expand::Program;
use crate::folder::{Folder, Reads, TEXT_LIMIT};
use crate::front::{Front, Kind};
use crate::material::Material;
use crate::model::Block;
use crate::notes;
use crate::order::shuffled;
use crate::parse::Parser;
use crate::runs::Runner;
use crate::source::{Source, Sources};
use crate::templates::{Component, Templates};
use crate::version::{Code, Version};
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::trace::Language;
use hanoi_lab_core::{Error, Result};
use hanoi_lab_files as files;

/// Shared freely between threads.
pub struct Activity {
    /// The file's name without `.md`, which names the output.
    pub name: String,
    pub front: Arc<Front>,
    pub(super) sources: Arc<Sources>,
    assets: Arc<Assets>,
    material: Material,
    components: Vec<Component>,
    catalogs: Catalogs,
    dialect: Dialect,
    /// The language of the solver's code, if the teacher has named one.
    language: Option<Language>,
    course: Arc<Course>,
    order: QuestionOrder,
    program: Program,
}

#[derive(Clone, Copy, PartialEq)]
enum QuestionOrder {
    AsWritten,
    Shuffled,
}

impl Activity {
    /// Opens a file, or else a built-in activity by name, or with neither the first activity.
    pub fn open(material: Material, wanted: Option<&Path>, templates: &Templates) -> Result<Self> {
        Self::open_noting(material, wanted, templates, Reads::default())
    }

    /// Like [`Activity::open`], noting in `reads` each other file that the activity asks for.
    pub fn open_noting(
        material: Material,
        wanted: Option<&Path>,
        templates: &Templates,
        reads: Reads,
    ) -> Result<Self> {
        let is_path = |path: &&Path| {
            path.is_file() || path.extension().is_some() || path.components().count() > 1
        };
        let (name, source, folder) = if let Some(path) = wanted.filter(is_path) {
            let source = Source {
                name: path.display().to_string(),
                text: files::read_text(path, TEXT_LIMIT)?,
            };
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let folder = Folder::at(path.parent().unwrap_or(Path::new("")), reads);
            (name.into_owned(), source, folder)
        } else {
            let BuiltIn { name, text, .. } =
                BuiltIn::find(material, wanted.map(Path::to_string_lossy).as_deref())?;
            let folder = Folder::BuiltIn(material.exercises);
            let source = Source {
                name: folder.display(&format!("{name}.md")),
                text,
            };
            (name, source, folder)
        };
        let components = templates.components();
        Self::new(
            material,
            &name,
            source,
            folder,
            components,
            Dialect::Current,
        )
    }

    fn new(
        material: Material,
        name: &str,
        source: Source,
        folder: Folder,
        components: Vec<Component>,
        dialect: Dialect,
    ) -> Result<Self> {
        let mut sources = Sources(vec![source]);
        let (front, front_lines) = Front::read(&sources)?;
        let program = Program::new(&mut sources, front_lines, &folder, &components, dialect)?;
        let catalogs = Catalogs::find(material, &folder, &front.language)?;
        let phrases = catalogs.phrases()?;
        Ok(Self {
            name: name.to_owned(),
            front: Arc::new(front),
            sources: Arc::new(sources),
            assets: Arc::new(Assets::new(folder, Arc::default(), phrases)),
            material,
            components,
            catalogs,
            dialect,
            language: None,
            course: Arc::default(),
            order: QuestionOrder::AsWritten,
            program,
        })
    }

    /// The included files and images that it has read from the disk so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        [self.assets.folder.files_read(), self.course.files.clone()].concat()
    }

    /// The fixed words, in the activity's language.
    pub fn phrases(&self) -> &Phrases {
        &self.assets.phrases
    }

    /// A warning, if some of those are in English on a sheet that is not.
    pub fn catalog_warning(&self) -> Option<String> {
        self.catalogs.warning(self.phrases())
    }

    /// Shows the solver in this language, and not in Rust.
    pub fn with_language(self, language: Option<Language>) -> Self {
        Self { language, ..self }
    }

    /// Puts the course's name, date and logo on every document.
    pub fn with_course(self, course: Course) -> Self {
        let course = Arc::new(course);
        Self { course, ..self }
    }

    /// Gives each version its own order of questions.
    pub fn with_shuffled_questions(self) -> Result<Self> {
        if self.front.kind == Kind::Activity {
            return Err(Error::new(
                "the questions of a team activity build on one another, so they cannot be shuffled",
            )
            .at(&self.sources.0[0].name)
            .with_hint(
                "leave out --shuffle-questions, or set `kind` to \"quiz\" or \"homework\"",
            ));
        }
        let order = QuestionOrder::Shuffled;
        Ok(Self { order, ..self })
    }

    /// Lets `run()` run the teacher's programs, if there is a `runner`.
    pub fn with_runner(self, runner: Option<Box<Runner>>) -> Self {
        runner
            .into_iter()
            .for_each(|runner| self.assets.runs.allow(runner));
        self
    }

    /// A warning, if the activity types what is true only of the solver in Rust.
    pub fn language_warning(&self) -> Option<String> {
        let language = self.language.filter(|&it| it != Language::Rust)?;
        let Source { name, text } = &self.sources.0[0];
        let lines: Vec<_> = text.lines().collect();
        let is_solver =
            |pair: &[&str]| pair[0].contains("```rust") && pair[1].contains("code(puzzle");
        let is_pinned = |pair: &[&str]| pair[1].contains("language=");
        let at = (lines.windows(2)).position(|pair| is_solver(pair) && !is_pinned(pair))?;
        Some(format!(
            "{name}:{}: this activity was written for Rust, and now shows {language}. Check each \
             line number that it types, or use `fence()` and `line()`: see `hanoi worksheet --guide`",
            at + 1
        ))
    }

    /// Computes the questions and answers of one version.
    pub fn worksheet(&self, version: Version) -> Result<Worksheet> {
        self.worksheet_in(version, self.language.unwrap_or_default(), self.order)
    }

    /// The same with the questions in the author's order, in which versions can be compared.
    pub(super) fn worksheet_as_written(&self, version: Version) -> Result<Worksheet> {
        self.worksheet_in(
            version,
            self.language.unwrap_or_default(),
            QuestionOrder::AsWritten,
        )
    }

    fn worksheet_in(
        &self,
        version: Version,
        language: Language,
        order: QuestionOrder,
    ) -> Result<Worksheet> {
        let Self {
            front,
            sources,
            assets,
            dialect,
            ..
        } = self;
        let expanded = self
            .program
            .run(sources, assets, version, *dialect, language)?;
        let blocks = Parser::new(sources, assets, &expanded.slots, version, *dialect)
            .read(&expanded.lines)?;
        let finish = |blocks: Vec<Block>| {
            let mut settings = Parser::new(sources, assets, &[], version, *dialect);
            let notes = notes::compose(front, &assets.phrases, &blocks, |text| {
                settings.setting(text)
            })?;
            let mut worksheet = Worksheet::new(
                &self.name,
                front,
                sources,
                version,
                blocks,
                notes,
                expanded.uses_language,
            );
            worksheet.course = self.course.clone();
            worksheet.phrases = assets.phrases.clone();
            Ok(worksheet)
        };
        if order == QuestionOrder::AsWritten {
            return finish(blocks);
        }
        let written = finish(blocks.clone())?;
        let mut round = 0;
        loop {
            let worksheet = finish(shuffled(&blocks, version, round))?;
            // The code is all that tells the two orders apart, and its hash is short.
            if worksheet.code != written.code || worksheet.digest == written.digest {
                return Ok(worksheet);
            }
            round += 1;
        }
    }

    /// The worksheet that carried `code`, in whichever language and order it was printed, unless its author
    /// has changed the activity since.
    pub fn recall(&self, code: Code) -> Result<Worksheet> {
        let mut found = self.search(code, QuestionOrder::AsWritten);
        if found.is_empty() && self.front.kind != Kind::Activity {
            found = self.search(code, QuestionOrder::Shuffled);
        }
        if let Some(named) = found.iter().position(|(it, _)| Some(*it) == self.language) {
            return Ok(found.swap_remove(named).1);
        }
        // The hash in a code is short, so once in some thousand sheets two languages share it.
        if let [(one, first), rest @ ..] = &found[..]
            && let Some((other, _)) = rest.iter().find(|(_, it)| it.digest != first.digest)
        {
            return Err(Error::new(format!(
                "sheets in {one} and in {other} both carry the code {code}"
            ))
            .with_hint(format!(
                "look at the sheet, and add --code {} or --code {}",
                one.id(),
                other.id()
            )));
        }
        if let Some((_, worksheet)) = found.into_iter().next() {
            return Ok(worksheet);
        }
        let name = &self.sources.0[0].name;
        Err(Error::new(format!(
            "{name} has changed since version {code} was printed, or that sheet is from another \
             activity, so this key might not match it"
        ))
        .with_hint(format!(
            "use the file as it was then; for the same draws in the activity as it is now, \
             ask for {}",
            self.worksheet(code.version)?.code
        )))
    }

    /// What carries `code` today, or else in the first revision in which anything does.
    fn search(&self, code: Code, order: QuestionOrder) -> Vec<(Language, Worksheet)> {
        let mut found = self.matching(code, order);
        // A revision that lacks this activity, or cannot build it, did not print the sheet.
        let mut earlier = Revision::all(self.material)
            .flat_map(|revision| Dialect::ALL.map(|dialect| self.as_in(&revision, dialect)))
            .flatten();
        while found.is_empty()
            && let Some(activity) = earlier.next()
        {
            found = activity.matching(code, order);
        }
        found
    }

    /// Each language in which this activity carries `code`.
    fn matching(&self, code: Code, order: QuestionOrder) -> Vec<(Language, Worksheet)> {
        let mut found = Vec::new();
        for language in Language::ALL {
            let Ok(worksheet) = self.worksheet_in(code.version, language, order) else {
                continue;
            };
            let is_last = !worksheet.uses_language || self.dialect == Dialect::V0_1;
            if worksheet.code == code {
                found.push((language, worksheet));
            }
            if is_last {
                break;
            }
        }
        found
    }

    /// This activity, with all that is built in as `revision` had it.
    fn as_in(&self, revision: &Revision, dialect: Dialect) -> Result<Self> {
        let mut source = self.sources.0[0].clone();
        let mut folder = self.assets.folder.clone();
        if let Folder::BuiltIn(_) = folder {
            folder = revision.folder();
            source.text = folder.read_text(&format!("{}.md", self.name))?;
        }
        let components = revision.components(&self.components);
        let phrases = self.catalogs.phrases_in(self.material, revision, dialect)?;
        let runs = self.assets.runs.clone();
        let assets = Arc::new(Assets::new(folder.clone(), runs, phrases));
        let earlier = Self::new(
            self.material,
            &self.name,
            source,
            folder,
            components,
            dialect,
        )?;
        let course = self.course.clone();
        Ok(Self {
            assets,
            course,
            ..earlier
        })
    }
}
