/// What the player does in one step. The default does nothing.
///
/// ```
/// let input = carom::Input::toward(9.5).launching(true);
/// assert_eq!((input.target_x, input.launch, input.fire), (Some(9.5), true, false));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Where the paddle's centre should go. It travels there at its top speed.
    pub target_x: Option<f64>,
    /// Launches every ball that is on the paddle.
    pub launch: bool,
    /// Fires the laser, if the paddle has one.
    pub fire: bool,
}

impl Input {
    /// Moves the paddle toward `x`.
    pub fn toward(x: f64) -> Self {
        Self { target_x: Some(x), ..Self::default() }
    }

    /// The same, with `launch` set.
    #[must_use]
    pub fn launching(self, launch: bool) -> Self {
        Self { launch, ..self }
    }

    /// The same, with `fire` set.
    #[must_use]
    pub fn firing(self, fire: bool) -> Self {
        Self { fire, ..self }
    }

    /// `target_x`, unless it is not a usable number.
    pub(crate) fn usable_x(self) -> Option<f64> {
        self.target_x.filter(|x| !x.is_nan()).map(|x| x.clamp(-1e9, 1e9))
    }
}
