//! A complete game on Carom's public API.
//!
//! `carom-example-game PACK [REPLAY]`. With a replay it takes its inputs from that, prints the hash of
//! the final state, and quits.

mod draw;
mod game;
mod source;

use std::process::ExitCode;

use carom::sim::Outcome;
use carom::{Input, Replay};
use macroquad::prelude::*;

use game::Game;
use source::Source;

/// Of a replay, so that it does not take as long as the game did.
const STEPS_A_FRAME: usize = 50;

fn main() -> ExitCode {
    let mut paths = std::env::args_os().skip(1);
    let Some(path) = paths.next() else {
        eprintln!("usage: carom-example-game PACK [REPLAY]");
        return ExitCode::from(2);
    };
    let started = Source::open(path.into()).and_then(|source| {
        let replay = paths.next().map(Replay::load).transpose()?;
        let game = Game::new(&source.pack().levels[0], replay.as_ref().map_or(0, Replay::seed))?;
        Ok((source, game, replay))
    });
    let window = Conf {
        window_title: "Carom example game".into(),
        window_width: 720,
        window_height: 820,
        ..Conf::default()
    };
    match started {
        Ok((_, game, Some(replay))) => macroquad::Window::from_config(window, follow(game, replay)),
        Ok((source, game, None)) => macroquad::Window::from_config(window, play(source, game)),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

async fn follow(mut game: Game, replay: Replay) {
    for inputs in replay.inputs().collect::<Vec<_>>().chunks(STEPS_A_FRAME) {
        inputs.iter().for_each(|input| game.step(*input));
        draw::game(&game, None);
        next_frame().await;
    }
    println!("{:016x}", game.world.hash());
}

async fn play(mut source: Source, mut game: Game) {
    let (mut place, mut seed) = (0, 0);
    while !is_key_pressed(KeyCode::Escape) {
        let clicked = is_mouse_button_pressed(MouseButton::Left);
        let outcome = game.world.outcome();
        let moves_on = is_key_pressed(KeyCode::N) || (clicked && outcome == Outcome::Won);
        if source.has_reloaded() || moves_on || (clicked && outcome == Outcome::Lost) {
            let levels = &source.pack().levels;
            (place, seed) = ((place + usize::from(moves_on)) % levels.len(), seed + 1);
            // A pack that has loaded is valid, so this cannot fail.
            game = Game::new(&levels[place], seed).unwrap_or(game);
        }
        let presses =
            clicked || is_mouse_button_down(MouseButton::Left) || is_key_down(KeyCode::Space);
        let x = draw::Screen::new(&game).field_x(mouse_position().0);
        game.advance(get_frame_time().into(), Input::toward(x).launching(presses).firing(presses));
        draw::game(&game, source.error());
        next_frame().await;
    }
}
