//! The graph6 format, as nauty, Sage and networkx write it: one graph to a line.
//!
//! Each character, less 63, holds six bits. The number of vertices comes first, and then a bit for
//! each pair of vertices, in the order (0, 1), (0, 2), (1, 2), (0, 3), ...

const HEADER: &str = ">>graph6<<";
const FIRST_CHARACTER: u8 = b'?';
/// As the first character, it says that the number of vertices takes three more.
const LONGER: u8 = 63;

#[derive(Debug, PartialEq, Eq)]
pub struct Graph {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Graph6Fault {
    /// The name of a sister format.
    OtherFormat(&'static str),
    Character(char),
    EndsInItsSize,
    /// Both count the characters after the number of vertices.
    Length {
        vertices: u64,
        wanted: u128,
        found: usize,
    },
    SpareBits,
    NoGraphs,
}

/// The graphs, each with the number of its line. A blank line or a comment gives none.
pub fn read(text: &str) -> impl Iterator<Item = (usize, Result<Graph, Graph6Fault>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let line = line.split('#').next().unwrap_or(line).trim();
        let line = line.strip_prefix(HEADER).unwrap_or(line).trim_start();
        (!line.is_empty()).then(|| (number, graph(line)))
    })
}

fn graph(line: &str) -> Result<Graph, Graph6Fault> {
    if line.starts_with([':', ';']) || line.starts_with(">>sparse6<<") {
        return Err(Graph6Fault::OtherFormat("sparse6"));
    } else if line.starts_with('&') || line.starts_with(">>digraph6<<") {
        return Err(Graph6Fault::OtherFormat("digraph6"));
    } else if let Some(stray) = line.chars().find(|own| !('?'..='~').contains(own)) {
        return Err(Graph6Fault::Character(stray));
    }
    let groups: Vec<_> = line.bytes().map(|byte| byte - FIRST_CHARACTER).collect();
    let (size, pairs) = match &groups[..] {
        [LONGER, LONGER, rest @ ..] => rest.split_at_checked(6),
        [LONGER, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or(Graph6Fault::EndsInItsSize)?;
    let vertices = size.iter().fold(0, |high, group| high << 6 | u64::from(*group));
    let wanted = (u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2).div_ceil(6);
    if wanted != pairs.len() as u128 {
        return Err(Graph6Fault::Length { vertices, wanted, found: pairs.len() });
    }
    let vertices = vertices as usize;
    let mut bits =
        pairs.iter().flat_map(|group| (0..6).rev().map(move |bit| group >> bit & 1 == 1));
    let pairs = (0..vertices).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    // This many edges are already enough to have the file refused.
    let present = pairs.filter(|_| bits.next() == Some(true));
    let edges: Vec<_> = present.take(crate::base::limits::LIST_ITEMS).collect();
    if edges.len() < crate::base::limits::LIST_ITEMS && bits.any(|is_set| is_set) {
        return Err(Graph6Fault::SpareBits);
    }
    Ok(Graph { vertices, edges })
}

#[cfg(test)]
mod tests {
    use super::{Graph, Graph6Fault, graph, read};

    #[test]
    fn a_graph_has_the_edges_that_its_bits_name() {
        let edges = vec![(0, 2), (1, 3), (0, 4), (3, 4)];
        assert_eq!(graph("DQc"), Ok(Graph { vertices: 5, edges }));
        assert_eq!(graph("?"), Ok(Graph { vertices: 0, edges: vec![] }));
        let large = format!("~??~_{}", "?".repeat(325));
        assert_eq!(graph(&large), Ok(Graph { vertices: 63, edges: vec![(0, 1)] }));
    }

    #[test]
    fn headers_comments_and_blank_lines_are_passed_over() {
        let text = "# two graphs\n>>graph6<<A_\r\n\n  Bw  # a triangle\n";
        let found: Vec<_> =
            read(text).map(|(line, own)| (line, own.unwrap().edges.len())).collect();
        assert_eq!(found, [(2, 1), (4, 3)]);
    }

    #[test]
    fn a_damaged_line_is_refused() {
        assert_eq!(graph("DQ"), Err(Graph6Fault::Length { vertices: 5, wanted: 2, found: 1 }));
        assert_eq!(graph("DQd"), Err(Graph6Fault::SpareBits));
        assert_eq!(graph("A_ A_"), Err(Graph6Fault::Character(' ')));
        assert_eq!(graph("~?"), Err(Graph6Fault::EndsInItsSize));
        assert_eq!(graph(":Fa@x^"), Err(Graph6Fault::OtherFormat("sparse6")));
        assert!(matches!(graph("~~~~~~~~"), Err(Graph6Fault::Length { .. })));
    }
}
