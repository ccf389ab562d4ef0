//! `hanoi worksheet`: an activity as a sheet, its key and the facilitator's notes.

mod author;
mod class;
mod memory;
pub(super) mod programs;

use std::path::PathBuf;

use super::{Status, flags, output};
use include_dir::include_dir;

use crate::files::{self, Output};
use crate::trace::Language;
use crate::worksheet::class::ClassSet;
use crate::worksheet::{
    Activity, Bank, Code, Course, Edition, Format, Layout, Material, Paper, PdfRenderer, Recipient,
    Templates, Version, Worksheet, Writer,
};
use crate::{Error, Result};

static EXERCISES: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/exercises");
static TEMPLATES: include_dir::Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
pub(super) static MATERIAL: Material = Material {
    exercises: &EXERCISES,
    templates: &TEMPLATES,
    teaching: include_str!("../../../docs/teaching.md"),
};

const VERSIONS: &str = "Versions";
const WRITING: &str = "Writing your own";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in activity or your own Markdown file [default: the first activity]
    #[arg(value_name = "NAME or FILE")]
    activity: Option<PathBuf>,

    /// List the built-in activities
    #[arg(long, exclusive = true)]
    list: bool,

    /// The folder to write to; - sends the sheet alone to standard output
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,

    /// What to write; separate several with commas
    #[arg(long, value_delimiter = ',', default_value = "pdf", ignore_case = true)]
    format: Vec<Format>,

    /// The size of the paper
    #[arg(long, default_value = "letter", ignore_case = true)]
    paper: Paper,

    /// Set the text in 18 point, with figures to match
    #[arg(long)]
    large_print: bool,

    /// The course's name, date and logo [default: hanoi.toml beside the activity, or here]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    /// The language of the solver on the sheet; --key finds it by itself [default: rust]
    #[arg(long, value_name = "LANGUAGE", value_parser = flags::languages(), ignore_case = true)]
    code: Option<Language>,

    /// Let the activity run the programs that it names with `run(file=...)`
    #[arg(long)]
    run: bool,

    /// Any word or number; each gives its own version, and always the same one
    #[arg(long, help_heading = VERSIONS, allow_negative_numbers = true)]
    seed: Option<String>,

    /// Write only the key of the sheet that has this version code at its foot
    #[arg(long, value_name = "CODE", help_heading = VERSIONS, conflicts_with = "seed")]
    key: Option<String>,

    /// Give each version of a quiz or homework its own order of questions; --key finds it by itself
    #[arg(long, help_heading = VERSIONS, conflicts_with = "lint")]
    shuffle_questions: bool,

    #[command(flatten)]
    class: class::ClassArgs,

    /// Start FILE as a short example, or as a copy of the built-in activity that you name
    #[arg(long, value_name = "FILE", help_heading = WRITING, group = "task")]
    new: Option<PathBuf>,

    /// Build again whenever the activity or a file that it uses is saved
    #[arg(long, help_heading = WRITING, group = "task", requires = "activity")]
    watch: bool,

    /// Write nothing, but say where the activity departs from POGIL practice
    #[arg(long, help_heading = WRITING, group = "task")]
    lint: bool,

    /// The length of your class, for --lint [default: the activity's own]
    #[arg(long, value_name = "N", help_heading = WRITING, requires = "lint")]
    minutes: Option<u32>,

    /// A folder whose files replace the built-in templates of the same name
    #[arg(long, value_name = "DIR", help_heading = WRITING)]
    templates: Option<PathBuf>,

    /// Copy the built-in templates to DIR, for editing
    #[arg(long, value_name = "DIR", help_heading = WRITING, exclusive = true)]
    copy_templates: Option<PathBuf>,

    /// Write the fixed words and phrases to FILE, such as fr.ftl, for translating
    #[arg(long, value_name = "FILE", help_heading = WRITING, exclusive = true)]
    copy_catalog: Option<PathBuf>,

    /// Print the reference for writing activities
    #[arg(long, help_heading = WRITING, exclusive = true)]
    guide: bool,
}

impl Args {
    /// Each once, in the order given.
    fn formats(&self) -> Vec<Format> {
        let all = self.format.iter().enumerate();
        let firsts = all.filter(|&(index, format)| !self.format[..index].contains(format));
        firsts.map(|(_, &format)| format).collect()
    }

    fn layout(&self) -> Layout {
        Layout {
            paper: self.paper,
            large_print: self.large_print,
        }
    }

    /// The files that the command has read so far.
    fn inputs(&self, activity: &Activity) -> Vec<PathBuf> {
        let named = self.activity.iter().chain(&self.class.roster);
        named.cloned().chain(activity.files_read()).collect()
    }

    fn open(&self) -> Result<(Activity, Templates)> {
        let templates = Templates::load(MATERIAL, self.templates.as_deref())?;
        let activity = Activity::open(MATERIAL, self.activity.as_deref(), &templates)?;
        Ok((self.configured(activity)?, templates))
    }

