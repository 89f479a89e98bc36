//! Trees as a picture. Lengths are pixels.
//!
//! Colours are attributes, so a page that holds the picture can restyle the classes `paper`,
//! `lines`, `card`, `step` and `value`, and the `fill` of the whole.

use std::fmt::{self, Formatter};

use make24_game::{Expr, Notation};

use super::Node;

const MARGIN: u64 = 16;
const LEVEL: u64 = 64;
const RADIUS: u64 = 17;
const GLYPH: u64 = 10;
/// Below a step with one operand, the edge begins under the value and needs this much more room.
const STEM: u64 = 12;

/// The picture states its size first, so each tree is measured before any is drawn.
pub(super) fn write(exprs: &[Expr], out: &mut Formatter<'_>) -> fmt::Result {
    let (mut width, mut height) = (0, 0);
    for figure in exprs.iter().map(Figure::new) {
        (width, height) = (width.max(figure.width()), height + figure.height());
    }
    let label = match exprs {
        [only] => Figure::new(only).caption,
        _ => format!("{} trees", exprs.len()),
    };
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"16\" \
         text-anchor=\"middle\" role=\"img\" aria-label=\"{label}\">\n\
         <rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"white\"/>"
    )?;
    let mut top = 0;
    for figure in exprs.iter().map(Figure::new) {
        figure.write(top, out)?;
        top += figure.height();
    }
    out.write_str("</svg>\n")
}

/// One tree under its expression.
struct Figure {
    root: Node,
    caption: String,
    /// Each card has a column of this width, and a step stands midway above its operands.
    column: u64,
}

impl Figure {
    fn new(expr: &Expr) -> Self {
        let root = Node::new(expr);
        let caption = format!("{} = {}", expr.render(Notation::Unicode), root.label());
        Self { column: root.widest() + 3 * RADIUS, root, caption }
    }

    fn width(&self) -> u64 {
        (self.root.cards() * self.column).max(width_of(&self.caption)) + 2 * MARGIN
    }

    fn height(&self) -> u64 {
        LEVEL + self.root.depth() + RADIUS + MARGIN
    }

    fn write(&self, top: u64, out: &mut Formatter<'_>) -> fmt::Result {
        write_label(
            (MARGIN, top + MARGIN + RADIUS / 2),
            r#"text-anchor="start""#,
            &self.caption,
            out,
        )?;
        out.write_str("<g class=\"lines\" stroke=\"#475569\" stroke-width=\"1.5\">\n")?;
        self.write_node(&self.root, MARGIN, top + LEVEL, out)?;
        out.write_str("</g>\n")
    }

    /// Where a node stands whose first card's column begins at `left`.
    fn x_of(&self, node: &Node, left: u64) -> u64 {
        let mut ends = self.children(node, left).map(|(child, left)| self.x_of(child, left));
        let first = ends.next().unwrap_or(left + self.column / 2);
        first.midpoint(ends.last().unwrap_or(first))
    }

    /// Each child, with where its columns begin.
    fn children<'a>(&self, node: &'a Node, left: u64) -> impl Iterator<Item = (&'a Node, u64)> {
        node.children.iter().scan(left, |next, child| {
            Some((child, std::mem::replace(next, *next + child.cards() * self.column)))
        })
    }

    fn write_node(&self, node: &Node, left: u64, y: u64, out: &mut Formatter<'_>) -> fmt::Result {
        let (x, label) = (self.x_of(node, left), node.label());
        let Some(op) = node.op else {
            let (width, height) = ((width_of(&label) + RADIUS).max(2 * RADIUS), 2 * RADIUS);
            let (left, top) = (x - width / 2, y - RADIUS);
            writeln!(
                out,
                r##"<rect class="card" x="{left}" y="{top}" width="{width}" height="{height}" rx="5" fill="#fef3c7"/>"##
            )?;
            return write_label((x, y), r#"font-weight="bold""#, &label, out);
        };
        // Edges come first, so that the shapes at both their ends cover them.
        let (start, below) =
            (if op.arity() == 1 { y + 2 * RADIUS + 9 } else { y }, y + node.fall());
        for (child, left) in self.children(node, left) {
            writeln!(out, r#"<path d="M{x} {start}L{} {below}"/>"#, self.x_of(child, left))?;
            self.write_node(child, left, below, out)?;
        }
        writeln!(out, r##"<circle class="step" cx="{x}" cy="{y}" r="{RADIUS}" fill="#dbeafe"/>"##)?;
        let symbol = op.unicode_symbol();
        let size = if width_of(symbol) > GLYPH { r#"font-size="13""# } else { r#"font-size="20""# };
        write_label((x, y), size, symbol, out)?;
        write_label(
            (x, y + 2 * RADIUS),
            r##"class="value" font-size="13" fill="#475569""##,
            &label,
            out,
        )
    }
}

impl Node {
    fn cards(&self) -> u64 {
        self.children.iter().map(Self::cards).sum::<u64>().max(1)
    }

    /// The width of the longest label.
    fn widest(&self) -> u64 {
        self.children.iter().map(Self::widest).fold(width_of(&self.label()), u64::max)
    }

    /// How far below a step its operands stand.
    fn fall(&self) -> u64 {
        if self.children.len() == 1 { LEVEL + STEM } else { LEVEL }
    }

    /// How far below it the lowest card stands.
    fn depth(&self) -> u64 {
        self.children.iter().map(|child| self.fall() + child.depth()).max().unwrap_or(0)
    }
}

fn width_of(text: &str) -> u64 {
    text.chars().count() as u64 * GLYPH
}

fn write_label(
    (x, y): (u64, u64),
    style: &str,
    text: &str,
    out: &mut Formatter<'_>,
) -> fmt::Result {
    writeln!(out, r#"<text x="{x}" y="{y}" dy=".35em" stroke="none" {style}>{text}</text>"#)
}
