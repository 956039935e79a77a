//! An open rule file: fixing its settings, and checking its claims.

use super::check::{self, Checked, Options, Plan, Progress};
use super::context::{Context, Note, Notice};
use super::error::{Error, Mistake};
use super::rule_text::RuleText;
use crate::base::meter::Budget;
use crate::language::resolve::{Loading, Refusal, RuleFile};
use crate::language::spec::{SettingId, Settings, Spec};

/// A rule file, with the settings that the user has fixed.
#[derive(Clone, Debug)]
pub struct Session {
    pub rule_file: RuleFile,
    pub(super) fixed: Settings,
}

/// A setting's name, and the text of a value for it.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl Session {
    pub fn open(rules: &RuleText, loading: Loading) -> Result<Self, Refusal> {
        RuleFile::new(&rules.name, &rules.text, loading).map(Self::of)
    }

    /// The file must have no errors.
    pub fn of(rule_file: RuleFile) -> Self {
        Self { rule_file, fixed: Settings::default() }
    }

    pub fn spec(&self) -> &Spec {
        &self.rule_file.spec
    }

    /// Replaces any value that the setting was fixed to. A setting that this file lacks is passed
    /// over, since it may be another file's: see [`require_settings`].
    pub fn fix(&mut self, assignment: &Assignment, budget: &Budget) -> Result<(), Error> {
        let Some(id) = self.spec().setting_named(&assignment.name) else { return Ok(()) };
        let body = self.rule_file.setting_value(id, &assignment.value)?;
        let value = check::constant(self.spec(), &body, &Settings::default(), budget)?;
        self.fixed.0.retain(|(other, _)| *other != id);
        self.fixed.0.push((id, value));
        Ok(())
    }

    /// The fixed value of each of these settings, or else its first, of which the caller is told.
    pub(super) fn first_settings(
        &self,
        ids: &[SettingId],
        context: Context,
    ) -> Result<Settings, Error> {
        let settings = check::first_settings(self.spec(), ids, &self.fixed, context.budget)?;
        self.note_first_values(&settings, context);
        Ok(settings)
    }

    pub(super) fn note_first_values(&self, settings: &Settings, context: Context) {
        for (id, value) in settings.0.iter().filter(|(id, _)| self.fixed.get(*id).is_none()) {
            self.note(context, Note::FirstValue { setting: *id, value });
        }
    }

    pub(super) fn note(&self, context: Context, note: Note) {
        (context.notify)(self.spec(), Notice::Note(note));
    }

    /// The claim's index.
    pub(super) fn claim(&self, name: &str) -> Result<usize, Mistake> {
        let index = self.claim_names().position(|own| own == name);
        index.ok_or_else(|| Mistake::UnknownClaim {
            name: name.into(),
            known: self.claim_names().cloned().collect(),
        })
    }

    fn claim_names(&self) -> impl Iterator<Item = &String> {
        self.spec().claims.iter().map(|claim| &claim.name)
    }

    pub(super) fn setting_names(&self) -> impl Iterator<Item = &String> {
        self.spec().settings.iter().map(|setting| &setting.name)
    }

    /// The runs of the claims that have these names, or of all if none is given.
    /// [`check::check`] takes the plans of several files at once.
    pub fn plan(&self, claims: &[String], budget: &Budget) -> Result<Plan<'_>, Error> {
        let spec = self.spec();
        let is_selected =
            |index: usize| claims.is_empty() || claims.contains(&spec.claims[index].name);
        Ok(Plan::new(spec, &self.fixed, is_selected, budget)?)
    }

    /// Checks the claims that have these names, or all if none is given.
    pub fn check(
        &self,
        claims: &[String],
        options: &Options,
        progress: &dyn Progress,
    ) -> Result<Checked, Error> {
        require_claims(std::slice::from_ref(self), claims)?;
        Ok(check::check(&[self.plan(claims, &options.budget)?], options, progress)?.remove(0))
    }
}

/// Each name must be that of a claim in at least one of the files.
pub fn require_claims(sessions: &[Session], names: &[String]) -> Result<(), Mistake> {
    let known: Vec<_> = sessions.iter().flat_map(Session::claim_names).cloned().collect();
    match names.iter().find(|name| !known.contains(name)) {
        Some(name) => Err(Mistake::UnknownClaim { name: name.clone(), known }),
        None => Ok(()),
    }
}

/// Each assignment must name a setting of at least one of the files, and no two the same.
pub fn require_settings(sessions: &[Session], assignments: &[Assignment]) -> Result<(), Mistake> {
    let known: Vec<_> = sessions.iter().flat_map(Session::setting_names).cloned().collect();
    for (index, Assignment { name, .. }) in assignments.iter().enumerate() {
        if !known.contains(name) {
            return Err(Mistake::UnknownSetting { name: name.clone(), known });
        }
        if assignments[..index].iter().any(|earlier| earlier.name == *name) {
            return Err(Mistake::SettingGivenTwice { name: name.clone() });
        }
    }
    Ok(())
}
