//! A small game on `make24-game` alone: `cargo run --example terminal [SEED]`.

use std::error::Error;
use std::io;

use make24_game::{Game, Language, Level, Preset, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse())?;
    let (mut lines, mut session) = (io::stdin().lines(), Session::default());
    for &level in Level::ALL {
        let mut game = Game::deal(Preset::Classic, level, seed)?;
        println!("\nLevel: {level}. Type a step or an answer, or undo, hint or skip.");
        while game.ending().is_none() {
            println!("{}", game.position().puzzle());
            let Some(line) = lines.next().transpose()? else { return Ok(()) };
            match line.trim() {
                "undo" => _ = game.undo(),
                "hint" => println!("{}", game.hint()?.text(Language::English)),
                "skip" => game.give_up(),
                typed => _ = game.play(typed).inspect_err(|refusal| println!("{refusal}")),
            }
        }
        for solution in game.other_solutions(3)? {
            println!("you could have played {solution}");
        }
        session.add(&game);
        println!(
            "{} points, {} in all, {} in a row",
            game.points(),
            session.points,
            session.streak
        );
    }
    Ok(())
}
