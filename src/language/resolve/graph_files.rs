//! Reads the files that `graph6` names.

use super::{Loading, Resolved};
use crate::base::files::decode;
use crate::base::meter::Budget;
use crate::base::source::{Origin, Sources};
use crate::language::builtins::{ListBuilder, graphs};
use crate::language::diagnostic::{Diagnostic, TableProblem};
use crate::language::notation::graph6::{self, Graph6Fault};
use crate::language::spec::Value;
use crate::language::syntax::tree::Name;

/// The list of the file's graphs. The path is relative to the file that names it.
pub fn load(sources: &mut Sources, written: &Name, loading: Loading) -> Resolved<Value> {
    let named = written.span;
    let (path, bytes) = loading.read_beside(sources, &written.text, named)?;
    let file = sources.add(Origin::File, &path.to_string_lossy(), &decode(&bytes));
    let refusal = |line, fault| {
        Diagnostic::new(sources.whole_line(file, line), TableProblem::NotGraph6 { fault, named })
    };
    let meter = &mut Budget::default().meter(Budget::STEPS_PER_CASE);
    let mut all = ListBuilder::default();
    for (line, graph) in graph6::read(&sources.file(file).text) {
        let graph = graph.map_err(|fault| refusal(line, fault))?;
        graphs::with_edges(graph.vertices, graph.edges, meter)
            .and_then(|graph| all.push(graph, meter))
            .map_err(|_| Diagnostic::new(named, TableProblem::TooManyItems))?;
    }
    let all = all.finish();
    if all.items().is_empty() {
        return Err(refusal(1, Graph6Fault::NoGraphs));
    }
    Ok(all)
}
