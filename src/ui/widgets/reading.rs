/// What a control shows where several things differ.
pub(in crate::ui) const MIXED: &str = "Mixed";

/// One field of one or more things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) struct Reading<T> {
    pub first: T,
    /// Whether any other differs from it.
    pub is_mixed: bool,
}

impl<T: PartialEq> Reading<T> {
    pub fn one(value: T) -> Self {
        Self { first: value, is_mixed: false }
    }

    pub fn of(mut values: impl Iterator<Item = T>) -> Option<Self> {
        let first = values.next()?;
        Some(Self { is_mixed: values.any(|other| other != first), first })
    }

    /// The value that they all have, if there is one.
    pub fn common(self) -> Option<T> {
        (!self.is_mixed).then_some(self.first)
    }
}

impl<'a> Reading<&'a str> {
    pub fn text(self) -> &'a str {
        self.common().unwrap_or(MIXED)
    }
}
