//! The JSON format, as types. Fields are written in the order in which they stand here.
//! They may be added, but never renamed.

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

/// A value of the language, or an integer of any size.
pub type Datum = serde_json::Value;
/// Values by the user's names for them, in the order of the rule file.
pub type Named = serde_json::Map<String, Datum>;

#[derive(Serialize, Deserialize)]
pub struct Document<R> {
    pub format: u32,
    pub results: Vec<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardHeader>,
}

impl<R> Document<R> {
    pub fn new(results: impl IntoIterator<Item = R>) -> Self {
        Self { format: FORMAT, results: results.into_iter().collect(), shard: None }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ShardHeader {
    pub index: usize,
    pub count: usize,
    /// In the whole sweep.
    pub runs: usize,
    /// A digest of all that the results depend on.
    pub sweep: String,
}

/// One claim under one choice of settings.
#[derive(Serialize)]
pub struct Claim {
    pub file: String,
    pub claim: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citation: Option<String>,
    pub settings: Named,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<Datum>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_at: Option<Named>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsettled: bool,
    #[serde(flatten)]
    pub bad_case: Option<BadCase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategies: Vec<Strategy>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<PrintedTable>,
    /// Left out for a claim that the user did not write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<bool>,
}

/// For one lemma of an argument.
#[derive(Serialize)]
pub struct Strategy {
    pub lemma: usize,
    pub of: String,
    /// `None` if no short table was found.
    pub cases: Option<Vec<StrategyCase>>,
}

#[derive(Serialize)]
pub struct StrategyCase {
    pub when: String,
    pub action: String,
}

/// What `merge` reads of a [`Claim`]. It passes the other fields on as they are, since another
/// version may have written them.
#[derive(Deserialize)]
pub struct ClaimGist {
    pub verdict: String,
    #[serde(default)]
    pub unsettled: bool,
    pub expected: bool,
}

#[derive(Serialize)]
pub struct Conclusion {
    pub verdict: &'static str,
    pub engine: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upto: Option<Datum>,
}

#[derive(Serialize)]
pub struct BadCase {
    pub counterexample: Named,
    pub smallest: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undefined: Option<Undefined>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<ExplanationRow>>,
}

#[derive(Serialize)]
pub struct Undefined {
    pub expression: String,
    pub place: String,
    pub cause: String,
}

#[derive(Serialize)]
pub struct ExplanationRow {
    pub expression: String,
    pub value: String,
    pub remark: Option<String>,
}

/// How a printed table was read.
#[derive(Serialize)]
pub struct PrintedTable {
    pub file: String,
    pub reader: &'static str,
    pub layout: &'static str,
    pub shape: String,
    pub entries: usize,
    pub remarks: Vec<&'static str>,
    pub passed_over: Vec<PassedOver>,
    pub doubtful_lines: Vec<usize>,
}

#[derive(Serialize)]
pub struct PassedOver {
    pub line: usize,
    pub last_line: usize,
    #[serde(rename = "as")]
    pub role: &'static str,
}

/// Of `classify`.
#[derive(Serialize)]
pub struct Class {
    #[serde(flatten)]
    pub claim: Claim,
    pub game: String,
    pub class: String,
}

/// Of `eval`.
#[derive(Serialize)]
pub struct Evaluation {
    pub settings: Named,
    pub value: Datum,
}

/// The whole output of `guess`.
#[derive(Serialize)]
pub struct Guesses {
    pub format: u32,
    pub guesses: Vec<Guess>,
    /// Only if there are no guesses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<LearnedAutomaton>,
}

#[derive(Serialize)]
pub struct LearnedAutomaton {
    pub settings: Named,
    pub states: usize,
    pub digits: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap: Option<usize>,
    pub verdict: &'static str,
    /// The size of the table that it fits.
    pub upto: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// By state. The first is the start.
    pub outputs: Vec<i64>,
    /// By state and letter.
    pub transitions: Vec<Vec<u32>>,
}

#[derive(Serialize)]
pub struct Guess {
    pub claim: String,
    #[serde(flatten)]
    pub conclusion: Conclusion,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<String>,
}

/// Which game, quantity and settings a result is about.
#[derive(Serialize)]
pub struct About {
    pub game: String,
    pub value: String,
    pub settings: Named,
}

#[derive(Clone, Copy, Serialize)]
pub enum Outcome {
    P,
    N,
    #[serde(rename = "draw")]
    Draw,
}

/// What `table` writes before its `results`, which are [`TableRow`]s.
#[derive(Serialize)]
pub struct TableHead {
    pub format: u32,
    #[serde(flatten)]
    pub about: About,
    pub upto: u64,
}

#[derive(Serialize)]
pub struct TableRow {
    pub position: Named,
    pub value: Datum,
}

/// Of `explain`.
#[derive(Serialize)]
pub struct Position {
    #[serde(flatten)]
    pub about: About,
    pub position: String,
    pub outcome: Outcome,
    pub values: Named,
    pub options: Vec<Move>,
    pub winning_moves: Vec<String>,
    pub line: Vec<String>,
    pub line_is_whole: bool,
    /// The options and the line are then left out, and at most one winning move is given.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub beyond_search: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misere_form: Option<MisereForm>,
}

#[derive(Serialize)]
pub struct MisereForm {
    /// `None` if it is too long.
    pub form: Option<String>,
    pub birthday: u32,
    pub class: &'static str,
}

/// Of `quotient`. Each element is written as a product of generators.
#[derive(Debug, Serialize)]
pub struct Quotient {
    pub game: String,
    pub settings: Named,
    pub order: usize,
    pub p_elements: usize,
    pub verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upto: Option<u64>,
    pub all_heaps: bool,
    pub preperiod: Option<usize>,
    pub period: Option<usize>,
    pub generators: Vec<String>,
    pub relations: Vec<[String; 2]>,
    pub p_portion: Vec<String>,
    pub heaps: Vec<QuotientPart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct QuotientPart {
    pub position: String,
    pub element: String,
}

#[derive(Serialize)]
pub struct Move {
    pub position: String,
    pub value: Datum,
    pub rules: Vec<String>,
    pub winning: bool,
}

#[derive(Serialize)]
pub struct Graph {
    #[serde(flatten)]
    pub about: About,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Serialize)]
pub struct Node {
    pub position: String,
    pub value: Datum,
    /// `None` where no finite part of a loopy game settles it.
    pub outcome: Option<Outcome>,
    pub cut_off: bool,
}

#[derive(Serialize)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub rules: Vec<String>,
    pub winning: bool,
}

#[derive(Serialize)]
pub struct Period {
    #[serde(flatten)]
    pub about: About,
    pub preperiod: Option<usize>,
    pub period: Option<usize>,
    pub verdict: &'static str,
    #[serde(flatten)]
    pub pattern: Option<PeriodPattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upto: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

#[derive(Serialize)]
pub struct PeriodPattern {
    pub saltus: Datum,
    pub values: Vec<Option<Datum>>,
    pub exceptions: Vec<PeriodException>,
}

#[derive(Serialize)]
pub struct PeriodException {
    pub heap: usize,
    pub value: Datum,
    pub regular: Option<Datum>,
}

/// Of `compare`: one game under two values of a setting.
#[derive(Serialize)]
pub struct Comparison {
    #[serde(flatten)]
    pub about: About,
    pub across: String,
    pub sides: [Datum; 2],
    pub upto: Option<u64>,
    pub positions: Option<Difference<bool>>,
    pub moves: Option<Difference<Vec<String>>>,
    pub values: Option<Difference<Datum>>,
    pub winner: Option<Difference<Outcome>>,
    pub claims: Vec<ChangedClaim>,
}

#[derive(Serialize)]
pub struct Difference<T> {
    pub at: Named,
    /// `None` is undefined.
    pub sides: [Option<T>; 2],
}

#[derive(Serialize)]
pub struct ChangedClaim {
    pub claim: String,
    pub sides: [&'static str; 2],
    pub shown: [String; 2],
}
