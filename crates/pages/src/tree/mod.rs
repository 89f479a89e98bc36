//! Expressions drawn as trees. Labels are numbers and operators, so they need no escaping.

mod svg;

use std::fmt::{self, Display, Formatter};

use make24_game::{Expr, Frac, Op, SolveOptions};

/// A way to draw a tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeStyle {
    /// An outline for a terminal, with the value of each step beside its operator.
    Text,
    /// One Graphviz graph that holds all the trees.
    Dot,
    /// One picture with the trees one below another, each under its expression.
    #[default]
    Svg,
}

make24_expr::named_enum!(TreeStyle { Text => "text", Dot => "dot", Svg => "svg" });
make24_game::option_values!(named TreeStyle);

make24_game::options! {
    /// The trees of a hand's solutions, as a user asks for them.
    pub struct TreeOptions in "Output" {
        /// How to draw them [default: svg]
        style: TreeStyle as "STYLE",
        /// Which solutions to draw
        solve: SolveOptions,
    }
}

impl TreeStyle {
    /// The trees of `exprs`. They are drawn as they are written, so memory holds one at a time.
    pub fn draw(self, exprs: &[Expr]) -> impl Display {
        Trees(self, exprs)
    }
}

struct Trees<'a>(TreeStyle, &'a [Expr]);

impl Display for Trees<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut roots = self.1.iter().map(Node::new);
        match self.0 {
            TreeStyle::Text => roots.try_for_each(|root| root.write_text("", out)),
            TreeStyle::Dot => {
                let mut count = 0;
                out.write_str("digraph solutions {\n  ordering=out;\n  edge [arrowhead=none];\n")?;
                roots.try_for_each(|root| root.write_dot(&mut count, out))?;
                out.write_str("}\n")
            }
            TreeStyle::Svg => svg::write(self.1, out),
        }
    }
}

/// A card, or a step with its operands.
struct Node {
    /// `None` after a step such as a division by zero.
    value: Option<Frac>,
    op: Option<Op>,
    children: Vec<Node>,
}

impl Node {
    fn new(expr: &Expr) -> Self {
        let card = |card: &Frac| Self { value: Some(card.clone()), op: None, children: Vec::new() };
        expr.fold(card, |op, operands| {
            let mut children = Vec::new();
            operands.map(|child| children.push(child));
            let values: Option<Vec<_>> = children.iter().map(|it| it.value.clone()).collect();
            Self { value: values.and_then(|it| op.eval(&it).ok()), op: Some(op), children }
        })
    }

    fn label(&self) -> String {
        self.value.as_ref().map_or_else(|| "?".into(), Frac::to_string)
    }

    fn write_text(&self, indent: &str, out: &mut Formatter<'_>) -> fmt::Result {
        self.op.map_or(Ok(()), |op| write!(out, "{op} = "))?;
        writeln!(out, "{}", self.label())?;
        for (place, child) in self.children.iter().enumerate() {
            let is_last = place + 1 == self.children.len();
            let (branch, below) = if is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            write!(out, "{indent}{branch}")?;
            child.write_text(&[indent, below].concat(), out)?;
        }
        Ok(())
    }

    /// Nodes are named by the `count` of those before them.
    fn write_dot(&self, count: &mut usize, out: &mut Formatter<'_>) -> fmt::Result {
        let (name, label) = (*count, self.label());
        *count += 1;
        match self.op {
            Some(op) => writeln!(out, "  n{name} [label=\"{op}\\n{label}\"];")?,
            None => writeln!(out, "  n{name} [label=\"{label}\", shape=box];")?,
        }
        self.children.iter().try_for_each(|child| {
            let child_name = *count;
            child.write_dot(count, out)?;
            writeln!(out, "  n{name} -> n{child_name};")
        })
    }
}
