//! Establishes values for their own sake, with no claim to settle.

use super::session::Session;
use super::{Findings, lemmas};

/// Gathers lemmas for all that the claim applies, and notes whether they give every value.
pub fn gather(session: &mut Session, findings: &mut Findings) {
    let translation = session.kernel.claim(session.goal);
    lemmas::gather(session, &translation.applied);
    findings.has_all_values =
        translation.applied.iter().all(|each| session.cache.covers(&each.callee));
}
