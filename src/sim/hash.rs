use super::World;
use super::blocks::DEAD;
use super::random::Random;

impl World {
    /// A fingerprint of the state of play. Names, colours and the order of blocks do not affect it.
    ///
    /// It is the same on every platform, for one [`PHYSICS_VERSION`](super::PHYSICS_VERSION).
    /// `carom simulate` prints it as 16 hexadecimal digits.
    pub fn hash(&self) -> u64 {
        let now = self.clock.end;
        let whole = [
            self.clock.steps,
            self.outcome as u64,
            self.score as u64,
            self.lives.into(),
            self.random.0,
        ];
        let mut hash = whole.into_iter().fold(Random(0), Random::keyed);
        let mut add = |tag: u64, numbers: &[f64]| hash = hash.keyed(tag).keyed_by_numbers(numbers);
        if let Some(bat) = &self.bat {
            add(1, &[bat.x, bat.y, bat.width]);
        }
        for ball in &self.balls {
            let (at, velocity) = (ball.leg.at(now), ball.velocity);
            let flags = f64::from(u8::from(ball.build.ghost) + 2 * u8::from(ball.hold.is_some()));
            add(2, &[at.x, at.y, velocity.x, velocity.y, ball.radius, flags]);
        }
        for piece in &self.debris {
            let at = piece.leg.at(now);
            add(
                3,
                &[
                    at.x,
                    at.y,
                    piece.angle_at(now),
                    piece.leg.velocity.x,
                    piece.leg.velocity.y,
                    piece.spin,
                ],
            );
        }
        for pickup in &self.pickups {
            add(4, &[pickup.at.x, pickup.at.y, pickup.power_up as f64]);
        }
        for shot in &self.shots {
            add(5, &shot.leg.at(now).to_array());
        }
        for running in &self.running {
            add(6, &[running.ends - self.play_time, running.power_up as f64]);
        }
        for fuse in &self.fuses {
            add(7, &[fuse.centre.x, fuse.centre.y, fuse.time]);
        }
        let standing =
            self.stage.level.blocks.iter().filter(|(id, _)| self.damage[id.number()] != DEAD);
        let blocks = standing.map(|(id, block)| {
            let revealed = u64::from(self.marks[id.number()].is_revealed) << 32;
            Random(self.damage[id.number()] as u64 ^ revealed)
                .keyed_by_numbers(&[block.at.x, block.at.y])
                .0
        });
        hash.keyed(blocks.fold(0, u64::wrapping_add)).0
    }
}
