use std::collections::VecDeque;

use super::Player;
use crate::level::Point;
use crate::sim::{BallId, EventKind, Input, Outcome, World};

/// How far it looks ahead.
const SECONDS: f64 = 3.0;
const BOUNCES_SHOWN: usize = 5;
const BALLS_SHOWN: usize = 3;
/// Between the places that stand for a curve.
const CURVE_SECONDS: f64 = 0.06;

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
    arrival: Arrival,
}

/// What a place on a path is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    Bounce,
    /// A place on a curve, or where the ball enters a portal.
    Passing,
    /// Where it leaves a portal. It has not flown there.
    Jump,
    End,
}

/// A ball's coming path, after where it is now.
pub(crate) struct Path {
    pub ball: BallId,
    pub places: Vec<(Point, Arrival)>,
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
            self.step();
        }
        true
    }

    fn step(&mut self) {
        let input = self.player.input(&self.ahead);
        self.inputs.push_back(input);
        let before: Vec<_> = self.turns.iter().map(|(ball, _)| self.ahead.ball(*ball)).collect();
        self.ahead.step(input);
        let (now, is_curved) = (self.ahead.time(), self.ahead.bends_paths());
        for ((shown, turns), before) in self.turns.iter_mut().zip(before) {
            for event in self.ahead.recent_events() {
                let mut add = |at: Point, arrival: Arrival| {
                    turns.push_back(Turn { time: event.t, at, arrival })
                };
                match event.kind {
                    EventKind::Bounce { ball, at, .. } | EventKind::Launched { ball, at, .. }
                        if ball == *shown =>
                    {
                        add(at, Arrival::Bounce)
                    }
                    EventKind::Teleported { ball, from, at, .. } if ball == *shown => {
                        add(from, Arrival::Passing);
                        add(at, Arrival::Jump);
                    }
                    EventKind::BallLost { ball } | EventKind::Held { ball } if ball == *shown => {
                        before.iter().for_each(|ball| add(ball.at, Arrival::End))
                    }
                    _ => {}
                }
            }
            let is_due =
                is_curved && turns.back().is_none_or(|last| now - last.time >= CURVE_SECONDS);
            if let Some(ball) = self.ahead.ball(*shown).filter(|ball| is_due && !ball.held) {
                turns.push_back(Turn { time: now, at: ball.at, arrival: Arrival::Passing });
            }
        }
    }

    pub fn paths(&self, from_time: f64) -> impl Iterator<Item = Path> {
        self.turns.iter().map(move |(ball, turns)| {
            let (mut places, mut bounces) = (Vec::new(), 0);
            let mut end = self.ahead.ball(*ball).map(|ball| ball.at);
            for turn in turns.iter().filter(|turn| turn.time > from_time) {
                bounces += usize::from(turn.arrival == Arrival::Bounce);
                if turn.arrival == Arrival::End || bounces > BOUNCES_SHOWN {
                    end = Some(turn.at);
                    break;
                }
                places.push((turn.at, turn.arrival));
            }
            places.extend(end.map(|at| (at, Arrival::End)));
            Path { ball: *ball, places }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::{level, start};

    #[test]
    fn the_path_follows_a_parabola_and_jumps_through_a_portal() {
        let world = start(&level(
            r#"gravity: (0, -2), balls: [(at: (2, 20), velocity: (3, 0))],
            zones: {"in": (at: (6, 19), shape: Rect(2, 4), does: Portal("out")), "out": (at: (16, 19), shape: Rect(2, 4))}"#,
        ));
        let mut forecast = Forecast::new(&world, Player::Still);
        forecast.extend(0.0, || true);
        let places = forecast.paths(0.0).next().unwrap().places;
        assert!(
            places.len() > 30
                && places.iter().filter(|place| place.1 == Arrival::Jump).count() == 1
        );
        for (at, _) in places {
            let seconds = (at.x - if at.x > 14.0 { 12.0 } else { 2.0 }) / 3.0;
            assert!((at.y - 20.0 + seconds * seconds).abs() < 1e-3, "{at:?}");
        }
    }

    #[test]
    fn the_path_goes_by_the_walls_to_where_the_ball_will_be() {
        let world = start(&level("balls: [(at: (19.75, 18.75), velocity: (4, 3.5))]"));
        let mut forecast = Forecast::new(&world, Player::Still);
        assert!(forecast.extend(0.0, || true));
        let path = forecast.paths(0.0).next().unwrap();
        let expected = [
            (Point::new(23.75, 22.25), Arrival::Bounce),
            (Point::new(19.75, 25.75), Arrival::Bounce),
            (Point::new(15.75, 22.25), Arrival::End),
        ];
        assert_eq!(path.places, expected);
        assert!(
            forecast.confirm(Player::Still.input(&world)) && !forecast.confirm(Input::toward(3.0))
        );
    }
}
