//! `make24 play`: lines and a clock around the game crate's `Game`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use make24_game::{
    Ending, Game, Language, MAX_REPLY_BYTES, Notation, PlayError, PlayOptions, Rounds, Session,
    no_solution, rules_in_words, step_text,
};

use super::generate::failure;
use crate::args::Flags;
use crate::output::{Output, print_line};
use crate::status::Status;

const EXAMPLES: &str = "\
A hand is worth 30, 60, 90 or 120 points by its level. Countdown scores 10 for the target, 7 within 5
and 5 within 10. Each hint costs a third.

Examples:
  make24 play
  make24 play --difficulty hard --rounds 3
  make24 play --unsolvable 20% --lang zh
  make24 play --rules countdown --large 1";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    options: Flags<PlayOptions>,
}

/// Prints the first line in English, or the second in Chinese.
macro_rules! say {
    ($language:expr, $english:literal, $chinese:literal) => {
        match $language {
            Language::Chinese => print_line(format_args!($chinese)),
            _ => print_line(format_args!($english)),
        }
    };
}

impl PlayArgs {
    pub fn run(self) -> Result<Status> {
        let Flags(mut options) = self.options;
        options.deal.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
        let language = options.deal.common.lang;
        let rounds = match Rounds::new(options) {
            Ok(rounds) => rounds,
            Err(error) => return failure(error),
        };
        let terminal = Terminal { language, may_be_unsolvable: rounds.may_be_unsolvable() };
        print_line(rules_in_words(rounds.ruleset().rules, language))?;
        terminal.list_commands()?;

        let (total, mut session, mut time) = (rounds.total(), Session::default(), Duration::ZERO);
        for (number, game) in (1..).zip(rounds) {
            let mut game = match game {
                Ok(game) => game,
                Err(error) => return failure(error),
            };
            terminal.introduce(&game, number, total)?;
            let began = Instant::now();
            let quits = terminal.converse(&mut game)?;
            let took = began.elapsed();
            if session.end(&mut game, quits) {
                time += took;
            }
            terminal.conclude(&mut game, took, session)?;
            if quits {
                break;
            }
        }
        let (Session { solved, played, points, .. }, time) = (session, terminal.time(time));
        say!(
            language,
            "\nSolved {solved} of {played} in {time}. Score: {points}.",
            "\n共 {played} 题，答对 {solved} 题，用时 {time}。总分：{points}。"
        )?;
        Ok(Status::Yes)
    }
}

struct Terminal {
    language: Language,
    may_be_unsolvable: bool,
}

impl Terminal {
    fn list_commands(&self) -> Result<()> {
        say!(
            self.language,
            "Type an expression or one step at a time, or undo, hint, skip or quit.",
            "请输入完整的算式，或者一步一步地算；也可以输入：撤销、提示、跳过、退出。"
        )?;
        if self.may_be_unsolvable {
            say!(
                self.language,
                "Some hands cannot be solved: type no solution.",
                "有些题算不出来，这时请输入：无解。"
            )?;
        }
        Ok(())
    }

    fn introduce(&self, game: &Game, number: u64, total: u64) -> Result<()> {
        let (cards, target) = (table(game), game.puzzle().target());
        match game.level().map(|level| level.text(self.language)) {
            Some(level) => say!(
                self.language,
                "\nHand {number} of {total} ({level}): make {target} from {cards}",
                "\n第 {number}/{total} 题（{level}）：用 {cards} 算出 {target}"
            ),
            None => say!(
                self.language,
                "\nHand {number} of {total}: make {target} from {cards}",
                "\n第 {number}/{total} 题：用 {cards} 算出 {target}"
            ),
        }
    }

