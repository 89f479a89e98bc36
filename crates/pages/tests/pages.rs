//! Trees, and the limits of a worksheet. How pages look is tested in `web/tests/pages/`.

use make24_game::{Expr, Options};
use make24_pages::{TreeStyle, WorksheetError, WorksheetOptions};

fn draw(style: TreeStyle, texts: &[&str]) -> String {
    let exprs: Vec<Expr> = texts.iter().map(|text| text.parse().unwrap()).collect();
    style.draw(&exprs).to_string()
}

#[test]
fn a_step_may_have_one_operand() {
    let outline = "^ = 36\n├─ ! = 6\n│  └─ 3\n└─ sqrt = 2\n   └─ 4\n";
    assert_eq!(draw(TreeStyle::Text, &["3! ^ sqrt(4)"]), outline);
    let dot = draw(TreeStyle::Dot, &["4!", "3!"]);
    assert!(dot.contains("n0 [label=\"!\\n24\"]") && dot.contains("n2 -> n3;"), "{dot}");
}

#[test]
fn a_step_without_a_value_is_still_drawn() {
    let outline = "! = ?\n└─ / = ?\n   ├─ 1\n   └─ 0\n";
    assert_eq!(draw(TreeStyle::Text, &["(1 / 0)!"]), outline);
}

#[test]
fn shapes_lie_apart_and_within_the_picture() {
    let svg = draw(TreeStyle::Svg, &["((1 + 2)! - 2)!", "-(1 join 2) * sqrt(4) ^ 30", "24"]);
    let number = |line: &str, name: &str| -> f64 {
        let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
        rest.split('"').next().unwrap().parse().unwrap()
    };
    // Each shape as its extent across and down.
    let extents = |line: &str| match line.split(' ').nth(1) {
        Some("class=\"card\"") => Some(
            [("x", "width"), ("y", "height")]
                .map(|(start, size)| number(line, start)..number(line, start) + number(line, size)),
        ),
        Some("class=\"step\"") => Some(["cx", "cy"].map(|middle| {
            number(line, middle) - number(line, "r")..number(line, middle) + number(line, "r")
        })),
        _ => None,
    };
    let shapes: Vec<_> = svg.lines().filter_map(extents).collect();
    assert_eq!(shapes.len(), 7 + 9 + 1);
    for (place, shape @ [across, down]) in shapes.iter().enumerate() {
        assert!(across.end < number(&svg, "width") && down.end < number(&svg, "height"));
        for other in &shapes[..place] {
            assert!(shape.iter().zip(other).any(|(a, b)| a.end < b.start || b.end < a.start));
        }
    }
}

#[test]
fn a_worksheet_has_eight_puzzles_unless_told_otherwise() {
    let puzzles = |count: serde_json::Value| {
        let mut options = WorksheetOptions::default();
        options.set("count", &&count).unwrap();
        options.render().map(|page| page.matches("class=\"work\"").count())
    };
    assert_eq!(puzzles(().into()), Ok(8));
    assert_eq!(puzzles(21.into()), Ok(21));
    assert_eq!(puzzles(0.into()), Err(WorksheetError::Empty));
    assert_eq!(puzzles(10_001.into()), Err(WorksheetError::TooMany));
}
