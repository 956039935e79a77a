//! Relations as commands for Walnut, which brings its own arithmetic in each numeration.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Lowered, as_automaton};
use crate::base::number::{Digits, Int, Irrational};
use crate::logic::query::Query;
use crate::logic::term::Automaton;
use crate::solvers::automata::relation::{DigitRelation, Form, Kind, Relation, Test, Track};
use crate::solvers::automata::verify;

/// A part of a formula with more nodes than this gets a definition of its own.
const LARGEST_INLINE: usize = 8;

fn system(digits: &Digits) -> String {
    match digits {
        Digits::Base(base) => format!("msd_{base}"),
        Digits::Ostrowski(own) if own.field == Irrational::GOLDEN => "msd_fib".into(),
        Digits::Ostrowski(own) => format!("msd_root{}", own.field.radicand()),
    }
}

/// The command that defines these digits, where Walnut lacks them.
pub fn walnut_preparation(digits: &Digits) -> Option<String> {
    let Digits::Ostrowski(own) = digits else { return None };
    // Walnut takes the continued fraction of a number below 1/2, whose units are the same.
    let first = i64::from(own.quotients[0]) + own.unit_below_the_lowest();
    let repeating = own.quotients[1..].iter().chain(&own.quotients[..1]).join(" ");
    let command = format!("ost root{} [0 {first}] [{repeating}];", own.field.radicand());
    (own.field != Irrational::GOLDEN).then_some(command)
}

/// A file for Walnut's `Word Automata Library`.
pub fn walnut_words(automaton: &Automaton) -> String {
    let mut text = vec![system(automaton.digits()); automaton.arity()].join(" ") + "\n";
    for (number, state) in automaton.states().iter().enumerate() {
        let _ = writeln!(text, "\n{number} {}", state.output);
        for (letter, next) in state.next.iter().enumerate() {
            let _ = writeln!(text, "{} -> {next}", automaton.digits_in(letter).join(" "));
        }
    }
    text
}

/// The commands of one proof. Each `eval` must give TRUE. Walnut 6.2 has no comments.
#[derive(Default)]
pub struct WalnutScript {
    pub commands: String,
    pub evaluations: usize,
    /// The word automata that the commands name.
    pub automata: Vec<(String, Arc<Automaton>)>,
    /// By the shapes of their relations.
    definitions: FxHashMap<(Digits, u128), String>,
    /// The commands that need be given only once.
    given: FxHashSet<String>,
}

/// What the free tracks are called.
type Scope = FxHashMap<Track, String>;

impl WalnutScript {
    /// Evaluates that the query has no answer. `None` if Walnut cannot be asked that.
    pub fn add(&mut self, name: &str, query: &Query) -> Option<()> {
        let Lowered { relation, digits, .. } = Lowered::of(query)?;
        if let Some(preparation) = walnut_preparation(&digits)
            && self.once(preparation)
        {
            for (fault, number) in verify::faults_of_multiples(&digits).iter().zip(1..) {
                let name = format!("{}_multiples_{number}", system(&digits));
                self.deny(&name, fault, &digits)?;
            }
        }
        self.deny(name, &relation, &digits)
    }

    fn deny(&mut self, name: &str, relation: &Relation, digits: &Digits) -> Option<()> {
        let tracks = &relation.0.tracks;
        let scope: Scope = tracks.iter().map(|track| (*track, format!("x{}", track.0))).collect();
        let formula = self.spelt_out(relation, digits, &scope)?;
        let bound = tracks.iter().map(|track| &scope[track]).join(",");
        let some = if bound.is_empty() { formula } else { format!("E{bound} {formula}") };
        let _ = writeln!(self.commands, "eval {name} \"?{} ~({some})\";\n", system(digits));
        self.evaluations += 1;
        Some(())
    }

    /// Says whether the command is new.
    fn once(&mut self, command: String) -> bool {
        let is_new = !self.given.contains(&command);
        if is_new {
            let _ = writeln!(self.commands, "{command}");
            self.given.insert(command);
        }
        is_new
    }