    /// Answers the player's lines until the hand is over or skipped, and says if the player quits.
    fn converse(&self, game: &mut Game) -> Result<bool> {
        let language = self.language;
        while game.ending().is_none() {
            let Some(line) = read_line()? else { return Ok(true) };
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" | "退出" => return Ok(true),
                "skip" | "s" | "pass" | "next" | "跳过" => break,
                "help" | "帮助" => self.list_commands()?,
                "done" | "declare" | "d" | "完成" => {
                    game.declare().or_else(|it| self.refuse(&it))?
                }
                "undo" | "u" | "back" | "撤销" => match (game.undo(), table(game)) {
                    (true, table) => say!(language, "Back to {table}", "退回到 {table}")?,
                    (false, _) => {
                        say!(language, "There is no step to undo.", "没有可以撤销的步骤。")?
                    }
                },
                "hint" | "h" | "?" | "？" | "提示" => {
                    let hint =
                        game.hint().map_or_else(|it| it.text(language), |it| it.text(language));
                    say!(language, "Hint: {hint}", "提示：{hint}")?;
                }
                _ => self.play(game, &line)?,
            }
        }
        Ok(false)
    }

    fn play(&self, game: &mut Game, line: &str) -> Result<()> {
        let nearest = game.nearest().map(|near| near.distance);
        let steps = match game.play(line) {
            Ok(_) if game.ending().is_some() => return Ok(()),
            Ok(steps) => steps,
            Err(refusal) => return self.refuse(&refusal),
        };
        steps
            .iter()
            .try_for_each(|step| print_line(step_text(step, self.language, Notation::Ascii)))?;
        if let Some(near) = game.nearest().filter(|near| Some(&near.distance) != nearest.as_ref()) {
            let (points, near) = (near.points, near.text(self.language));
            say!(
                self.language,
                "{near}. Type done for {points} points, or try again.",
                "{near}。输入“完成”可得 {points} 分，也可以再试试。"
            )?;
        } else if game.view(self.language, Notation::Ascii).is_stuck {
            say!(self.language, "No move is left: type undo.", "走不下去了，请输入：撤销。")?;
        }
        Ok(())
    }

    fn refuse(&self, refusal: &PlayError) -> Result<()> {
        let refusal = refusal.text(self.language);
        say!(self.language, "Not yet: {refusal}", "还不对：{refusal}")
    }

    fn conclude(&self, game: &mut Game, took: Duration, session: Session) -> Result<()> {
        let (language, points, total) = (self.language, game.points(), session.points);
        if game.ending().is_some_and(Ending::is_win) {
            let took = self.time(took);
            return say!(
                language,
                "Correct, in {took}: {points} points, {total} in all.",
                "答对了！用时 {took}，得 {points} 分，共 {total} 分。"
            );
        }
        if let (Some(Ending::Near), Some(near)) = (game.ending(), game.nearest()) {
            let near = near.text(language);
            say!(
                language,
                "{near}: {points} points, {total} in all.",
                "{near}，得 {points} 分，共 {total} 分。"
            )?;
        }
        let (target, miss) =
            (game.puzzle().target().clone(), no_solution(game.puzzle().rules(), language));
        match game.solution() {
            Ok(Some(way)) => {
                say!(language, "One way: {way} = {target}", "一种解法：{way} = {target}")
            }
            Ok(None) => say!(language, "This hand has {miss}.", "这道题{miss}。"),
            Err(error) => print_line(error.text(language)),
        }
    }

    fn time(&self, time: Duration) -> String {
        let [minute, second] = self.language.pick(["min", "s"], ["分", "秒"]);
        match time.as_secs() {
            seconds @ ..60 => format!("{seconds} {second}"),
            seconds => format!("{} {minute} {} {second}", seconds / 60, seconds % 60),
        }
    }
}

fn table(game: &Game) -> String {
    game.position().numbers().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The player's next line, or `None` at the end of input. A line past the limit is cut just beyond
/// it, where the checker refuses it.
fn read_line() -> Result<Option<String>> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        Output::create(None)?.finish_with("> ")?;
    }
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    let mut read = || {
        stdin.by_ref().take(MAX_REPLY_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        let is_cut = line.len() > MAX_REPLY_BYTES && !line.ends_with(b"\n");
        if is_cut { stdin.skip_until(b'\n') } else { Ok(0) }
    };
    read().context("cannot read standard input")?;
    if line.is_empty() && is_terminal {
        print_line("")?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
