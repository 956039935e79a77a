//! Why a period lasts for ever, a sentence a line.

use itertools::Itertools;

use crate::kernel::{ByPeriod, Family, Lemma, PeriodArgument, Split};
use crate::language::spec::{PeriodPart, Spec};
use crate::logic::callee::{Callee, Subject};
use crate::report::counts::counted;

/// A statement lists at most this many values.
const MOST_LISTED: usize = 160;

fn function(subject: &Subject) -> &'static str {
    if subject.value_kind.is_misere() { "misere" } else { "grundy" }
}

pub fn statement(spec: &Spec, subject: &Subject, proof: &ByPeriod) -> Vec<String> {
    let ByPeriod { table, saltus, .. } = proof;
    let name = &spec[subject.game].name;
    let valuation = if subject.value_kind.is_misere() { "misère" } else { "Grundy" };
    let (period, preperiod) = (table.period, table.preperiod());
    let added = if *saltus == 0 { String::new() } else { format!(" with saltus {saltus}") };
    let repeats = format!(
        "The {valuation} values of {name} have period {period}{added} from {preperiod} on."
    );
    // The table gives a value to a heap that is no position.
    let values = spec[subject.game].conditions.is_empty().then(|| values(subject, proof));
    [repeats].into_iter().chain(values).collect()
}

/// The repeating part as a formula in n, and the set of heaps that depart from it.
fn values(subject: &Subject, ByPeriod { table, saltus, .. }: &ByPeriod) -> String {
    let (period, preperiod) = (table.period as i64, table.preperiod() as i64);
    let saltus = i64::from(*saltus);
    let regular = |heap: i64| {
        let place = preperiod + (heap - preperiod).rem_euclid(period);
        i64::from(table.values[place as usize]) + saltus * (heap - preperiod).div_euclid(period)
    };
    let early = (0..preperiod).zip(&table.values);
    let exceptions =
        early.filter(|(heap, value)| regular(*heap) != i64::from(**value)).collect_vec();
    if table.period + 2 * exceptions.len() > MOST_LISTED {
        let count = counted(table.values.len(), "value");
        return format!("They are given by a table of {count}, which `--emit` writes out.");
    }
    let value = format!("{}(n)", function(subject));
    let trend = if saltus == 0 { String::new() } else { format!(" + {saltus} * (n div {period})") };
    let pairs = exceptions.iter().map(|(heap, value)| format!("({heap}, {value})")).join(", ");
    let except =
        if pairs.is_empty() { pairs } else { format!(", except that $(n, {value}) in [{pairs}]$") };
    let listed = (0..period).map(regular).join(", ");
    format!("That is, ${value} = [{listed}][n mod {period}]{trend}${except}.")
}

pub fn reasons(spec: &Spec, subject: &Subject, proof: &ByPeriod) -> Vec<String> {
    let ByPeriod { table, regular_from, .. } = proof;
    let name = &spec[subject.game].name;
    let (period, preperiod) = (table.period, table.preperiod());
    let repeats = format!("${0}(n + {period}) = {0}(n)$", function(subject));
    let [rules, reason] = match &proof.argument {
        PeriodArgument::Family(Family::Subtraction { amounts, from }) => {
            let window = amounts.last().copied().unwrap_or(1);
            [
                format!(
                    "From every heap of at least {from}, the moves of {name} take any $k in [{}]$.",
                    amounts.iter().join(", ")
                ),
                format!(
                    "So each value is fixed by the {window} before it, and a run of {window} that recurs repeats for ever."
                ),
            ]
        }
        PeriodArgument::Family(Family::TakeAndBreak(rules)) => {
            let start = preperiod.max(1);
            let most = rules.most_taken();
            let end = 2 * start + period + most;
            [
                format!(
                    "At every heap size, a move of {name} takes at most {most} and leaves at most two heaps, by the same rule."
                ),
                format!(
                    "By the Guy–Smith theorem, {repeats} for ${start} ≤ n < {end}$ implies it for all $n ≥ {start}$, and the table confirms that."
                ),
            ]
        }
        PeriodArgument::Shift { kinds } => [
            format!(
                "In {}, for $n ≥ {regular_from}$, the moves from $n + {period}$ are those from $n$ with at most one part made {period} larger, a part of at least {preperiod}.",
                kinds.iter().map(|game| &spec[*game].name).join(", ")
            ),
            format!(
                "So {repeats} for ${preperiod} ≤ n < {regular_from}$ implies it for all $n ≥ {preperiod}$, and the table confirms that."
            ),
        ],
        PeriodArgument::Saltus(splits) => [
            format!(
                "From every heap of at least {regular_from}, a move of {name} may {}, in any way.",
                splits.iter().map(split).join(", or ")
            ),
            format!(
                "For each residue modulo {period}, automata show that the formula is the mex of the nim-sums of those splits. The interpreter confirms the smaller heaps."
            ),
        ],
    };
    vec![rules, reason]
}

fn split(Split { taken, parts }: &Split) -> String {
    format!("take {taken} and leave {}", counted(*parts, "heap"))
}

/// For a lemma that gives `period(G)` or its like.
pub fn of_least(spec: &Spec, lemma: &Lemma) -> Option<String> {
    let Callee::Period(part, subject) = &lemma.callee else { return None };
    let which = if *part == PeriodPart::Saltus { "" } else { "least " };
    let (name, value) = (&spec[subject.game].name, lemma.formula.value.as_int()?);
    Some(format!("The {which}{} of the Grundy values of {name} is {value}.", part.name()))
}
