//! Any text is refused at a real place, or gives a tree that survives printing.

#![no_main]

use make24_expr::{Expr, Faces, Node, Notation, Op, read_cards};

libfuzzer_sys::fuzz_target!(|text: &str| {
    read_cards(text, Faces::Ranked).for_each(drop);
    let expr = match text.parse::<Expr>() {
        Ok(expr) => expr,
        Err(error) => return assert!(text.get(error.span()).is_some(), "{error}"),
    };
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Latex] {
        match expr.render(notation).parse::<Expr>() {
            // Only the cards tell `-3` and `12` from a sign and joined digits.
            Ok(_)
                if expr.nodes().iter().any(|it| matches!(it, Node::Op(Op::Negate | Op::Join))) => {}
            Ok(again) => assert_eq!(again.nodes(), expr.nodes()),
            // Printing adds brackets and turns decimals into fractions, which can pass a limit.
            Err(error) => {
                assert!(error.problem().is_limit() || text.contains(['j', 'J']), "{error}")
            }
        }
    }
});