    fn formula(&mut self, relation: &Relation, digits: &Digits, scope: &Scope) -> Option<String> {
        let order = &relation.0.shape.order;
        // A renaming has the shape of what it renames, so the two share one definition.
        let is_renaming = matches!(relation.0.kind, Kind::Renamed(..));
        if is_renaming || order.is_empty() || fits(relation, &mut { LARGEST_INLINE }) {
            return self.spelt_out(relation, digits, scope);
        }
        let key = (digits.clone(), relation.0.shape.fingerprint);
        if !self.definitions.contains_key(&key) {
            // Walnut takes a definition's variables in alphabetical order.
            let own = order.iter().zip(0..).map(|(track, place)| (*track, format!("p{place:02}")));
            let body = self.spelt_out(relation, digits, &own.collect())?;
            // Walnut keeps definitions between runs. If this one fails, no other proof's may stand in for it.
            let digest = FxBuildHasher.hash_one((digits, &body)) as u32;
            let name = format!("part{}_{digest:08x}", self.definitions.len());
            let _ = writeln!(self.commands, "def {name} \"?{} {body}\";", system(digits));
            self.definitions.insert(key.clone(), name);
        }
        Some(format!(
            "${}({})",
            self.definitions[&key],
            order.iter().map(|own| &scope[own]).join(",")
        ))
    }

    fn spelt_out(&mut self, relation: &Relation, digits: &Digits, scope: &Scope) -> Option<String> {
        let named = |tracks: &[Track]| tracks.iter().map(|track| &scope[track]).collect_vec();
        let mut joined = |parts: &[Relation], symbol: &str| {
            let each = parts.iter().map(|own| self.formula(own, digits, scope));
            let each: Option<Vec<_>> = crate::base::stack::ensure(|| each.collect());
            each.map(|each| format!("({})", each.join(symbol)))
        };
        Some(match &relation.0.kind {
            Kind::Constant(truth) => format!("(Eq q{}0)", if *truth { "=" } else { "<" }),
            Kind::And(parts) => joined(parts, " & ")?,
            Kind::Or(parts) => joined(parts, " | ")?,
            Kind::Not(inner) => format!("(~{})", self.formula(inner, digits, scope)?),
            Kind::Exists(track, inner) => {
                let mut names = (0..).map(|number| format!("q{number}"));
                let name = names.find(|name| !scope.values().contains(name))?;
                let mut wider = scope.clone();
                wider.insert(*track, name.clone());
                format!("(E{name} {})", self.formula(inner, digits, &wider)?)
            }
            Kind::Renamed(inner, new) => {
                let own = inner.0.tracks.iter().map(|track| (*track, scope[&new[track]].clone()));
                self.formula(inner, digits, &own.collect())?
            }
            Kind::Linear(form, test) => linear(form, *test, scope)?,
            Kind::Digits(DigitRelation::Precedes, tracks) => {
                format!("({})", named(tracks).iter().join("<"))
            }
            Kind::Digits(own, tracks) => {
                let (name, pattern) = pattern(*own, digits.count());
                self.matching(&name, &pattern, digits, &named(tracks))
            }
            Kind::NextMultiple(number, result) if *digits == Digits::zeckendorf() => self.matching(
                "shift",
                "([0,0]|[0,1][1,1]*[1,0])*",
                digits,
                &named(&[*number, *result]),
            ),
            Kind::NextMultiple(..) | Kind::Counting(..) => {
                let automaton = as_automaton(relation, digits)?.into();
                self.output(&automaton, 1, &named(&relation.0.tracks))
            }
            Kind::Output(automaton, output, tracks) => {
                self.output(automaton, *output, &named(tracks))
            }
        })
    }

    fn output(&mut self, automaton: &Arc<Automaton>, output: i64, arguments: &[&String]) -> String {
        let name = format!("W{:08x}", FxBuildHasher.hash_one(automaton) as u32);
        if self.automata.iter().all(|(own, _)| *own != name) {
            self.automata.push((name.clone(), automaton.clone()));
        }
        format!(
            "({name}[{}]=@{output}{})",
            arguments.iter().join("]["),
            are_numbers(automaton.digits(), arguments)
        )
    }

