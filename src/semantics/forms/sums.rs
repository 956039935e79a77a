//! Sums of forms, which are kept as sorted lists of their parts.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::additions::{Additions, SumId};
use super::{Form, FormId, FormList, Forms, mex};
use crate::base::limits::Limit;
use crate::base::meter::Meter;

const BYTES_PER_SUM: usize = 120;
/// What one level of a recursion takes on the stack, which grows as far as memory allows.
pub(super) const BYTES_PER_LEVEL: usize = 512;

/// What has been worked out for one sum.
#[derive(Clone, Copy)]
struct Known {
    form: Option<FormId>,
    misere: Option<u32>,
}

/// Every sum that has been met. An option is found by adding parts to the rest one at a time, and the
/// same steps come up again and again, so that few lists are ever built.
#[derive(Default)]
pub struct Sums {
    parts: Vec<FormList>,
    known: Vec<Known>,
    by_parts: FxHashMap<FormList, SumId>,
    additions: Additions,
    /// The parts of the sum that is being looked up.
    wanted: Vec<FormId>,
}

impl Forms {
    /// The form of a sum.
    pub fn sum(
        &mut self,
        forms: impl IntoIterator<Item = FormId>,
        meter: &mut Meter,
    ) -> Result<FormId, Limit> {
        let sum = self.sum_of_forms(forms, meter)?;
        self.form_of_sum(sum, meter)
    }

    /// That of a sum, which is far less work than its form.
    pub fn misere_value(
        &mut self,
        forms: impl IntoIterator<Item = FormId>,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        let sum = self.sum_of_forms(forms, meter)?;
        self.value_of_sum(sum, meter)
    }

    /// The Grundy and misère values of a sum of tame forms, which behaves like a Nim position.
    pub fn values_if_tame(&self, forms: &[FormId]) -> Option<(u32, u32)> {
        let each = || forms.iter().map(|id| &self.forms[*id]);
        let grundy = each()
            .all(|form| form.is_tame)
            .then(|| each().fold(0, |sum, form| sum ^ form.grundy))?;
        Some((grundy, grundy ^ u32::from(each().all(Form::is_fickle))))
    }

    fn sum_of_forms(
        &mut self,
        forms: impl IntoIterator<Item = FormId>,
        meter: &mut Meter,
    ) -> Result<SumId, Limit> {
        self.sums.wanted.clear();
        for form in forms {
            self.sums.wanted.extend(self.forms[form].parts.as_deref().unwrap_or(&[form]));
        }
        self.wanted_sum(meter)
    }

    fn wanted_sum(&mut self, meter: &mut Meter) -> Result<SumId, Limit> {
        meter.spend(4 + self.sums.wanted.len() as u64)?;
        tidy(&mut self.sums.wanted);
        let parts = &self.sums.wanted[..];
        if let Some(known) = self.sums.by_parts.get(parts) {
            return Ok(*known);
        }
        meter.keep(BYTES_PER_SUM + size_of_val(parts))?;
        let form = match parts {
            [] => Some(FormId::ZERO),
            [only] => Some(*only),
            _ => None,
        };
        let misere = form.map(|form| self.forms[form].misere);
        let misere = misere.or_else(|| self.values_if_tame(parts).map(|(_, misere)| misere));
        let sum = SumId(self.sums.known.len() as u32);
        let parts = FormList::from(parts);
        self.sums.known.push(Known { form, misere });
        self.sums.parts.push(parts.clone());
        self.sums.by_parts.insert(parts, sum);
        Ok(sum)
    }

    #[inline(always)]
    fn with_part(&mut self, sum: SumId, part: FormId, meter: &mut Meter) -> Result<SumId, Limit> {
        match self.sums.additions.get(sum, part) {
            Some(known) => Ok(known),
            None => self.add_part(sum, part, meter),
        }
    }

    #[inline(never)]
    fn add_part(&mut self, sum: SumId, part: FormId, meter: &mut Meter) -> Result<SumId, Limit> {
        let Sums { wanted, parts, .. } = &mut self.sums;
        wanted.clear();
        wanted.extend(parts[sum.0 as usize].iter().chain([&part]));
        let longer = self.wanted_sum(meter)?;
        meter.keep(self.sums.additions.insert(sum, part, longer))?;
        Ok(longer)
    }

    #[inline]
    fn form_of_sum(&mut self, sum: SumId, meter: &mut Meter) -> Result<FormId, Limit> {
        if let Some(known) = self.sums.known[sum.0 as usize].form {
            return Ok(known);
        }
        let options = self.of_each_option(sum, meter, Self::form_of_sum)?;
        let earlier = self.forms.len();
        let form = self.with_options(options, meter)?;
        if let Some(new) = self.forms.get_mut(earlier) {
            new.parts = Some(self.sums.parts[sum.0 as usize].clone());
        }
        self.sums.known[sum.0 as usize] =
            Known { form: Some(form), misere: Some(self.forms[form].misere) };
        Ok(form)
    }

    #[inline]
    fn value_of_sum(&mut self, sum: SumId, meter: &mut Meter) -> Result<u32, Limit> {
        if let Some(known) = self.sums.known[sum.0 as usize].misere {
            return Ok(known);
        }
        let value = match &self.sums.parts[sum.0 as usize][..] {
            // Beside a heap of 1, a misère value changes as a Grundy value does.
            [FormId::ONE, ..] => {
                let rest = self.with_part(sum, FormId::ONE, meter)?;
                self.value_of_sum(rest, meter)? ^ 1
            }
            _ => mex(self.of_each_option(sum, meter, Self::value_of_sum)?.into_iter()),
        };
        self.sums.known[sum.0 as usize].misere = Some(value);
        Ok(value)
    }

    #[inline(never)]
    fn of_each_option<T>(
        &mut self,
        sum: SumId,
        meter: &mut Meter,
        work_out: impl Fn(&mut Self, SumId, &mut Meter) -> Result<T, Limit>,
    ) -> Result<Vec<T>, Limit> {
        let parts = self.sums.parts[sum.0 as usize].clone();
        meter.keep(BYTES_PER_LEVEL)?;
        let options = parts.iter().dedup().map(|part| self.forms[*part].options.len());
        let mut results = Vec::with_capacity(options.sum());
        let outcome = crate::base::stack::ensure(|| {
            for (index, part) in parts.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
                self.sums.wanted.clear();
                self.sums.wanted.extend(parts[..index].iter().chain(&parts[index + 1..]));
                let rest = self.wanted_sum(meter)?;
                let moves = self.forms[*part].options.clone();
                meter.spend(4 * moves.len() as u64)?;
                for moved in moves.iter() {
                    let mut option = rest;
                    for place in 0..self.forms[*moved].parts.as_ref().map_or(1, |own| own.len()) {
                        let added =
                            self.forms[*moved].parts.as_ref().map_or(*moved, |own| own[place]);
                        option = self.with_part(option, added, meter)?;
                    }
                    results.push(work_out(self, option, meter)?);
                }
            }
            Ok(())
        });
        meter.release(BYTES_PER_LEVEL);
        outcome.map(|()| results)
    }
}

/// Sorts the parts, and drops the heaps of 0 and each pair of heaps of 1.
fn tidy(parts: &mut Vec<FormId>) {
    parts.sort_unstable();
    let zeros = parts.partition_point(|part| *part < FormId::ONE);
    let ones = parts.partition_point(|part| *part <= FormId::ONE) - zeros;
    parts.drain(..zeros + ones - ones % 2);
}
