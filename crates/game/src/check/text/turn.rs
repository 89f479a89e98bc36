//! The assistant's last turn in a transcript, and which of it is reasoning.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memchr3_iter;
use memchr::memmem::Finder;

use super::after;

/// What the assistant last wrote.
pub struct Turn<'a> {
    /// All but the reasoning.
    pub visible: Cow<'a, str>,
    /// The last block of reasoning that was closed.
    pub reasoning: &'a str,
    /// Whether the turn ends inside a block of reasoning.
    pub is_cut_off: bool,
}

/// What a mark does. A block is closed only by a mark of the same family.
#[derive(Clone, Copy)]
enum Mark {
    Opens(Family),
    Closes(Family),
    /// The assistant's turn begins.
    Assistant,
    /// Someone else's turn begins.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Think,
    Reasoning,
    Channel,
    /// The prompt opened the block.
    Any,
}

const MARKS: &[(&str, Mark)] = {
    use Family::*;
    use Mark::*;
    &[
        ("<think>", Opens(Think)),
        ("</think>", Closes(Think)),
        ("<thinking>", Opens(Think)),
        ("</thinking>", Closes(Think)),
        ("[think]", Opens(Think)),
        ("[/think]", Closes(Think)),
        ("<seed:think>", Opens(Think)),
        ("</seed:think>", Closes(Think)),
        ("◁think▷", Opens(Think)),
        ("◁/think▷", Closes(Think)),
        ("<thought>", Opens(Think)),
        ("</thought>", Closes(Think)),
        ("<|begin_of_thought|>", Opens(Think)),
        ("<|end_of_thought|>", Closes(Think)),
        ("<reasoning>", Opens(Reasoning)),
        ("</reasoning>", Closes(Reasoning)),
        ("<|channel|>analysis", Opens(Channel)),
        ("<|channel|>commentary", Opens(Channel)),
        ("<|channel|>final", Closes(Channel)),
        ("<|channel>", Opens(Channel)),
        ("<channel|>", Closes(Channel)),
        ("[/inst]", Assistant),
        ("[inst]", Other),
        ("<|im_start|>", Other),
        ("<|start_header_id|>", Other),
        ("<start_of_turn>", Other),
        ("<|turn>", Other),
        ("<|start|>", Other),
        ("<|user|>", Other),
        ("<｜user｜>", Other),
        ("<tool_response>", Other),
    ]
};

/// A bit for each of the [`MARKS`] whose third byte is this one, in either case.
static BY_THIRD_BYTE: [u64; 256] = {
    let (mut table, mut place) = ([0; 256], 0);
    while place < MARKS.len() {
        table[(MARKS[place].0.as_bytes()[2] | 0x20) as usize] |= 1 << place;
        place += 1;
    }
    table
};

impl<'a> Turn<'a> {
    /// Reads a reply, or a prompt and a reply. With `thinking` the turn begins inside a block.
    ///
    /// A block that is never closed runs to the end. One that was never opened began in the prompt.
    pub fn of(reply: &'a str, thinking: bool) -> Self {
        let (earlier, text) = split_at_last_role(reply);
        // Without its special tokens, a channel of gpt-oss is a name that runs into its text.
        let channel = |name| text.strip_prefix(name).filter(|it| !it.starts_with([' ', ':', '\n']));
        let is_final = text.starts_with("<|channel|>final") || text.starts_with("final");
        let opened = match channel("analysis").or(channel("commentary")) {
            Some(_) => Some(Family::Channel),
            None => (thinking && (earlier.is_empty() || !is_final)).then_some(Family::Any),
        };
        let text = text.strip_prefix("final").filter(|_| !earlier.is_empty()).unwrap_or(text);
        let mut turn = Self::read(text, opened);
        if is_final && !earlier.is_empty() {
            let previous = split_at_last_role(earlier).1;
            turn.reasoning = previous.strip_prefix("analysis").unwrap_or(previous);
        }
        turn
    }

