//! The smallest game: it loads a level and plays it with no window.
//!
//! `cargo run --example load_level --no-default-features -- LEVEL [REPLAY]`

use carom::sim::{EventKind, Outcome};
use carom::{Input, Pack, Replay, World};

fn main() -> Result<(), String> {
    let mut arguments = std::env::args_os().skip(1);
    let path = arguments.next().ok_or("usage: load_level LEVEL [REPLAY]")?;
    // A lone level loads as a pack of one.
    let pack = Pack::load(path).map_err(|error| error.to_string())?;
    let replay =
        arguments.next().map(Replay::load).transpose().map_err(|error| error.to_string())?;
    let seed = replay.as_ref().map_or(0, Replay::seed);
    let mut world = World::new(&pack.levels[0], seed).map_err(|error| error.to_string())?;

    // A real game reads the player's input here. This one replays it, or chases the ball for a minute.
    let mut recorded = replay.as_ref().map(Replay::inputs);
    while world.outcome() == Outcome::Running {
        let chase = world.balls().next().map(|ball| Input::toward(ball.at.x - 0.5).launching(true));
        let input = recorded.as_mut().map_or(chase.filter(|_| world.time() < 60.0), Iterator::next);
        let Some(input) = input else { break };
        for event in world.step(input) {
            if let EventKind::Destroyed { block, points, .. } = event.kind {
                println!(
                    "{:6.2} s  block {} destroyed for {points} points",
                    event.t,
                    block.number()
                );
            }
        }
    }
    println!("score {}, hash {:016x}", world.score(), world.hash());
    Ok(())
}
