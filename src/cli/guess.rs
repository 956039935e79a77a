//! `mexcheck guess`

use std::path::PathBuf;

use super::resources::Resources;
use super::status::{Reported, Status};
use super::subject::{self, Opened};
use super::{flags, output};
use crate::language::spec::Spec;
use crate::report::guess as report;
use crate::solvers::automata::walnut_words;
use crate::workbench::guess::Learning;
use crate::workbench::propose::Proposal;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule file, or - for standard input
    file: PathBuf,
    /// Offer the nearest claims to this refuted one that survive
    #[arg(long, value_name = "CLAIM", conflicts_with_all = ["game", "value", "level", "dot", "walnut"])]
    repair: Option<String>,
    #[command(flatten)]
    subject: subject::Flags,
    /// Describe only the positions of this Grundy or misère value
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(..=14))]
    level: Option<u8>,
    /// Learn an automaton, and draw it in this file, for Graphviz
    #[arg(long, value_name = "FILE", value_parser = flags::file_to_write)]
    dot: Option<PathBuf>,
    /// Learn an automaton, and write it to this file, for Walnut
    #[arg(long, value_name = "FILE", value_parser = flags::file_to_write)]
    walnut: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Reported<Status> {
    let mut opened =
        Opened::load(&arguments.file, &arguments.subject.game.set, &arguments.resources)?;
    let announce = |spec: &Spec, proposal: &Proposal| {
        // A failure to write shows again at the end.
        let _ = (!arguments.json).then(|| output::print(&report::proposal(spec, proposal)));
    };
    let is_asked_for = arguments.dot.is_some() || arguments.walnut.is_some();
    let learning = Learning { level: arguments.level.map(usize::from), is_asked_for };
    let guessed = opened.ask(|session, context| match &arguments.repair {
        None => session.guess(arguments.subject.wanted(), learning, context, Some(&announce)),
        Some(claim) => session.repair(claim, context.budget, Some(&announce)),
    })?;
    let spec = opened.session.spec();
    if arguments.json {
        output::print_json(&report::json(spec, &guessed))?;
    } else {
        output::print(&report::ending(spec, &guessed))?;
    }
    let Some(offer) = &guessed.automaton else {
        if is_asked_for {
            output::note(report::NO_AUTOMATON);
        }
        return Ok(Status::of_answer(guessed.has_answer() && !is_asked_for));
    };
    if let Some(path) = &arguments.dot {
        output::write_file(path, report::automaton_picture(spec, offer).as_bytes())?;
    }
    if let Some(path) = &arguments.walnut {
        output::write_file(path, walnut_words(&offer.learned.automaton).as_bytes())?;
    }
    Ok(Status::of_answer(guessed.has_answer()))
}