    fn read(text: &'a str, opened: Option<Family>) -> Self {
        let (mut visible, mut reasoning) = (Cow::Borrowed(""), "");
        let (mut block, mut from, mut end) = (opened, 0, None);
        for (start, after, mark) in marks(text) {
            match (mark, block) {
                (Mark::Assistant, _) => {
                    (visible, block, from, end) = ("".into(), opened, after, None)
                }
                _ if end.is_some() => {}
                (Mark::Other, _) => end = Some(start),
                (Mark::Opens(family), None) => {
                    append(&mut visible, &text[from..start]);
                    (block, from) = (Some(family), after);
                }
                (Mark::Closes(family), _)
                    if block.is_none_or(|it| it == family || it == Family::Any) =>
                {
                    if block.take().is_none() {
                        visible = "".into();
                    }
                    (reasoning, from) = (&text[from..start], after);
                }
                _ => {}
            }
        }
        if block.is_none() {
            append(&mut visible, &text[from..end.unwrap_or(text.len())]);
        }
        Self { visible, reasoning, is_cut_off: block.is_some() }
    }
}

#[inline]
fn append<'a>(visible: &mut Cow<'a, str>, piece: &'a str) {
    if visible.trim_ascii_end().is_empty() {
        *visible = Cow::Borrowed(piece);
    } else {
        // The line break keeps the pieces from joining into something that was never written.
        visible.to_mut().extend(["\n", piece]);
    }
}

/// Where each mark begins and ends.
#[inline]
fn marks(text: &str) -> impl Iterator<Item = (usize, usize, Mark)> {
    // The third byte is the middle one of `◁`.
    memchr3_iter(b'<', b'[', 0x97, text.as_bytes()).filter_map(move |found| {
        let start = found - usize::from(!text.is_char_boundary(found));
        let rest = text.get(start..)?;
        let mut likely = BY_THIRD_BYTE[usize::from(rest.as_bytes().get(2)? | 0x20)];
        while likely != 0 {
            let (name, mark) = MARKS[likely.trailing_zeros() as usize];
            if after(rest, name).is_some() {
                return Some((start, start + name.len(), mark));
            }
            likely &= likely - 1;
        }
        None
    })
}

/// The text before the last name of the assistant that begins a turn, and that turn.
fn split_at_last_role(text: &str) -> (&str, &str) {
    // The first letter is left out, so that it may be in either case.
    static NAMES: LazyLock<[Finder; 3]> =
        LazyLock::new(|| ["ssistant", "SSISTANT", "odel\n"].map(Finder::new));
    // One vectorised pass over a short reply is quicker than three searches that find nothing.
    let may_name =
        |(&a, &b): (&u8, &u8)| (a == b) & (a | 0x20 == b's') | (a == b'l') & (b == b'\n');
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    if text.len() < 256 && !pairs.fold(false, |any, pair| any | may_name(pair)) {
        return ("", text);
    }
    let roles = NAMES.iter().filter_map(|name| {
        let length = name.needle().trim_ascii_end().len();
        let places = name.find_iter(text.as_bytes());
        let around =
            places.filter_map(|it| Some((text.get(..it.checked_sub(1)?)?, &text[it + length..])));
        around.filter(|&(before, after)| is_role(before, after)).last()
    });
    let Some((before, turn)) = roles.max_by_key(|(before, _)| before.len()) else {
        return ("", text);
    };
    let turn = turn.trim_start_matches([':', '|', '｜', '>']);
    let others = ["\nUser:", "\nUSER:", "\nHuman:", "\nuser\n", "\ntool\n"];
    // Reasoning may well quote the user, so only what follows it is searched.
    let closed = marks(turn).find(|it| matches!(it.2, Mark::Closes(_))).map_or(0, |it| it.1);
    let end = others.iter().filter_map(|other| turn[closed..].find(other)).min();
    (before, &turn[..end.map_or(turn.len(), |end| closed + end)])
}

/// A name is a role in a special token, before a channel, or as a heading of its own.
fn is_role(before: &str, after: &str) -> bool {
    let begins_channel =
        ["final", "analysis", "commentary", "<|channel"].iter().any(|it| after.starts_with(it));
    let is_heading = after.starts_with([':', '\n'])
        && !before.trim_end_matches(' ').ends_with(char::is_alphabetic);
    begins_channel || is_heading || before.ends_with(['>', '|', '｜'])
}
