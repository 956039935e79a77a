//! What an induction's variables are called, and its terms as a reader should see them.

use itertools::Itertools;

use crate::kernel::ByInduction;
use crate::logic::measure::Measure;
use crate::logic::term::{Term, Var};

pub struct Names {
    all: Vec<(Var, String)>,
    /// That the arguments make a position.
    given: Term,
    /// The formula's value.
    pub value: &'static str,
    /// A smaller value, which is to be reached.
    pub wanted: String,
    /// With commas between.
    pub arguments: String,
}

impl Names {
    pub fn of(induction: &ByInduction) -> Self {
        let definition = &induction.definition;
        let all =
            induction.obligations.iter().flat_map(|own| own.query.names()).unique().collect_vec();
        let is_free = |name: &&str| all.iter().all(|(_, own)| own != name);
        Self {
            given: definition.is_argument.clone(),
            value: ["f", "g", "v", "w"].into_iter().find(is_free).unwrap_or("f₀"),
            wanted: Term::from(definition.spare).show(&all),
            arguments: definition.parameters.iter().map(|parameter| &parameter.name).join(", "),
            all,
        }
    }

    pub fn and(mut self, var: Var, name: &str) -> Self {
        self.all.push((var, name.into()));
        self
    }

    /// A name like this one that is not in use.
    pub fn unused(&self, wanted: &str) -> String {
        let mut names = (0..).map(|primes| format!("{wanted}{}", "_".repeat(primes)));
        names.find(|name| self.all.iter().all(|(_, own)| own != name)).unwrap_or_default()
    }

    pub fn show(&self, term: &Term) -> String {
        term.tidied(&self.given).show_in_full(&self.all)
    }

    pub fn measure(&self, measure: &Measure) -> String {
        show_measure(measure, &self.all)
    }
}

pub fn show_measure(measure: &Measure, names: &[(Var, String)]) -> String {
    match measure.terms() {
        [only] => format!("${}$", only.show_in_full(names)),
        terms => format!(
            "$({})$ in dictionary order",
            terms.iter().map(|term| term.show_in_full(names)).join(", ")
        ),
    }
}
