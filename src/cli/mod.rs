//! The command line: arguments, files, progress and exit status.

mod check;
mod classify;
mod compare;
mod destination;
mod emit;
mod eval;
mod explain;
mod flags;
mod graph;
mod guess;
mod init;
mod input;
mod lsp;
mod merge;
mod output;
mod period;
mod plot;
mod progress;
mod quotient;
mod reports;
mod resources;
mod signals;
mod status;
mod subject;
mod table;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::status::{Reported, Status};
use crate::report::program::Trouble;

/// Proves, checks or refutes conjectures about impartial games.
#[derive(Parser)]
#[command(name = "mexcheck", version = version(), after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a starter rule file
    Init(init::Arguments),
    /// Check the claims in rule files
    Check(check::Arguments),
    /// Find a formula for a game's values and try to prove it, or repair a refuted claim
    Guess(guess::Arguments),
    /// Print the value of an expression
    Eval(eval::Arguments),
    /// Show a position's values, options, winning moves and best line of play
    Explain(explain::Arguments),
    /// Print a game's values as text, CSV, JSON, LaTeX, Markdown or a b-file
    Table(table::Arguments),
    /// Draw a game's values as PNG or SVG
    Plot(plot::Arguments),
    /// Print the moves from a position as a Graphviz graph
    Graph(graph::Arguments),
    /// Find where the values of a convention or param part
    Compare(compare::Arguments),
    /// Find the period of a one-heap game, and prove it if a theorem applies
    Period(period::Arguments),
    /// Find the misère quotient of a game, and verify it for every sum
    Quotient(quotient::Arguments),
    /// Test a game for each of Gurvich's and Conway's classes
    Classify(classify::Arguments),
    /// Join the JSON results of a sweep that was split with --shard
    Merge(merge::Arguments),
    /// Serve an editor, over the Language Server Protocol on standard input and output
    Lsp(lsp::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

const EXIT_STATUS: &str = "Exit status: 0 every claim met its expectation; 1 one did not; 2 bad usage or a bad file; \
    3 none failed but one is unknown or short of its bound; 4 internal error.";

fn version() -> String {
    format!("{} (z3 {})", env!("CARGO_PKG_VERSION"), crate::solvers::smt::z3_version())
}

/// Runs the `mexcheck` program on this process's arguments. It is for `main` alone, and no part of the API.
pub fn run_command_line() -> ExitCode {
    run_program(std::env::args_os()).into()
}

/// The same for the wheel's `mexcheck`, whose process has Python's arguments. It returns the exit status.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command } = Arguments::parse_from(arguments);
    let run = || match command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Guess(arguments) => guess::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Table(arguments) => table::run(&arguments),
        Command::Plot(arguments) => plot::run(&arguments),
        Command::Graph(arguments) => graph::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Period(arguments) => period::run(&arguments),
        Command::Quotient(arguments) => quotient::run(&arguments),
        Command::Classify(arguments) => classify::run(&arguments),
        Command::Completions { shell } => completions(shell),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments),
    };
    let outcome =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| crate::base::stack::ensure(run)));
    let (Ok(status) | Err(status)) = outcome.unwrap_or_else(|_| {
        output::trouble(Trouble::Panic);
        Err(Status::Internal)
    });
    signals::end_if_signalled();
    status as u8
}

fn completions(shell: clap_complete::Shell) -> Reported<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mexcheck", &mut script);
    output::print(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
}
