//! Expressions drawn as trees. Labels are numbers and operators, so they need no escaping.

use clap::ValueEnum;
use frac_core::Frac;
use make24_expr::{Expr, Notation, Op, Operands};

/// A way to draw a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum TreeStyle {
    Text,
    Dot,
    Svg,
}

/// A card, or a step with its two operands.
struct Node {
    value: Frac,
    step: Option<(Op, Box<Operands<Node>>)>,
}

impl Node {
    fn new(solution: &Expr) -> Self {
        let card = |card: &Frac| Self { value: card.clone(), step: None };
        solution.fold(card, |op, operands| Self {
            value: op
                .eval(&operands.iter().map(|it| it.value.clone()).collect::<Vec<_>>())
                .expect("a solution has a value"),
            step: Some((op, Box::new(operands))),
        })
    }

    fn children(&self) -> &[Self] {
        self.step.as_ref().map_or(&[], |(_, children)| &children[..])
    }

    /// The most characters in any label.
    fn widest(&self) -> usize {
        self.children().iter().map(Self::widest).fold(self.value.to_string().len(), usize::max)
    }
}

/// An outline for a terminal, with the value of each step beside its operator.
pub(crate) fn text(solution: &Expr) -> String {
    fn write(node: &Node, indent: &str, text: &mut String) {
        let op = node.step.as_ref().map(|(op, _)| format!("{op} = "));
        *text += &format!("{}{}\n", op.unwrap_or_default(), node.value);
        for (child, [branch, below]) in node.children().iter().zip([["├─ ", "│  "], ["└─ ", "   "]])
        {
            text.extend([indent, branch]);
            write(child, &[indent, below].concat(), text);
        }
    }
    let mut text = String::new();
    write(&Node::new(solution), "", &mut text);
    text
}

/// One Graphviz graph that holds all the trees.
pub(crate) fn dot(solutions: &[Expr]) -> String {
    fn write(node: &Node, count: &mut usize, text: &mut String) -> usize {
        let (name, value) = (*count, &node.value);
        *count += 1;
        *text += &match &node.step {
            Some((op, _)) => format!("  n{name} [label=\"{op}\\n{value}\"];\n"),
            None => format!("  n{name} [label=\"{value}\", shape=box];\n"),
        };
        for child in node.children() {
            let child = write(child, count, text);
            *text += &format!("  n{name} -> n{child};\n");
        }
        name
    }
    let mut text = String::from("digraph solutions {\n  ordering=out;\n  edge [arrowhead=none];\n");
    let mut count = 0;
    for solution in solutions {
        write(&Node::new(solution), &mut count, &mut text);
    }
    text + "}\n"
}

/// Lengths in the SVG picture, in pixels.
const MARGIN: usize = 16;
const LEVEL: usize = 64;
const RADIUS: usize = 17;
const GLYPH: usize = 10;

/// One SVG picture with the trees one below another, each under its expression.
pub(crate) fn svg(solutions: &[Expr]) -> String {
    let mut canvas = Canvas::default();
    for solution in solutions {
        let (root, caption) = (Node::new(solution), solution.render(Notation::Unicode));
        let caption = format!("{caption} = {}", root.value);
        let top = canvas.height + MARGIN;
        canvas.label(MARGIN, top + RADIUS / 2, "text-anchor=\"start\"", &caption);
        (canvas.column, canvas.next_card) = (root.widest() * GLYPH + 3 * RADIUS, MARGIN);
        canvas.draw(&root, top + LEVEL - MARGIN);
        let caption_end = MARGIN + caption.chars().count() * GLYPH;
        canvas.width = canvas.width.max(canvas.next_card).max(caption_end);
    }
    let (width, height) = (canvas.width + MARGIN, canvas.height);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" font-size=\"16\" \
         text-anchor=\"middle\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <g stroke=\"#475569\" stroke-width=\"1.5\">\n{}{}</g>\n{}</svg>\n",
        canvas.edges, canvas.shapes, canvas.labels
    )
}

/// The layers of a picture, from the back to the front.
#[derive(Default)]
struct Canvas {
    edges: String,
    shapes: String,
    labels: String,
    width: usize,
    height: usize,
    /// Each card has a column of this width, and a step stands midway above its operands.
    column: usize,
    next_card: usize,
}

impl Canvas {
    /// Draws a node at height `y`, and returns its `x`.
    fn draw(&mut self, node: &Node, y: usize) -> usize {
        let value = node.value.to_string();
        let Some((op, children)) = &node.step else {
            let x = self.next_card + self.column / 2;
            let width = (value.len() * GLYPH + RADIUS).max(2 * RADIUS);
            let (left, top, height) = (x - width / 2, y - RADIUS, 2 * RADIUS);
            self.shapes += &format!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"5\" \
                 fill=\"#fef3c7\"/>\n"
            );
            self.label(x, y, "font-weight=\"bold\"", &value);
            self.next_card += self.column;
            self.height = self.height.max(y + RADIUS + MARGIN);
            return x;
        };
        let below = y + LEVEL;
        let places: Vec<usize> = children.iter().map(|child| self.draw(child, below)).collect();
        let (left, right) = (places[0], places[places.len() - 1]);
        let x = left.midpoint(right);
        self.edges +=
            &format!("<path d=\"M{left} {below}L{x} {y}L{right} {below}\" fill=\"none\"/>\n");
        self.shapes +=
            &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{RADIUS}\" fill=\"#dbeafe\"/>\n");
        self.label(x, y, "font-size=\"20\"", op.unicode_symbol());
        // Below the circle, between its two edges, nothing else is drawn.
        self.label(x, y + 2 * RADIUS, "font-size=\"13\" fill=\"#475569\"", &value);
        x
    }

    fn label(&mut self, x: usize, y: usize, style: &str, text: &str) {
        self.labels += &format!("<text x=\"{x}\" y=\"{y}\" dy=\".35em\" {style}>{text}</text>\n");
    }
}
