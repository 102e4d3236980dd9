//! Pasting blocks into a level that may have other definitions under the same names.

use crate::editor::definitions::{Definition, Sort, add_layers_from, lacking};
use crate::editor::selection::Assembly;
use crate::level::Level;
use crate::wording::{counted, listed};

/// Copied blocks that wait for a [`PasteChoice`].
#[derive(Clone, Debug)]
pub(crate) struct Paste {
    excerpt: Box<Level>,
    pub clashes: Vec<Clash>,
}

/// A copied definition whose name means something else in this level.
#[derive(Clone, Debug)]
pub(crate) struct Clash {
    pub copied: Definition,
    /// The definition's name if both are kept: a free one, or that of its equal from an earlier paste.
    pub new_name: String,
    /// The fields that differ. None if the definition differs only through what it refers to.
    pub differences: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PasteChoice {
    UseOwn,
    KeepBoth,
}

impl Paste {
    /// None unless `text` is a level with blocks or zones.
    pub(in crate::editor) fn read(text: &str, level: &Level) -> Option<Self> {
        let excerpt = Level::from_ron(text)
            .ok()
            .filter(|one| !one.blocks.is_empty() || !one.zones.is_empty())?;
        Some(Self::of(excerpt, level))
    }

    pub(in crate::editor) fn of(excerpt: Level, level: &Level) -> Self {
        Self { clashes: clashes(&excerpt, level), excerpt: excerpt.into() }
    }

    /// Neither choice changes a definition that the level has.
    pub(in crate::editor) fn settle(self, choice: PasteChoice) -> SettledPaste {
        let Self { mut excerpt, clashes } = self;
        let mut report = vec![match excerpt.blocks.len() {
            0 => format!("Pasted {}.", counted(excerpt.zones.len(), "zone")),
            blocks => format!("Pasted {}.", counted(blocks, "block")),
        }];
        let mut renamed = Vec::new();
        match choice {
            PasteChoice::UseOwn | PasteChoice::KeepBoth if clashes.is_empty() => {}
            PasteChoice::UseOwn => {
                let own: Vec<_> = clashes.iter().map(|clash| &clash.copied).collect();
                report.push(format!("Used this level’s {}.", listed(&own)));
            }
            PasteChoice::KeepBoth => {
                for Clash { copied, new_name, .. } in &clashes {
                    // The new name is one that the excerpt does not have, so this cannot fail.
                    let _ = copied.sort.rename(&mut excerpt, &copied.name, new_name);
                    renamed.push(Definition::new(copied.sort, new_name));
                }
                let change = |clash: &Clash| format!("{} is “{}”", clash.copied, clash.new_name);
                let changes: Vec<_> = clashes.iter().map(change).collect();
                report.push(format!("The copied {} here.", listed(&changes)));
            }
        }
        SettledPaste { excerpt, renamed, report }
    }
}

/// A paste with no clash left.
pub(in crate::editor) struct SettledPaste {
    excerpt: Box<Level>,
    renamed: Vec<Definition>,
    /// Sentences for the user.
    report: Vec<String>,
}

impl SettledPaste {
    pub fn assembly(&self) -> Assembly {
        Assembly::of_level(&self.excerpt)
    }

    /// Gives `level` the definitions that the blocks need and it lacks.
    pub fn add_definitions(&mut self, level: &mut Level) {
        let excerpt = &self.excerpt;
        let mut added = lacking(Definition::used_by(excerpt.blocks.values()), excerpt, level);
        added.iter().for_each(|one| one.copy(excerpt, level));
        added.extend(add_layers_from(&excerpt.layers, level));
        added.retain(|one| !self.renamed.contains(one));
        if !added.is_empty() {
            self.report.push(format!("Added {}.", listed(&added)));
        }
    }

    pub fn report(&self) -> String {
        self.report.join(" ")
    }
}

/// Renaming a definition changes those that refer to it, so they are compared until nothing moves.
fn clashes(excerpt: &Level, level: &Level) -> Vec<Clash> {
    let used = Definition::used_by(excerpt.blocks.values());
    let empty = Level { kinds: Default::default(), ..Level::default() };
    let copied = lacking(used, excerpt, &empty);
    let mut renamed = Level { blocks: Default::default(), ..excerpt.clone() };
    // Each definition under its present name, and the number that this name ends in.
    let mut trials: Vec<(Definition, usize)> = copied.iter().map(|one| (one.clone(), 1)).collect();
    loop {
        let differs = |one: &Definition| one.differences(&renamed, level).is_some();
        let mut unlike: Vec<usize> =
            (0..trials.len()).filter(|&at| differs(&trials[at].0)).collect();
        // The lowest numbers move first, and of those what is referred to: the rest may then equal
        // their copies from an earlier paste.
        let lowest = unlike.iter().map(|&at| trials[at].1).min();
        unlike.retain(|&at| Some(trials[at].1) == lowest);
        let is_innermost = |&at: &usize| {
            let one = &trials[at].0;
            one.references(&renamed).iter().all(|other| other == one || !differs(other))
        };
        let innermost: Vec<usize> = unlike.iter().copied().filter(is_innermost).collect();
        let moving = if innermost.is_empty() { unlike } else { innermost };
        if moving.is_empty() {
            break;
        }
        for at in moving {
            let (one, number) = &mut trials[at];
            *number = next_free_number(&copied[at], *number, excerpt);
            let name = format!("{} {number}", copied[at].name);
            let _ = one.sort.rename(&mut renamed, &one.name, &name);
            one.name = name;
        }
    }
    let moved = copied.into_iter().zip(trials).filter(|(_, (_, number))| *number > 1);
    let clash = |(copied, (trial, _)): (Definition, (Definition, usize))| Clash {
        differences: copied.differences(excerpt, level),
        new_name: trial.name,
        copied,
    };
    moved.map(clash).collect()
}

fn next_free_number(
    Definition { sort, name }: &Definition,
    after: usize,
    excerpt: &Level,
) -> usize {
    let is_free = |number: &usize| !Sort::is_taken(*sort, excerpt, &format!("{name} {number}"));
    (after + 1..).find(is_free).unwrap_or_default()
}