    fn matching(
        &mut self,
        name: &str,
        pattern: &str,
        digits: &Digits,
        arguments: &[&String],
    ) -> String {
        let system = system(digits);
        let name = format!("{name}_{system}");
        self.once(format!("reg {name} {} \"{pattern}\";", vec![system; arguments.len()].join(" ")));
        format!("(${name}({}){})", arguments.iter().join(","), are_numbers(digits, arguments))
    }
}

/// An automaton that is given to Walnut may accept words that are no numbers.
fn are_numbers(digits: &Digits, arguments: &[&String]) -> String {
    let is_needed = matches!(digits, Digits::Ostrowski(_));
    arguments.iter().filter(|_| is_needed).map(|own| format!(" & {own}>=0")).join("")
}

/// Whether it has at most this many nodes.
fn fits(relation: &Relation, room: &mut usize) -> bool {
    let Some(left) = room.checked_sub(1) else { return false };
    *room = left;
    match &relation.0.kind {
        Kind::And(parts) | Kind::Or(parts) => parts.iter().all(|part| fits(part, room)),
        Kind::Not(inner) | Kind::Exists(_, inner) | Kind::Renamed(inner, _) => fits(inner, room),
        _ => true,
    }
}

/// `None` if a number is past Walnut's 32 bits.
fn linear(form: &Form, test: Test, scope: &Scope) -> Option<String> {
    let size = |number: &Int| Some(number.abs()).filter(|size| size.bits() < 32);
    let mut sides = [Vec::new(), Vec::new()];
    for part in &form.parts {
        let (factor, name) = (size(&part.factor)?, &scope[&part.track]);
        let multiple = if factor == Int::ONE { name.clone() } else { format!("{factor}*{name}") };
        sides[usize::from(part.factor.is_negative())].push(multiple);
    }
    if !form.constant.is_zero() {
        sides[usize::from(form.constant.is_negative())].push(size(&form.constant)?.to_string());
    }
    let [added, subtracted] =
        sides.map(|side| if side.is_empty() { "0".into() } else { side.join("+") });
    Some(format!("({added}{}{subtracted})", if test == Test::Zero { "=" } else { ">=" }))
}

/// A name and a regular expression, highest digit first.
fn pattern(relation: DigitRelation, count: u32) -> (String, String) {
    let letters = |letter: &dyn Fn(u32) -> String, least| {
        format!("({})", (least..count).map(letter).join("|"))
    };
    let beside = |mark: u32, least| letters(&|digit| format!("[{digit},{mark}]"), least);
    let (any, marked) = (beside(0, 0), beside(1, 1));
    let bitwise = |bit: fn(u32, u32) -> u32| {
        let mut columns =
            itertools::iproduct!(0..2, 0..2).map(|(a, b)| format!("[{a},{b},{}]", bit(a, b)));
        format!("({})*", columns.join("|"))
    };
    let (name, pattern) = match relation {
        DigitRelation::And => ("and".into(), bitwise(|a, b| a & b)),
        DigitRelation::Or => ("or".into(), bitwise(|a, b| a | b)),
        DigitRelation::Xor => ("xor".into(), bitwise(|a, b| a ^ b)),
        DigitRelation::IsPower => ("unit".into(), "0*10*".into()),
        DigitRelation::Lowest => ("lowest".into(), format!("([0,0]*)|({any}*{marked}[0,0]*)")),
        DigitRelation::Highest => ("highest".into(), format!("([0,0]*)|([0,0]*{marked}{any}*)")),
        DigitRelation::DigitIs(digit) => {
            (format!("digit{digit}"), format!("{any}*[{digit},1]{any}*"))
        }
        DigitRelation::Below => {
            let [above, mark] =
                [0, 1].map(|mark| letters(&|digit| format!("[{digit},{mark},0]"), 0));
            let kept = letters(&|digit| format!("[{digit},0,{digit}]"), 0);
            ("below".into(), format!("{above}*{mark}{kept}*"))
        }
        DigitRelation::Precedes => unreachable!("that is Walnut's own order"),
    };
    (name, pattern)
}