    /// The files that may hold the course's settings. The first that exists does.
    fn settings_paths(&self) -> Vec<PathBuf> {
        match &self.settings {
            Some(path) => vec![path.clone()],
            None => Course::usual_paths(self.activity.as_deref()),
        }
    }

    fn configured(&self, activity: Activity) -> Result<Activity> {
        let runner = self.run.then(programs::runner);
        let mut activity = activity.with_language(self.code).with_runner(runner);
        let mut paths = self.settings_paths().into_iter();
        if let Some(path) = paths.find(|path| self.settings.is_some() || path.is_file()) {
            let course = Course::read(&path, activity.phrases())?;
            activity = activity.with_course(course);
        }
        if self.shuffle_questions {
            activity = activity.with_shuffled_questions()?;
        }
        Ok(activity)
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    if args.templates.is_some() {
        memory::watch();
    }
    if args.list {
        author::list()?;
    } else if args.guide {
        author::guide()?;
    } else if let Some(folder) = &args.copy_templates {
        author::copy_templates(folder)?;
    } else if let Some(file) = &args.copy_catalog {
        author::copy_catalog(file)?;
    } else if let Some(file) = &args.new {
        author::start(file, args.activity.as_deref())?;
    } else if args.lint {
        return author::lint(&args.open()?.0, args.minutes);
    } else if args.watch {
        author::watch(args, |activity, templates| {
            PdfRenderer::trim_cache();
            build(args, activity, templates)
        })?;
    } else {
        let (activity, templates) = args.open()?;
        build(args, &activity, &templates)?;
    }
    Ok(Status::Done)
}

/// Writes one version. No file is written until every file is ready, so a key never outlives its sheet.
fn build(args: &Args, activity: &Activity, templates: &Templates) -> Result<()> {
    let to_stdout = output::is_stdout(&args.out);
    if to_stdout && (args.class.is_wanted() || args.formats().len() > 1) {
        return Err(
            Error::new("standard output takes one file, and this command writes several")
                .with_hint("name a folder with --out, or ask for one version in one format"),
        );
    }
    for warning in [activity.language_warning(), activity.catalog_warning()]
        .into_iter()
        .flatten()
    {
        output::note(format_args!("warning: {warning}"));
    }
    let warn_of_figures = |worksheet: &Worksheet| {
        for warning in worksheet.figure_warnings(args.layout()) {
            output::note(format_args!("warning: {warning}"));
        }
    };
    if let Some(plan) = args.class.plan(activity.phrases(), args.seed.as_deref())? {
        // One version stands for the class. The set reports its own errors.
        if let Ok(worksheet) = activity.worksheet(Version::STANDARD) {
            warn_of_figures(&worksheet);
        }
        let set = ClassSet {
            activity,
            templates,
            plan: &plan,
            formats: &args.formats(),
            layout: args.layout(),
            inputs: &args.inputs(activity),
        };
        return class::build(&args.class, &set, &args.out);
    }
    let (worksheet, editions, name) = if let Some(code) = &args.key {
        let code: Code = code.parse()?;
        (
            activity.recall(code)?,
            vec![Edition::Key],
            format!("{}-{code}", activity.name),
        )
    } else {
        let version = args.seed.as_deref().map(|seed| Version::nth(seed, 0));
        let worksheet = activity.worksheet(version.unwrap_or(Version::STANDARD))?;
        let editions = worksheet.editions();
        (worksheet, editions, activity.name.clone())
    };
    warn_of_figures(&worksheet);
    let recipient = Recipient::default();
    let mut outputs = Vec::new();
    let mut notes = Vec::new();
    for format in args.formats() {
        let mut add = |edition, contents| {
            outputs.push(Output {
                path: args.out.join(name.clone() + &format.ending(edition)),
                kind: format.file_kind(),
                contents,
            });
        };
        if let Some(write) = format.quiz() {
            let bank = Bank::new(std::slice::from_ref(&worksheet))?;
            notes = Format::quiz_notes(&args.formats(), &bank);
            add(Edition::Key, write(&bank)?);
        } else if let Some(writer) = Writer::new(format, templates)? {
            // Standard output takes one file: the sheet, or with --key the key.
            let wanted = if to_stdout { 1 } else { editions.len() };
            for &edition in &editions[..wanted] {
                let document = worksheet.document(edition, &recipient, args.layout());
                add(edition, writer.write(&document)?);
            }
        }
    }
    for note in notes {
        output::note(format_args!("note: {note}"));
    }
    if to_stdout {
        let only = outputs.remove(0);
        return output::save(&args.out, only.kind, only.contents, &[]);
    }
    let paths: Vec<String> = outputs
        .iter()
        .map(|file| output::shown(&file.path))
        .collect();
    files::save(outputs, &args.inputs(activity))?;
    paths.iter().try_for_each(output::line)
}
