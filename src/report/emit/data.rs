//! The table of a period, and a misère quotient, as plain data.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::Folder;
use super::manifest::Tool;
use crate::base::meter::Budget;
use crate::kernel::{ByPeriod, Derivation, Family, Lemma, PeriodArgument, Quotient, Reach};
use crate::language::spec::{Position, Spec};
use crate::report::json::on_one_line;
use crate::report::naming::valuation;
use crate::semantics::Interpreter;

impl Folder {
    pub(super) fn add_data(&mut self, spec: &Spec, number: usize, lemma: &Lemma) {
        let values = valuation(spec, &lemma.callee);
        let (kind, data, tool) = match &lemma.derivation {
            Derivation::Period(proof) => {
                let is_misere =
                    lemma.callee.as_subject().is_some_and(|own| own.value_kind.is_misere());
                let is_checked = matches!(proof.argument, PeriodArgument::Family(_));
                if !is_checked || proof.regular_from > 0 {
                    let heaps = proof.regular_from;
                    self.not_covered
                        .push(format!("{values} below {heaps}, which the interpreter worked out"));
                }
                (
                    "period",
                    period(proof, is_misere),
                    if is_checked { Tool::Python } else { Tool::None },
                )
            }
            Derivation::Quotient(own) => {
                if own.reach != Reach::Listed {
                    self.not_covered
                        .push(format!("that the listed heaps settle {values} for all others"));
                }
                ("quotient", quotient(spec, own), Tool::Python)
            }
            _ => return,
        };
        let about = format!("The {kind} of {values}.");
        self.add(tool, format!("lemma{number}-{kind}.json"), &about, on_one_line(&data) + "\n");
    }
}

fn period(
    ByPeriod { argument, table, saltus, regular_from, .. }: &ByPeriod,
    is_misere: bool,
) -> Json {
    let rules = match argument {
        PeriodArgument::Family(Family::Subtraction { amounts, .. }) => {
            json!({ "subtract": amounts })
        }
        PeriodArgument::Family(Family::TakeAndBreak(rules)) => json!({
            "leave_nothing": rules.leaving_nothing,
            "leave_one": rules.leaving_one,
            "leave_two": rules.leaving_two,
        }),
        PeriodArgument::Shift { .. } | PeriodArgument::Saltus(_) => Json::Null,
    };
    json!({
        "kind": "period",
        "misere": is_misere,
        "rules": rules,
        "rules_from": regular_from,
        "preperiod": table.preperiod(),
        "period": table.period,
        "saltus": saltus,
        "values": table.values,
    })
}

/// An option is a list of earlier parts, by their places.
fn quotient(spec: &Spec, Quotient { settings, monoid, is_p, parts, .. }: &Quotient) -> Json {
    // The kernel has listed these moves already, so they are defined and few enough.
    let mut interpreter =
        Interpreter::new(spec, settings.clone(), Budget::default().meter(u64::MAX >> 8));
    let places =
        parts.iter().map(|(part, _)| part).zip(0..).collect::<rustc_hash::FxHashMap<_, usize>>();
    let listed = parts.iter().map(|(part, element)| {
        let position = Position::Single(part.clone());
        let option =
            |own: &Position| own.components().iter().map(|part| places.get(part)).collect_vec();
        let options = interpreter.options(&position).ok();
        json!({
            "position": spec.show_in_full(&position),
            "element": element,
            "options": options.map(|all| all.iter().map(option).collect_vec()),
        })
    });
    let row = |a| monoid.elements().map(|b| monoid.times(a, b)).collect_vec();
    json!({
        "kind": "quotient",
        "products": monoid.elements().map(row).collect_vec(),
        "p_elements": is_p.iter().positions(|is_p| *is_p).collect_vec(),
        "parts": listed.collect_vec(),
    })
}
