//! Misère canonical forms, each kept once however many positions have it.
//!
//! Two games can stand for each other in every misère sum exactly if they have the same form. By
//! Conway's theorem, the form comes from simplifying the options first, and then undoing *reversible*
//! moves: G is H if it has all the options of H, and each of its other options has a move to H. If H has
//! no moves, G must also be a misère win for the player to move.

mod additions;
mod genus;
mod sums;
#[cfg(test)]
mod tests;
mod writing;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::limits::Limit;
use crate::base::meter::Meter;
use crate::base::number::Int;
use crate::language::spec::ConwayClass;

const BYTES_PER_FORM: usize = 160;

/// A form's options have smaller numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FormId(u32);

/// Ascending.
type FormList = Arc<[FormId]>;

struct Form {
    options: FormList,
    /// If it first arose as a sum, those parts. Sums of it are then sums of them, which are fewer.
    parts: Option<FormList>,
    birthday: u32,
    grundy: u32,
    misere: u32,
    is_tame: bool,
    is_nim_heap: bool,
}

pub struct Forms {
    forms: Vec<Form>,
    by_options: FxHashMap<FormList, FormId>,
    sums: sums::Sums,
    genera: FxHashMap<FormId, Arc<[u32]>>,
}

impl FormId {
    /// The Nim heaps of 0 and 1.
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    pub fn of(number: &Int) -> Self {
        Self(number.to_u64().expect("the number of a form") as u32)
    }
}

impl From<FormId> for Int {
    fn from(id: FormId) -> Self {
        id.0.into()
    }
}

impl std::ops::Index<FormId> for Vec<Form> {
    type Output = Form;

    fn index(&self, id: FormId) -> &Form {
        &self[id.0 as usize]
    }
}

impl Default for Forms {
    fn default() -> Self {
        let mut forms = Self {
            forms: Vec::new(),
            by_options: FxHashMap::default(),
            sums: sums::Sums::default(),
            genera: FxHashMap::default(),
        };
        forms.add([].into());
        forms.add([FormId::ZERO].into());
        forms
    }
}

impl Form {
    /// Whether it behaves like a Nim position whose heaps are all 0 or 1.
    fn is_fickle(&self) -> bool {
        self.grundy + self.misere == 1
    }
}

fn mex(values: impl ExactSizeIterator<Item = u32>) -> u32 {
    let mut is_taken = vec![false; values.len()];
    for value in values {
        if let Some(mark) = is_taken.get_mut(value as usize) {
            *mark = true;
        }
    }
    is_taken.iter().take_while(|own| **own).count() as u32
}

impl Forms {
    /// The form of a game whose options have these forms.
    pub fn with_options(
        &mut self,
        mut options: Vec<FormId>,
        meter: &mut Meter,
    ) -> Result<FormId, Limit> {
        options.sort_unstable();
        options.dedup();
        meter.spend(8 + 2 * options.len() as u64)?;
        if let Some(known) =
            self.by_options.get(&options[..]).copied().or_else(|| self.simpler(&options))
        {
            return Ok(known);
        }
        meter.keep(BYTES_PER_FORM + size_of_val(&options[..]))?;
        Ok(self.add(options.into()))
    }

    /// The latest option is no option of a simpler form, so it must have a move to that form.
    fn simpler(&self, options: &[FormId]) -> Option<FormId> {
        let is_simpler = |candidate: &FormId| {
            let own = &self.forms[*candidate].options;
            let reverses =
                |option: &FormId| self.forms[*option].options.binary_search(candidate).is_ok();
            own.len() < options.len()
                && own.iter().rev().all(|option| options.binary_search(option).is_ok())
                && options
                    .iter()
                    .all(|option| own.binary_search(option).is_ok() || reverses(option))
                && (!own.is_empty() || options.iter().any(|option| self.forms[*option].misere == 0))
        };
        self.forms[*options.last()?].options.iter().copied().find(is_simpler)
    }

    fn add(&mut self, options: FormList) -> FormId {
        let each = || options.iter().map(|option| &self.forms[*option]);
        let grundy = mex(each().map(|option| option.grundy));
        let misere = if options.is_empty() { 1 } else { mex(each().map(|option| option.misere)) };
        let form = Form {
            birthday: each().map(|option| option.birthday + 1).max().unwrap_or(0),
            is_tame: each().all(|option| option.is_tame)
                && (grundy == misere || grundy + misere == 1),
            is_nim_heap: each().all(|option| option.is_nim_heap)
                && grundy as usize == options.len(),
            grundy,
            misere,
            parts: None,
            options: options.clone(),
        };
        let id = FormId(self.forms.len() as u32);
        self.forms.push(form);
        self.by_options.insert(options, id);
        id
    }

    pub fn birthday(&self, id: FormId) -> u32 {
        self.forms[id].birthday
    }

    /// `None` for a wild form with a wild option.
    pub fn conway_class(&self, id: FormId) -> Option<ConwayClass> {
        let form = &self.forms[id];
        let has_tame_options = form.options.iter().all(|option| self.forms[*option].is_tame);
        has_tame_options.then_some(match form.grundy {
            _ if form.is_tame => ConwayClass::Tame,
            0 | 1 => ConwayClass::Restive,
            _ => ConwayClass::Restless,
        })
    }
}
