use crate::sim::random::Random;
use crate::sim::{BallState, Input, World};

/// Something that plays. Its input depends on the world alone, so a rewound game goes the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Player {
    /// Only launches.
    Still,
    /// Jerks the paddle about at full speed.
    Random,
    /// Follows the ball, for the viewport's self-play.
    Follower,
    /// Keeps giving this input.
    Steady(Input),
}

impl Player {
    pub fn input(self, world: &World) -> Input {
        let ready = Input::default().launching(true);
        match self {
            Self::Still => ready,
            Self::Random => {
                let mut random = Random(world.seed()).keyed((world.time() * 8.0) as u64);
                let target = random.between(-0.1, 1.1) * world.level().field.size.x;
                Input::toward(target).launching(true).firing(random.share() < 0.5)
            }
            Self::Follower => follow(world).unwrap_or(ready),
            Self::Steady(input) => input,
        }
    }
}

fn follow(world: &World) -> Option<Input> {
    /// More balls than this cannot all be saved anyway.
    const BALLS_WATCHED: usize = 32;
    let (paddle, bounds) = world.paddle().zip(world.paddle_bounds())?;
    let line = paddle.at.y + bounds.max.y;
    let arrival = |ball: &BallState| {
        let falling = ball.velocity.y < 0.0 && ball.at.y > paddle.at.y;
        falling.then(|| ((ball.at.y - ball.radius - line) / -ball.velocity.y).max(0.0))
    };
    let urgency =
        |ball: &BallState| arrival(ball).unwrap_or(1e3) + if ball.ghost { 0.7 } else { 0.0 };
    let ball =
        world.balls().take(BALLS_WATCHED).min_by(|a, b| urgency(a).total_cmp(&urgency(b)))?;
    let seconds = arrival(&ball);

    let gift =
        world.pickups().filter(|pickup| !pickup.power_up.harmful && pickup.at.y > paddle.at.y);
    let gift = gift.map(|pickup| ((pickup.at.y - line) / pickup.power_up.fall_speed, pickup.at.x));
    let gift = gift
        .filter(|(lands, _)| lands + 0.5 < seconds.unwrap_or(2.0))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let x = match (gift, seconds) {
        (Some((_, x)), _) => x,
        (None, None) => ball.at.x,
        (None, Some(seconds)) => {
            let span = (world.level().field.size.x - 2.0 * ball.radius).max(1e-9);
            let unfolded = ball.at.x + ball.velocity.x * seconds - ball.radius;
            let landing = ball.radius + span - (unfolded.rem_euclid(2.0 * span) - span).abs();
            // Meeting each ball with another part of the paddle keeps the game from repeating.
            let key = world.needed_left() as u64 + ((world.time() + seconds) / 2.0) as u64;
            landing - Random(world.seed()).keyed(key).between(-0.36, 0.36) * bounds.size().x
        }
    };
    let time_to_spare = seconds.unwrap_or(0.5).clamp(0.06, 0.5) / 3.0;
    let glide =
        (x - bounds.centre().x - paddle.at.x) * (world.step_seconds() / time_to_spare).min(1.0);
    // A short wait lets the eye find the ball before it goes.
    Some(Input::toward(paddle.at.x + glide).launching(world.time().fract() > 0.6).firing(true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::{level, start};

    #[test]
    fn the_follower_keeps_the_ball_in_play() {
        let mut world = start(&level("rules: (), paddle: Some((response: Steer(60)))"));
        for _ in 0..12_000 {
            world.step(Player::Follower.input(&world));
        }
        assert_eq!(world.lives(), 3);
    }

    #[test]
    fn the_random_player_moves_at_the_paddles_top_speed_both_ways() {
        let mut world = start(&level("field: (floor: Solid)"));
        let (mut slowest, mut fastest) = (0.0_f64, 0.0_f64);
        for _ in 0..500 {
            let before = world.paddle().unwrap().at.x;
            world.step(Player::Random.input(&world));
            let velocity = (world.paddle().unwrap().at.x - before) * 100.0;
            (slowest, fastest) = (slowest.min(velocity), fastest.max(velocity));
        }
        assert!((slowest + 60.0).abs() < 1e-9 && (fastest - 60.0).abs() < 1e-9);
    }
}
