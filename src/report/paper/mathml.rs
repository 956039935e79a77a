//! Text and mathematics as HTML with MathML, which a browser shows with no script.

use maud::{Markup, html};

use super::blocks::{Block, Inline, Text};
use super::math::{Math, Role, Symbol};

pub fn blocks(all: &[Block]) -> Markup {
    html! {
        @for block in all {
            @match block {
                Block::Heading(heading) => h3 { (heading) },
                Block::Paragraph(own) => p { (text(own)) },
                Block::Display(own) => p.display { (breakable(own, true)) },
                Block::List(items) => ul { @for item in items { li { (text(item)) } } },
                Block::Table { headings, rows } => div.wide {
                    table.cases {
                        @if !headings.is_empty() { tr { @for own in headings { th { (text(own)) } } } }
                        @for row in rows { tr { @for cell in row { td { (text(cell)) } } } }
                    }
                },
            }
        }
    }
}

fn text(text: &Text) -> Markup {
    html! {
        @for inline in text {
            @match inline {
                Inline::Plain(own) => (own),
                Inline::Strong(own) => strong { (own) },
                Inline::Emphasised(own) => em { (own) },
                Inline::Code(own) => code { (own) },
                Inline::Math(own) => (breakable(own, false)),
            }
        }
    }
}

/// Browsers break no line within a `math` element, so a long formula is several.
fn breakable(formula: &Math, is_display: bool) -> Markup {
    const WIDEST_UNBROKEN: usize = 36;
    let parts = if let Math::Row(parts) = formula { parts } else { std::slice::from_ref(formula) };
    let is_long = formula.width() > WIDEST_UNBROKEN;
    let may_end_a_line = |part: &Math| {
        is_long && matches!(part, Math::Words(_) | Math::Symbol(Symbol { role: Role::Infix, .. }))
    };
    html! {
        @for piece in parts.split_inclusive(may_end_a_line) {
            math displaystyle=[is_display.then_some("true")] {
                @for part in piece { (math(part)) }
                // An operator at the end would lose the space after it.
                @if is_long { mi {} }
            }
            wbr;
        }
    }
}

fn math(formula: &Math) -> Markup {
    crate::base::stack::ensure(|| {
        html! {
            @match formula {
                Math::Row(parts) => mrow { @for part in parts { (math(part)) } },
                Math::Number(digits) => mn { (digits) },
                Math::Variable(name) if name.chars().count() == 1 => mi { (name) },
                Math::Variable(name) => mi.word { (name) },
                Math::Name(name) => mi mathvariant="normal" { (name) },
                Math::Words(words) => mtext { (words.replace(' ', "\u{a0}")) },
                Math::Symbol(own) => (symbol(own)),
                Math::Subscript(parts) => msub { (math(&parts[0])) (math(&parts[1])) },
                Math::Superscript(parts) => msup { (math(&parts[0])) (math(&parts[1])) },
                Math::Fraction(parts) => mfrac { (math(&parts[0])) (math(&parts[1])) },
                Math::Root(inner) => msqrt { (math(inner)) },
                Math::Tall([left, right], inner) => mrow {
                    mo { (left.unicode) } (math(inner)) mo { (right.unicode) }
                },
                Math::Cases(rows) => mrow {
                    mo { "{" }
                    mtable { @for row in rows { mtr { @for cell in row { mtd { (math(cell)) } } } } }
                },
            }
        }
    })
}

fn symbol(symbol: &Symbol) -> Markup {
    html! {
        @match symbol.role {
            Role::Letter => mi { (symbol.unicode) },
            Role::Bracket => mo stretchy="false" lspace="0" rspace="0" { (symbol.unicode) },
            Role::Prefix => mo form="prefix" { (symbol.unicode) },
            Role::Infix => mo { (symbol.unicode) },
        }
    }
}
