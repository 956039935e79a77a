//! Why a claim is false at a case, in the game's terms.

use itertools::Itertools;

use super::schema::ExplanationRow as Row;
use crate::language::spec::{Position, Spec, Value};
use crate::report::counts::grouped;
use crate::semantics::Outcome;
use crate::workbench::check::explanation::{
    Explanation, Finding, ValuedOption, ValuedOptions, ValuedPosition, Worth,
};

const MOST_ROWS: usize = 8;
const WIDEST_OPTIONS: usize = 150;

/// Leaves out what would be said twice, and what says nothing, as `3 = 3` does.
pub fn rows(spec: &Spec, explanation: &Explanation) -> Vec<Row> {
    let all = explanation.findings.iter().map(|finding| row(spec, finding));
    let telling = all.filter(|row| row.expression != row.value);
    telling.unique_by(|row| row.expression.clone()).take(MOST_ROWS).collect()
}

fn row(spec: &Spec, finding: &Finding) -> Row {
    let plain = |expression, value: &Value| Row {
        expression,
        value: spec.show_briefly(value),
        remark: None,
    };
    match finding {
        Finding::Variable { name, value } => plain(name.clone(), value),
        Finding::Expression { span, value } => plain(spec.sources.one_line(*span), value),
        Finding::Valuation(valued) => valuation(spec, valued),
        Finding::FirstDifference { index, left, right } => Row {
            expression: format!("item {index}"),
            value: format!("{} against {}", spec.show_briefly(left), spec.show_briefly(right)),
            remark: Some("the first that differs".into()),
        },
    }
}

fn valuation(spec: &Spec, valued: &ValuedPosition) -> Row {
    let argument = match &valued.position {
        Position::Single(single) if valued.is_bare => spec.show_several(single.coordinates()),
        position => spec.show_position(position),
    };
    let pair =
        valued.pair.iter().map(|own| format!("its (grundy, misere) is {}", worth(spec, own)));
    let options = valued.options.iter().map(|own| options(spec, &valued.position, own));
    Row {
        expression: format!("{}({argument})", valued.function),
        value: spec.show_briefly(&valued.value),
        remark: Some(pair.chain(options).join("; ")).filter(|remark| !remark.is_empty()),
    }
}

fn options(spec: &Spec, from: &Position, options: &ValuedOptions) -> String {
    let place = |position: &Position| match from {
        Position::Single(own) => spec.show_within(own.game, position),
        Position::Sum(_) => spec.show_position(position),
    };
    if options.count == 0 {
        return format!("{} has no moves", place(from));
    }
    let show = |option: &ValuedOption| match &option.worth {
        Some(own) => format!("{} → {}", place(&option.position), worth(spec, own)),
        None => place(&option.position),
    };
    let mut width = 0;
    let fits = |text: &String| {
        let is_first = width == 0;
        width += text.len() + ", ".len();
        is_first || width <= WIDEST_OPTIONS
    };
    let listed = options.listed.iter().map(show).take_while(fits).collect_vec();
    match options.count - listed.len() {
        0 => format!("options: {}", listed.join(", ")),
        more => format!("options: {}, and {} more", listed.join(", "), grouped(more)),
    }
}

fn worth(spec: &Spec, worth: &Worth) -> String {
    match worth {
        Worth::Outcome(Outcome::P) => "P".into(),
        Worth::Outcome(Outcome::N) => "N".into(),
        Worth::Outcome(Outcome::Draw) => "draw".into(),
        Worth::Values(values) => spec.show_case(values),
    }
}
