//! The words around an expression on its line.

use super::markup::Emphasis;

/// `line` without a list marker and without opening words such as `Answer:` or `so we get`.
///
/// The words may hold no calculation, so a line of several guesses is not cut down to one.
pub(super) fn without_lead_in<'a>(line: &'a str, emphasis: &mut Emphasis) -> &'a str {
    const LINKS: &str =
        "as be equation expression finally get have hence is so then therefore thus";
    if let [b'(', b'(' | b'0'..=b'9', ..] = line.as_bytes() {
        return line;
    }
    let line = without_list_marker(line);
    let line = without_step_label(line, emphasis).unwrap_or(line);
    let words = &line[..first_calculation(line).unwrap_or(line.len())];
    let (mut end, mut word_start, mut any_letter) = (0, 0, false);
    for (place, glyph) in words.char_indices() {
        any_letter |= glyph.is_alphabetic();
        if glyph.is_ascii_alphabetic() {
            continue;
        }
        let after = place + glyph.len_utf8();
        let word = &words[word_start..place];
        let is_link = || LINKS.split(' ').any(|link| link.eq_ignore_ascii_case(word));
        if !word.is_empty() && glyph != ':' && is_link() {
            end = if glyph == ',' { after } else { place };
        }
        // After a number a colon may be a division, as in `8 : (3 - 8 : 3)`.
        let may_divide = || end > 0 && words[..place].trim_end().ends_with(char::is_numeric);
        let is_colon = matches!(glyph, ':' | '：') && any_letter && !may_divide();
        if is_colon || matches!(glyph, '是' | '为' | '為' | '即') {
            end = after;
        }
        word_start = after;
    }
    let (lead_in, rest) = line.split_at(end);
    emphasis.pass(lead_in);
    // The words may be set in `\text{...}`.
    rest.trim_start().strip_prefix('}').filter(|_| lead_in.contains('{')).unwrap_or(rest)
}

/// Drops `Step 1:`, `Step 1.` or `**Step 1**`.
fn without_step_label<'a>(line: &'a str, emphasis: &mut Emphasis) -> Option<&'a str> {
    let (word, number) = line.trim_start_matches([' ', '*']).split_at_checked("step ".len())?;
    let rest = word.eq_ignore_ascii_case("step ").then_some(number)?;
    let rest = rest.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
    let rest = rest.trim_start_matches(['*', '.', ')', ':']);
    emphasis.pass(&line[..line.len() - rest.len()]);
    Some(rest)
}

/// Drops `* `, `> `, `## `, `1. ` and the like. A dash stays, as it could be a minus sign.
fn without_list_marker(line: &str) -> &str {
    let line = line.trim_ascii_start();
    let after_number = line.trim_start_matches(|glyph: char| glyph.is_ascii_digit());
    let rest = match line.len() - after_number.len() {
        0 if line.starts_with(['#', '>']) => Some(line.trim_start_matches(['#', '>'])),
        0 => line
            .strip_prefix(['*', '•'])
            .filter(|_| !line.trim_ascii_end().ends_with('*') || line.contains("**")),
        1 | 2 => after_number.strip_prefix(['.', ')']),
        _ => None,
    };
    let is_operand = |rest: &str| !rest.trim_start().starts_with(['+', '/', '×', '÷', '=']);
    rest.filter(|rest| rest.starts_with(' ') && is_operand(rest)).unwrap_or(line)
}

/// The number that `side` begins with, if only a remark follows it, as in `24, so we are done`.
pub(super) fn before_remark<'a>(side: &'a str, emphasis: &mut Emphasis) -> Option<&'a str> {
    let remark = side.trim_start_matches(|it: char| it.is_ascii_digit() || "-./".contains(it));
    let number = side[..side.len() - remark.len()].trim_end_matches('.');
    let is_remark = remark.starts_with('!')
        || remark.contains(|glyph: char| glyph.is_alphabetic() || !glyph.is_ascii())
            && !remark.starts_with(|glyph: char| glyph.is_ascii_alphabetic());
    (is_remark && has_digit(number) && first_calculation(remark).is_none()).then(|| {
        emphasis.pass(remark);
        number
    })
}

/// The first sentence of `line`, if those after it hold no calculation.
pub(super) fn without_later_sentences<'a>(line: &'a str, emphasis: &mut Emphasis) -> &'a str {
    let begins_sentence = |rest: &str| rest.starts_with(char::is_uppercase);
    match line.split_once(". ") {
        Some((first, rest)) if begins_sentence(rest) && first_calculation(rest).is_none() => {
            emphasis.pass(rest);
            first
        }
        _ => line,
    }
}

/// Where the first operator between two numbers stands.
pub(super) fn first_calculation(text: &str) -> Option<usize> {
    let (mut after_number, mut operator) = (false, None);
    for (place, glyph) in text.char_indices() {
        match glyph {
            _ if glyph.is_numeric() && operator.is_some() => return operator,
            _ if glyph.is_numeric() => after_number = true,
            '+' | '-' | '*' | '/' | '=' | '^' | 'x' | '\\' | '×' | '÷' | '·' | '−' | '–' | '＋'
            | '－' | '＊' | '／' | '＝' => {
                operator = operator.or(after_number.then_some(place))
            }
            // The letters of a command such as `\times`.
            'a'..='z' if operator.is_some_and(|start| text[start..].starts_with('\\')) => {}
            _ if glyph.is_alphabetic() || matches!(glyph, ':' | '：' | ',') => {
                (after_number, operator) = (false, None);
            }
            _ => {}
        }
    }
    None
}

/// Whether `text` is empty or only words, with no attempt at arithmetic.
pub(super) fn is_words(text: &str) -> bool {
    let is_sign = |glyph| "+*/^%()[]{}×÷".contains(glyph);
    let is_word = |word: &str| word.chars().count() > 1;
    !has_digit(text)
        && (text.split(|it: char| !it.is_alphabetic()).any(is_word) || !text.contains(is_sign))
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}
