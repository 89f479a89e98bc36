//! Web pages. Each is one file that loads nothing else, and `maud` escapes all text in it.

mod cards;
mod charts;
mod lookup;
mod report;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use make24_game::Language;
pub(crate) use report::Report;

fn page(language: Language, title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("base.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

/// A number with commas between its thousands.
fn thousands(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}
