//! What all pages share. Each is one file that loads nothing else, and `maud` escapes its text.

use make24_game::{Language, Level};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// Formats the English text or the Chinese one.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal) => {
        match $language {
            make24_game::Language::Chinese => format!($chinese),
            _ => format!($english),
        }
    };
}
pub(crate) use say;

pub(crate) fn page(language: Language, title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(say!(language, "en", "zh-Hans")) {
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

/// A level in its colour, with `more` after its name.
pub(crate) fn badge(level: Level, more: Option<String>, language: Language) -> Markup {
    html! { span.level.(level) { (level.text(language)) @if let Some(more) = more { " " (more) } } }
}
