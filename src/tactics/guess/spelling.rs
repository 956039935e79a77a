//! Formulas in the language, in the order in which they were found.

use super::Formula;
use crate::language::operator::Comparison;
use crate::language::phrase::Phrase;
use crate::tactics::enumeration::Operation;

pub fn unused_name(stem: &str, taken: &[String]) -> String {
    let mut names = (0..).map(|count| format!("{stem}{}", "_".repeat(count)));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

fn number(number: &i64) -> Phrase {
    Phrase::number(&(*number).into())
}

fn among(membership: Comparison, keys: &[Phrase], rows: &[Vec<i64>]) -> Phrase {
    let tuple = |row: &Vec<i64>| Phrase::tuple(&row.iter().map(number).collect::<Vec<_>>());
    let keys = Phrase::tuple(keys);
    match (rows, membership) {
        ([only], Comparison::In) => keys.compared(Comparison::Equal, &tuple(only)),
        ([only], _) => keys.compared(Comparison::NotEqual, &tuple(only)),
        _ => keys.compared(membership, &Phrase::list(rows.iter().map(tuple))),
    }
}

impl Formula {
    /// Fit to stand on the right of `==` or `<=>`. Each column's name must need no brackets.
    pub fn spelt(&self, columns: &[String]) -> String {
        self.phrase(columns).to_string()
    }

    pub(super) fn phrase(&self, columns: &[String]) -> Phrase {
        if let Some((parity, number)) = self.as_parity() {
            return Phrase::call(parity, &[number.phrase(columns)]);
        }
        let parts = match self {
            Self::Applied(operation, _) if operation.makes_runs() => self.run(operation),
            _ => self.parts().iter().collect(),
        };
        let parts: Vec<_> = parts.into_iter().map(|part| part.phrase(columns)).collect();
        match self {
            Self::Column(index) => Phrase::atom(&columns[*index]),
            Self::Number(own) => number(own),
            Self::Applied(operation, _) => operation.spelt(&parts),
            Self::Arithmetical(function, _) => function.spelt(&parts, &unused_name("q", columns)),
            Self::Lookup(values, _) => Phrase::list(values.iter().map(number)).index(&parts[0]),
            Self::If(_) => parts[0].choose(&parts[1], &parts[2]),
            Self::Compare(comparison, _) => parts[0].compared(*comparison, &parts[1]),
            Self::Among(membership, _, rows) => among(*membership, &parts, rows),
            Self::All(_) => Phrase::all(&parts),
            Self::Any(_) => Phrase::any(&parts),
        }
    }

    fn as_parity(&self) -> Option<(&'static str, &Self)> {
        let Self::Compare(comparison, sides) = self else { return None };
        let [Self::Applied(Operation::Residue(2), number), Self::Number(other)] = &**sides else {
            return None;
        };
        let accepts = [0, 1].map(|residue| comparison.accepts(residue.cmp(other)));
        (accepts[0] != accepts[1]).then(|| (if accepts[0] { "even" } else { "odd" }, &number[0]))
    }

    /// The operands of a run of one operation, with the columns first.
    fn run(&self, operation: &Operation) -> Vec<&Self> {
        match self {
            Self::Applied(own, operands) if own == operation => {
                let mut run: Vec<_> =
                    operands.iter().flat_map(|operand| operand.run(operation)).collect();
                run.sort_by_key(|operand| {
                    if let Self::Column(index) = operand { *index } else { usize::MAX }
                });
                run
            }
            _ => vec![self],
        }
    }
}
