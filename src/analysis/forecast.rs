use std::collections::VecDeque;

use super::Player;
use crate::level::Point;
use crate::sim::{BallId, EventKind, Input, Outcome, World};

/// How far it looks ahead.
const SECONDS: f64 = 3.0;
const BOUNCES_SHOWN: usize = 5;
const BALLS_SHOWN: usize = 3;

/// The predicted path: a copy of the world that is played ahead of the real one.
///
/// While the real inputs match those that it assumed, it only has to keep its lead.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    ahead: World,
    player: Player,
    inputs: VecDeque<Input>,
    /// For each ball that is shown: the time and place of each turn that is still to come.
    turns: Vec<(BallId, VecDeque<Turn>)>,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    time: f64,
    at: Point,
    ends_path: bool,
}

/// A ball's coming path, after where it is now.
pub(crate) struct Path {
    pub ball: BallId,
    pub bounces: Vec<Point>,
    pub end: Option<Point>,
}

impl Forecast {
    pub fn new(world: &World, player: Player) -> Self {
        let turns = Self::shown(world).map(|ball| (ball, VecDeque::new())).collect();
        Self { ahead: world.clone(), player, inputs: VecDeque::new(), turns }
    }

    fn shown(world: &World) -> impl Iterator<Item = BallId> {
        world.balls().take(BALLS_SHOWN).map(|ball| ball.id)
    }

    /// Notes a real step. Returns whether the forecast still holds.
    pub fn confirm(&mut self, input: Input) -> bool {
        self.inputs.pop_front() == Some(input)
    }

    pub fn suits(&self, world: &World, player: Player) -> bool {
        self.player == player && Self::shown(world).eq(self.turns.iter().map(|(ball, _)| *ball))
    }

    /// Plays further ahead of the time `now` for as long as `may_go_on`. Returns whether it is done.
    pub fn extend(&mut self, now: f64, mut may_go_on: impl FnMut() -> bool) -> bool {
        for (_, turns) in &mut self.turns {
            // Drawing lags a step behind, and still needs that step's turns.
            turns.retain(|turn| turn.time > now - self.ahead.step_seconds());
        }
        while self.ahead.time() < now + SECONDS && self.ahead.outcome() == Outcome::Running {
            if !may_go_on() {
                return false;
            }
            let input = self.player.input(&self.ahead);
            self.inputs.push_back(input);
            let before: Vec<_> =
                self.turns.iter().map(|(ball, _)| self.ahead.ball(*ball)).collect();
            for event in self.ahead.step(input) {
                let (ball, at) = match event.kind {
                    EventKind::Bounce { ball, at, .. } | EventKind::Launched { ball, at, .. } => {
                        (ball, Some(at))
                    }
                    EventKind::BallLost { ball } | EventKind::Held { ball } => (ball, None),
                    _ => continue,
                };
                if let Some(index) = self.turns.iter().position(|(shown, _)| *shown == ball)
                    && let Some(place) = at.or(before[index].map(|ball| ball.at))
                {
                    self.turns[index].1.push_back(Turn {
                        time: event.t,
                        at: place,
                        ends_path: at.is_none(),
                    });
                }
            }
        }
        true
    }

    pub fn paths(&self, from_time: f64) -> impl Iterator<Item = Path> {
        self.turns.iter().map(move |(ball, turns)| {
            let mut path = Path {
                ball: *ball,
                bounces: Vec::new(),
                end: self.ahead.ball(*ball).map(|b| b.at),
            };
            for turn in turns.iter().filter(|turn| turn.time > from_time) {
                if turn.ends_path || path.bounces.len() == BOUNCES_SHOWN {
                    path.end = Some(turn.at);
                    break;
                }
                path.bounces.push(turn.at);
            }
            path
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::{level, start};

    #[test]
    fn the_path_goes_by_the_walls_to_where_the_ball_will_be() {
        let world = start(&level("balls: [(at: (19.75, 18.75), velocity: (4, 3.5))]"));
        let mut forecast = Forecast::new(&world, Player::Still);
        assert!(forecast.extend(0.0, || true));
        let path = forecast.paths(0.0).next().unwrap();
        assert_eq!(path.bounces, [Point::new(23.75, 22.25), Point::new(19.75, 25.75)]);
        assert_eq!(path.end, Some(Point::new(15.75, 22.25)));
        assert!(
            forecast.confirm(Player::Still.input(&world)) && !forecast.confirm(Input::toward(3.0))
        );
    }
}
